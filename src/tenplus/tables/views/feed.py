"""The newest cards that one seat sees, kept up with the log."""

from __future__ import annotations

from itertools import islice

from msgspec import Struct

from tenplus.tables.log import TAIL
from tenplus.tables.permissions import may_see
from tenplus.tables.rows import Row
from tenplus.tables.seats import Seat
from tenplus.tables.table import Table, Waiting
from tenplus.tables.views.cards import Card, Telling, card, tellings

CARDS = 25
MAX_CARDS = 1000
# An old move that has just gone on stays in sight for so many commands.
LATELY = 10


class _Moment(Struct, gc=False):
    seq: int
    waiting: dict[int, Waiting]
    # The roots of the moves that have lately gone on.
    lately: set[int]


class Feed:
    """Whoever uses it holds the table's lock."""

    def __init__(self, table: Table, seat: Seat, count: int) -> None:
        self._made_for = (table.log, seat, count)
        self._seat, self._count = seat, max(0, min(count, MAX_CARDS))
        self._seen = table.memory.for_now("moment", _moment, table)
        cards = (card(table, seat, row.root) for row in table.log.beginnings() if self._lists(row))
        newest = list(islice(filter(None, cards), self._count + 1))
        self.more = len(newest) > self._count
        # By root, the oldest first.
        self.newest = {each.root: each for each in reversed(newest[: self._count])}
        # The cards that ask or offer something or have just gone on, however old.
        self.open: dict[int, Card] = {}
        self.follow(table, recast=True)

    def suits(self, table: Table, seat: Seat, count: int) -> bool:
        return self._made_for == (table.log, seat, count) and table.state.seq - self._seen.seq <= TAIL

    def _lists(self, first: Row) -> bool:
        return may_see(self._seat, first) and bool(first.result.entries or first.notice)

    def follow(self, table: Table, recast: bool = False) -> tuple[list[Card], list[int], list[Card]]:
        """Gives the cards that may have changed, newest first; the roots that drop out; and touched cards long gone.

        After a change of cast, an open card may ask someone else, or the same by another name.
        """
        seat, newest, open, seen = self._seat, self.newest, self.open, self._seen.seq
        self._seen, touched = table.memory.for_now(("touched", seen), _touched, table, self._seen)
        if recast:
            touched = tellings(table, {*touched, *open, *self._seen.waiting, *self._seen.lately})
        changed: list[Card] = []
        gone, past = [], []
        for root, telling in touched.items():
            found, was_open = telling.card(table, seat), open.pop(root, None)
            listed = root in newest or (root > seen and self._lists(telling.first))
            if found and (found.asked or found.offers or root in self._seen.lately):
                open[root] = found
            if found and listed:
                newest[root] = found
            if found and (listed or root in open):
                changed.insert(0, found)
            elif newest.pop(root, None) or was_open:
                gone.append(root)
            elif found:
                past.append(found)
        while len(newest) > self._count:
            dropped = newest.pop(oldest := next(iter(newest)))
            self.more = True
            if oldest not in open:
                gone.append(oldest)
                if oldest in touched:
                    changed.remove(dropped)
                    past.append(dropped)
        return changed, gone, past

    def order(self) -> list[int]:
        """Those that wait for this seat come first, and then the newest."""
        mine = {root for root, each in self.open.items() if each.waits_for_me}
        return sorted(mine, reverse=True) + sorted({*self.newest, *self.open} - mine, reverse=True)

    def cards(self) -> list[Card]:
        return [self.open.get(root) or self.newest[root] for root in self.order()]


def _moment(table: Table) -> _Moment:
    seq = table.state.seq
    rows = table.log.since(max(1, seq + 1 - LATELY))
    return _Moment(seq, table.waiting(), {result.root for row in rows if (result := row.result).root != result.seq})


def _touched(table: Table, then: _Moment) -> tuple[_Moment, dict[int, Telling]]:
    """The present moment, and the moves whose cards may have changed since another."""
    now = table.memory.for_now("moment", _moment, table)
    roots = then.lately - now.lately
    for row in table.log.since(then.seq + 1):
        roots.add(row.result.root)
        for cut in row.result.cuts:
            roots.add(cut.root)
    if now.waiting != then.waiting:
        roots.update(root for root in now.waiting | then.waiting if now.waiting.get(root) != then.waiting.get(root))
    return now, tellings(table, roots)
