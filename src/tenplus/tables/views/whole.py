"""A whole table, as one seat sees it."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from msgspec import Struct, structs

from tenplus.engine.moves import why_not
from tenplus.engine.state import KIND, NAME
from tenplus.rules import Game, Move
from tenplus.rules.summary import rolls_of
from tenplus.rules.vocabulary import CHARACTER, ENEMY, GEAR
from tenplus.tables.memory import Memory
from tenplus.tables.permissions import may_edit
from tenplus.tables.seats import CLOCK, KNOCK, SEAT, Seat, seats
from tenplus.tables.table import Table
from tenplus.tables.views.cards import Card
from tenplus.tables.views.feed import CARDS, Feed
from tenplus.tables.views.sheets import SheetView, sheet_view
from tenplus.workshop.find import find
from tenplus.workshop.reference import adds

MAX_SEARCH = 100


class Focus(Struct, frozen=True):
    """What a viewer is looking at."""

    # The character whose moves are listed.
    character: str = ""
    search: str = ""
    cards: int = CARDS


class MoveLine(Struct, omit_defaults=True):
    id: str
    name: str
    kind: str
    group: str
    trigger: str
    adds: str = ""
    why_not: str = ""
    cost: str = ""
    # For one with no trigger, such as an advance: what it does.
    summary: str = ""
    supplied: bool = False
    # It has no form to fill in and nothing to roll.
    plain: bool = False


class SeatView(Struct):
    id: str
    name: str
    characters: tuple[str, ...]


class KnockView(Struct):
    id: str
    name: str
    number: int


class ClockView(Struct):
    id: str
    name: str
    size: int
    filled: int
    hidden: bool


class RulingView(Struct):
    id: str
    name: str
    text: str
    values: dict[str, str]
    value: str


class ReadyMade(Struct):
    id: str
    name: str
    text: str


class View(Struct, kw_only=True):
    table: str
    name: str
    game: str
    dice: str
    me: Seat
    notes: str
    paused: bool
    session: int
    # For the GM: the host has another version of the game.
    newer_rules: bool
    seats: list[SeatView]
    knocks: list[KnockView]
    sheets: list[SheetView] = []
    # The sheets that this seat may change.
    editable: list[str]
    ready_made: list[ReadyMade]
    character: str | None = None
    moves: list[MoveLine] = []
    gm_moves: list[MoveLine] = []
    advances: list[MoveLine] = []
    custom_moves: dict[str, str]
    clocks: list[ClockView]
    rulings: list[RulingView]
    # Those that wait for this seat come first, and then the newest.
    cards: list[Card] = []
    more_cards: bool = False
    waiting_for: list[str] = []


# Every table of a game shares these, for as long as the game is in memory.
_plain_lines: WeakKeyDictionary[Game, dict[Move, MoveLine]] = WeakKeyDictionary()


def _line(game: Game, move: Move) -> MoveLine:
    lines = _plain_lines.get(game) or _plain_lines.setdefault(game, {})
    return lines.get(move) or lines.setdefault(move, _describe(game, move))


def _describe(game: Game, move: Move) -> MoveLine:
    rolls = rolls_of(game, move)
    added = (adds(game, rolls[0]) or "roll") if rolls else ""
    line = MoveLine(move.id, move.name, move.kind, move.group, move.trigger, added, supplied=move.supplied)
    line.cost, line.plain = str(move.cost or ""), not move.inputs and not rolls
    if not move.trigger and move.kind == "advance":
        line.summary = move.text or ", ".join(move.body.effects)
    return line


def _barred(memory: Memory, character: str, move: Move) -> MoveLine:
    reader = memory.reader
    line, reason = _line(reader.game, move), why_not(reader, move, character)
    return structs.replace(line, why_not=reason) if reason else line


def _known(memory: Memory, character: str | None) -> list[Move]:
    reader = memory.reader
    return [
        reader.move_for(character, listed.id)
        for listed in reader.game.of_kind("move", "rule", "advance", "gm")
        if (reader.has_move(character, listed) if character else not (listed.learned or listed.playbook))
    ]


def _lines(memory: Memory, character: str | None) -> dict[str, list[MoveLine]]:
    """A character's moves, advances and GM moves, each with why it can't be made. Standing rules count as moves."""
    lines: dict[str, list[MoveLine]] = {"move": [], "advance": [], "gm": []}
    for move in memory.recall(("known", character), _known, memory, character):
        if character and move.kind in ("move", "advance"):
            lines[move.kind].append(memory.recall((character, move), _barred, memory, character, move))
        else:
            lines["move" if move.kind == "rule" else move.kind].append(_line(memory.reader.game, move))
    return lines


def _in_sight(table: Table, gm: bool) -> list[str]:
    things, game = table.state.things, table.game
    kinds = [CHARACTER, *(kind for kind in game.sheets if kind not in (CHARACTER, ENEMY, GEAR)), ENEMY]
    ids = [id for kind in kinds for id in table.state.listed(kind) if gm or not things[id].get("hidden")]
    # The GM can bring back an enemy from the last few scenes.
    recalled = [id for id in ids if gm and things[id].get("put_away")][-12:]
    return [id for id in ids if not things[id].get("put_away") or id in recalled]


def in_sight(table: Table, gm: bool) -> list[str]:
    return table.memory.recall(("in sight", gm), _in_sight, table, gm)


def sheets_in_sight(table: Table, gm: bool) -> list[SheetView]:
    return [sheet_view(table.memory, id, gm) for id in in_sight(table, gm)]


def _cast(table: Table, seat: Seat) -> View:
    """The part of a view that no sheet's values touch."""
    state, game, things = table.state, table.game, table.state.things
    names = {things[id][NAME].casefold() for id in state.listed(CHARACTER)}
    seated = {each.id: each for each in seats(state)}
    return View(
        table=table.id,
        name=table.cells[NAME],
        game=game.name,
        dice=game.dice.text,
        me=seat,
        notes=things[seat.id].get("notes", ""),
        paused=table.cells.get("paused", False),
        session=(table.cells.get("session") or [1])[0],
        newer_rules=seat.gm and table.newest not in ("", table.cells["base"]),
        seats=[SeatView(each.id, each.name, each.characters) for each in seated.values()],
        knocks=[
            KnockView(id, seated[knock[SEAT]].name, knock["number"])
            for id in state.listed(KNOCK)
            if seat.gm and not (knock := things[id]).get("admitted") and knock[SEAT] in seated
        ],
        editable=[id for id in in_sight(table, seat.gm) if may_edit(table, seat, id)],
        ready_made=[
            ReadyMade(id, template.name, template.text)
            for id, template in game.templates[CHARACTER].items()
            if template.name.casefold() not in names
        ],
        custom_moves={id: move["name"] for id, move in table.cells.get("custom", {}).items() if seat.gm},
        clocks=[
            ClockView(id, clock[NAME], clock["size"], clock["filled"], clock["hidden"])
            for id in state.listed(CLOCK)
            if not (clock := things[id])["hidden"] or seat.gm
        ],
        rulings=[RulingView(id, r.name, r.text, r.values, game.settings.get(id, "")) for id, r in game.rulings.items()],
    )


def own_part(table: Table, seat_id: str, focus: Focus) -> View:
    """A view without sheets or cards. The caller holds the table's lock, and changes nothing that it is given."""
    memory, seat, things = table.memory, table.seat(seat_id), table.state.things
    mine = [id for id in in_sight(table, seat.gm) if things[id][KIND] == CHARACTER and seat.plays(id)]
    character = min(mine, key=lambda id: (id != focus.character, not memory.reader.is_in_play(id)), default=None)
    lines = memory.recall(("lines", character), _lines, memory, character)
    moves, gm_moves, advances = lines["move"], lines["gm"] if seat.gm else [], lines["advance"] if character else []
    if focus.search.strip():
        by_id = {line.id: line for line in (*moves, *lines["advance"], *gm_moves)}
        among = [move for move in table.game.moves.values() if move.id in by_id]
        moves = [by_id[move.id] for move in find(table.game, focus.search[:MAX_SEARCH], among)]
    cast = memory.recall(("cast", seat_id), _cast, table, seat)
    return structs.replace(cast, character=character, moves=moves, gm_moves=gm_moves, advances=advances)


def view(table: Table, seat_id: str, focus: Focus = Focus()) -> View:  # noqa: B008
    """Nothing reaches a seat but by this function, or by the ones that it is made of."""
    with table.lock:
        whole = own_part(table, seat_id, focus)
        whole.sheets = sheets_in_sight(table, whole.me.gm)
        feed = Feed(table, whole.me, focus.cards)
    whole.cards, whole.more_cards = feed.cards(), feed.more
    whole.waiting_for = list(dict.fromkeys(asked.name for each in whole.cards for asked in each.asked))
    return whole
