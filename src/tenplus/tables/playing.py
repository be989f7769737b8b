"""Running one of the engine's commands for a seat, and making a row of the log of what it did."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tenplus import engine
from tenplus.engine import Manner, Result
from tenplus.engine import commands as rules
from tenplus.engine.entries import Began, Closed, in_words
from tenplus.engine.history import BuiltOn
from tenplus.engine.state import KIND, NAME, TABLE, Change
from tenplus.errors import Refusal
from tenplus.rules.model import SESSION
from tenplus.rules.vocabulary import CHARACTER, GM
from tenplus.tables import permissions
from tenplus.tables.kept import refitted
from tenplus.tables.recap import recap
from tenplus.tables.rows import Row, Told
from tenplus.tables.seats import GM_SEAT, Seat

if TYPE_CHECKING:
    from tenplus.tables.table import Table


class Entangled(Refusal):
    """Later moves built on the one to be taken back. Send the command again with `along` to undo them too."""

    def __init__(self, moves: list[str], along: list[int]) -> None:
        needs_gm = "" if along else " Only the GM can undo that along with it."
        super().__init__(
            f"{'A later move' if len(moves) == 1 else 'Later moves'} built on this: {'; '.join(moves)}.{needs_gm}"
        )
        self.moves = moves
        # Empty if this seat may not undo them.
        self.along = along


def _manner(table: Table, seat: Seat) -> Manner:
    real = [character for character, player in table.players().items() if player.real_dice]
    if table.state.things[GM_SEAT].get("real_dice"):
        real += [GM, *(id for id in table.state.listed(CHARACTER) if id not in table.players())]
    return Manner(flowing=True, real_dice=frozenset(real), gm=seat.gm)


def play(table: Table, seat: Seat, command: rules.Command) -> Row:
    manner = table.memory.recall(("manner", seat.gm), _manner, table, seat)
    try:
        result = engine.run(table.shelf, table.state, command, table.dice, manner, table.log.results)
    except BuiltOn as built:
        raise _entangled(table, seat, built.roots) from None
    if result.cuts:
        result.changes += refitted(table.game, table.state, result.changes)
    row = Row(result, audience=_audience(table, seat, command, result), remark=_remark(table, seat, command))
    arrived = [c.thing for c in result.changes if not c.cell and c.new and c.new[KIND] == CHARACTER]
    if isinstance(command, rules.AddSheet | rules.NewCharacter) and arrived:
        if not seat.gm:
            old = table.state.things[seat.id].get("characters")
            result.changes.append(Change(seat.id, "characters", old, [*(old or ()), *arrived]))
    else:
        row.undoable = result.root == result.seq and not result.cuts
    if isinstance(command, rules.MakeMove):
        # One of the GM's moves is no character's, whoever was on the GM's screen.
        gm_move = command.move in table.game.moves and table.game.moves[command.move].kind == "gm"
        row.actor = "" if gm_move else command.by or ""
        table.habits[command.by, command.move] = command.inputs
    if any(isinstance(entry, Closed) and entry.what == SESSION for entry in result.entries):
        _close_session(table, row)
    return row


def _close_session(table: Table, row: Row) -> None:
    session, changes = table.cells.get("session"), row.result.changes
    # Amending the closing move has just taken its first ending back.
    for change in changes:
        if (change.thing, change.cell) == (TABLE, "session"):
            session = change.new
    number, began = session or (1, 1)
    row.notice = recap(table.game, table.state, [*table.log.since(began), row], number)
    changes.append(Change(TABLE, "session", session, [number + 1, row.seq + 1]))


def _audience(table: Table, seat: Seat, command: rules.Command, result: Result) -> list[str] | None:
    if result.root != result.seq:
        return table.log.of(result.root)[0].audience
    if isinstance(command, rules.MakeMove | rules.FreeRoll) and command.private:
        # A move that the GM asks for in private is between the two of them.
        player = table.players().get(command.by or "") if getattr(command, "asked", False) else None
        return [(player or seat).id]
    if isinstance(command, rules.SetField) and table.reader().is_hidden(command.thing) and command.field != "hidden":
        return []
    return None


def _remark(table: Table, seat: Seat, command: rules.Command) -> str:
    name = "The GM" if seat.gm else seat.name
    if isinstance(command, rules.Amend):
        return f"{name} amends the roll."
    whose: list[str | None] = []
    if isinstance(command, rules.MakeMove):
        if command.asked:
            return "The GM asks for this move."
        whose = [command.by]
    elif isinstance(command, rules.Answer):
        whose = [prompt.who for prompt in table.prompts() if prompt.id in command.prompts]
    elif isinstance(command, rules.TakeOffer):
        whose = [table.state.things[command.offer]["who"]]
    others = [table.state.things[id][NAME] for id in whose if seat.gm and id in table.players() and id]
    return f"The GM acts for {', '.join(others)}." if others else ""


def _entangled(table: Table, seat: Seat, roots: list[int]) -> Entangled:
    firsts = [table.log.of(root)[0] for root in sorted(roots)]
    names = []
    for row in firsts:
        entries = [entry for entry in row.result.entries if seat.gm or not entry.secret]
        if isinstance(row.notice, Told):
            names.append(f"“{row.notice.text.removesuffix('.')}”")
        elif not entries or not permissions.may_see(seat, row):
            names.append("something that you can't see")
        elif isinstance(began := entries[0], Began):
            names.append(f"{began.who}’s {began.name}" if began.who else began.name)
        else:
            names.append(in_words(began))
    allowed = seat.gm or all(permissions.may_undo(seat, row) for row in firsts)
    return Entangled(names, [row.root for row in firsts] if allowed else [])
