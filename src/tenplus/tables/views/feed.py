"""The newest cards that one seat sees, kept up with the log."""

from __future__ import annotations

from itertools import islice

from tenplus.tables.permissions import may_see
from tenplus.tables.rows import Row
from tenplus.tables.seats import Seat
from tenplus.tables.table import Table
from tenplus.tables.views.cards import Card, Telling, card, tellings

CARDS = 25
MAX_CARDS = 1000
# An old move that has just gone on stays in sight for so many commands.
LATELY = 10


class Feed:
    """It holds for as long as the table's cast does. Whoever uses it holds the table's lock."""

    def __init__(self, table: Table, seat: Seat, count: int) -> None:
        self._seat, self._count, self._seq = seat, max(0, min(count, MAX_CARDS)), table.state.seq
        cards = (card(table, seat, row.root) for row in table.log.beginnings() if self._lists(row))
        newest = list(islice(filter(None, cards), self._count + 1))
        self.more = len(newest) > self._count
        # By root, the oldest first.
        self.newest = {each.root: each for each in reversed(newest[: self._count])}
        # The cards that ask or offer something or have just gone on, however old.
        self.open: dict[int, Card] = {}
        self.follow(table)

    def _lists(self, first: Row) -> bool:
        return may_see(self._seat, first) and bool(first.result.entries or first.notice)

    def follow(self, table: Table) -> tuple[list[Card], list[int]]:
        """Gives the cards that may have changed, the newest last, and the roots of those that have dropped out."""
        seat, newest, seen, was_open = self._seat, self.newest, self._seq, self.open
        self._seq, self.open = table.state.seq, {}
        changed, gone = [], []
        touched, lately = table.memory.for_now(("touched", seen), _touched, table, seen)
        if was_open:
            touched = tellings(table, {*touched, *was_open})
        for root, telling in touched.items():
            found = telling.card(table, seat)
            listed = root in newest or (root > seen and self._lists(telling.first))
            if found and (found.asked or found.offers or root in lately):
                self.open[root] = found
            if found and listed:
                newest[root] = found
            if found and (listed or root in self.open):
                changed.append(found)
            elif newest.pop(root, None) or root in was_open:
                gone.append(root)
        while len(newest) > self._count:
            del newest[oldest := next(iter(newest))]
            self.more = True
            if oldest not in self.open:
                gone.append(oldest)
        return [each for each in changed if each.root not in gone], gone

    def cards(self) -> list[Card]:
        """Those that wait for this seat come first, and then the newest."""
        return sorted((self.newest | self.open).values(), key=lambda each: (not each.waits_for_me, -each.root))


def _touched(table: Table, seen: int) -> tuple[dict[int, Telling], set[int]]:
    """The moves that may have changed since a row, the oldest first, and those that have lately gone on."""
    roots, lately, last = set(table.waiting()), set(), table.state.seq
    for row in table.log.since(max(1, min(seen, last - LATELY) + 1)):
        result = row.result
        if result.root != result.seq and result.seq > last - LATELY:
            lately.add(result.root)
        if result.seq > seen:
            roots.add(result.root)
            roots.update(cut.root for cut in result.cuts)
    return tellings(table, roots | lately), lately
