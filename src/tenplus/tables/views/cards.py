"""The log as cards: one for each move, with all that it led to and all that it still asks."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct, structs

from tenplus.engine import Prompt
from tenplus.engine.entries import AnyEntry, Began, Landed, Noted, Rolled, Said, Thrown
from tenplus.engine.runs import Mark, Point
from tenplus.rules.vocabulary import GM
from tenplus.tables.log import Cuts
from tenplus.tables.permissions import may_see, may_undo
from tenplus.tables.rows import AnyNotice, Row
from tenplus.tables.seats import GM_SEAT, Seat
from tenplus.tables.table import Table, Waiting


class Line(Struct, omit_defaults=True, gc=False):
    entry: AnyEntry
    # It was undone, or replaced when the move was amended.
    struck: bool = False


class Asked(Struct):
    """An open prompt or an offer."""

    name: str
    # It is this seat's to answer. The GM may also answer the others.
    mine: bool
    # None for a seat that may not answer it.
    prompt: Prompt | None


class Card(Struct, omit_defaults=True, gc=False):
    root: int
    at: int
    by: str
    lines: list[Line]
    notice: AnyNotice | None = None
    undone_by: str = ""
    private: bool = False
    can_undo: bool = False
    # The rolls that this seat may amend, each with whose it is.
    marks: dict[str, str] = {}
    asked: list[Asked] = []
    offers: list[Asked] = []

    @property
    def waits_for_me(self) -> bool:
        return bool(self.asked) and any(asked.mine for asked in self.asked)


def told(rows: list[Row], cuts: Cuts, gm: bool) -> Card:
    """The part of a card that is the same for all players."""
    first = rows[0]
    root = first.result.root
    card = Card(root, first.at, "The GM" if first.seat == GM_SEAT else first.by, [], private=first.audience is not None)
    for by, cut in cuts:
        if cut == Point(root, root) and by.root != root:
            card.undone_by = "the GM" if by.seat == GM_SEAT else by.by
    for row in rows:
        entries, stops = row.result.entries, []
        for by, cut in cuts:
            if cut.seq <= row.seq < by.seq:
                stops.append(cut.entries if cut.seq == row.seq else 0)
        stop = min(stops) if stops else len(entries) + 1
        lines = [Line(entry, at >= stop) for at, entry in enumerate(entries) if gm or not entry.secret]
        if row.remark:
            lines.insert(1 if row is first else 0, Line(Noted(row.remark), stop == 0))
        if not stops:
            card.notice = row.notice or card.notice
        elif not card.undone_by:
            # Dice that were rolled stay in sight, whatever became of them.
            lines = [line for line in lines if not line.struck or isinstance(line.entry, Rolled | Thrown)]
        card.lines += lines
    return card


def narrated(lines: list[Line]) -> list[Line]:
    """With a word after each miss for which the game has none."""
    found: list[Line] = []
    for at, line in enumerate(lines, 1):
        found.append(line)
        if _is_miss(line) and not (at < len(lines) and type(lines[at].entry) is Said):
            found.append(Line(Said("The GM says what happens.")))
    return found


def _is_miss(line: Line) -> bool:
    return type(line.entry) is Landed and line.entry.miss and not line.struck


def missed(card: Card) -> bool:
    return any(map(_is_miss, card.lines))


def answerer_name(table: Table, who: str) -> str:
    return "the GM" if who == GM else table.memory.reader.name(who)


def is_mine(table: Table, seat: Seat, who: str) -> bool:
    """The GM plays whoever has no player."""
    return who not in table.players() if seat.gm else who in seat.characters


def _asked(table: Table, seat: Seat, prompts: list[Prompt]) -> list[Asked]:
    return [
        Asked(
            answerer_name(table, prompt.who),
            is_mine(table, seat, prompt.who),
            prompt if seat.plays(prompt.who) else None,
        )
        for prompt in prompts
    ]


class Telling:
    """What every seat's card of one move is made from. It holds until the next command."""

    __slots__ = ("_marks", "_offers", "_prompts", "_public", "_whole", "first")

    def __init__(self, table: Table, root: int) -> None:
        rows, cuts = table.log.of(root), table.log.cuts(root)
        self.first = rows[0]
        self._public = self._whole = told(rows, cuts, gm=True)
        if any(line.entry.secret for line in self._whole.lines):
            self._public = told(rows, cuts, gm=False)
        made: dict[str, Mark] = {}
        for row in rows:
            made |= row.result.marks
        # Of each roll that stands: its mark, who made it, their name, and whether it is secret.
        self._marks = [
            (entry.mark, who := made[entry.mark].who, answerer_name(table, who), entry.secret)
            for line in self._whole.lines
            if type(entry := line.entry) is Rolled and entry.mark in made and not line.struck
        ]
        self._prompts, self._offers = table.waiting().get(root) or Waiting([], [])

    def card(self, table: Table, seat: Seat) -> Card | None:
        gm, first = seat.gm, self.first
        shared = self._whole if gm else self._public
        asked = _asked(table, seat, self._prompts) if self._prompts else []
        offers = [offer for offer in _asked(table, seat, self._offers) if offer.prompt] if self._offers else []
        if shared.private and not may_see(seat, first):
            # Of someone else's private move, a player sees only what it asks of them.
            asked = [each for each in asked if each.mine]
            prompt = next((each.prompt for each in asked + offers), None)
            if prompt is None:
                return None
            lines = [Line(Began("", prompt.move, "move"))]
            return Card(first.root, first.at, "", lines, private=True, asked=asked, offers=offers)
        if not (shared.lines or shared.notice or offers or any(each.prompt for each in asked)):
            return None
        marks = {}
        for id, who, name, secret in self._marks:
            if gm or (not secret and seat.plays(who)):
                marks[id] = name
        can_undo = not shared.undone_by and may_undo(seat, first)
        if not (can_undo or marks or asked or offers):
            return shared
        return structs.replace(shared, can_undo=can_undo, marks=marks, asked=asked, offers=offers)


def tellings(table: Table, roots: Iterable[int]) -> dict[int, Telling]:
    """Of those that are in the log, the oldest first."""
    memory, log = table.memory, table.log
    return {root: memory.for_now(("telling", root), Telling, table, root) for root in sorted(roots) if log.of(root)}


def card(table: Table, seat: Seat, root: int) -> Card | None:
    """A move or a message as this seat may see it. None if there is nothing to see."""
    with table.lock:
        telling = tellings(table, [root]).get(root)
        return telling.card(table, seat) if telling else None
