"""The one door to a table: check the seat, run the command, save it, and only then tell anyone."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from tenplus import engine
from tenplus.dice import DiceSource, SecureDice
from tenplus.engine import Prompt, Result, State
from tenplus.engine import commands as rules
from tenplus.engine.moves import find_move
from tenplus.engine.sheets import check_name
from tenplus.engine.state import KIND, NAME, OWNER, TABLE, WHOLE, Change, Thing
from tenplus.engine.world import Reader
from tenplus.errors import TenplusError
from tenplus.rules import Game, Move, Shelf, Source
from tenplus.tables import commands, permissions
from tenplus.tables.housekeeping import Chore
from tenplus.tables.intake import accepted, check_value
from tenplus.tables.log import TAIL, Log
from tenplus.tables.memory import Memory
from tenplus.tables.playing import play
from tenplus.tables.rows import Row
from tenplus.tables.seats import GM_SEAT, SEAT, NoSuchTable, Seat, Stranger, digest, players, seat_of
from tenplus.tables.store import Commit, Conflict, Store, StoreError

SNAPSHOT_EVERY = 50
MAX_TRIES = 5


class Waiting(NamedTuple):
    prompts: list[Prompt]
    offers: list[Prompt]


class Table:
    """Whoever reads or changes a table holds its `lock`."""

    def __init__(self, id: str, store: Store, dice: DiceSource | None = None) -> None:
        self.id = id
        self.store = store
        self.dice = dice or SecureDice()
        self.lock = threading.RLock()
        # Called after each saved command, on the thread that ran it.
        self.listeners: set[Callable[[], object]] = set()
        # What each character last used for a move's inputs, to fill in the form next time.
        self.habits: dict[tuple[str | None, str], dict[str, Any]] = {}
        # What front ends keep for each of their screens. It leaves memory with the table.
        self.easels: WeakKeyDictionary[Any, Any] = WeakKeyDictionary()
        self.shelf = Shelf()
        # The games that the host offers, and the version of this table's among them when that was last looked at.
        self.games: Callable[[], Mapping[str, Source]] = dict
        self.newest = ""
        # The newest row that another process has told of.
        self.heard = 0
        self._doubtful = False
        self._load()

    @staticmethod
    def opening(name: str, source: Source, rulings: Mapping[str, str] | None = None, listed_as: str = "") -> Commit:
        """A table's first row. `listed_as` is the game's id in the host's library."""
        check_value([name, dict(rulings or {})])
        game = source.game(rulings)
        things = engine.new_state(Shelf(source), game).things
        things[TABLE] |= {NAME: check_name(name), "game": game.name, "base": source.version, "invites": 1}
        things[TABLE]["source"] = listed_as
        things[GM_SEAT] = {KIND: SEAT, OWNER: "", NAME: "GM"}
        changes = [Change(id, WHOLE, None, thing) for id, thing in things.items()]
        return Commit(Row(Result(1, 1, changes), int(time.time())), [source])

    @classmethod
    def open(
        cls,
        id: str,
        store: Store,
        name: str,
        source: Source,
        rulings: Mapping[str, str] | None = None,
        dice: DiceSource | None = None,
    ) -> Table:
        store.commit(id, cls.opening(name, source, rulings))
        return cls(id, store, dice)

    def _load(self) -> None:
        """A snapshot and the changes since. No rule is run."""
        seq, things = self.store.snapshot(self.id)
        rows = self.store.rows(self.id, seq + 1 - TAIL)
        if not rows or rows[-1].seq < seq:
            raise NoSuchTable("There is no such table.")
        state = State(things, seq)
        for row in rows:
            if row.seq > seq:
                engine.advance(state, row.result)
        for source in self.store.sources(self.id):
            self.shelf.add(source)
        self.state, self.log = state, Log(self.store, self.id, rows)
        self.think_afresh()

    def doubt(self) -> None:
        """Has the next reader ask the store whether there is more."""
        self._doubtful = True

    def refresh(self, surely: bool = True) -> bool:
        """Catches up with what another process has saved, or with a commit whose fate is unknown. True if it did.

        Unless it is told to look `surely`, it looks only if it has a reason to.
        """
        with self.lock:
            seq = self.state.seq
            if not (surely or self._doubtful or self.heard > seq):
                return False
            self._doubtful, self.heard = False, 0
            try:
                if (last := self.store.last(self.id)) == seq:
                    return False
                if seq < last <= seq + TAIL:
                    self._catch_up(self.store.rows(self.id, seq + 1, last))
                else:
                    self._load()
            except BaseException:
                self.doubt()
                raise
            self._tell()
            return True

    def _catch_up(self, rows: list[Row]) -> None:
        adopts = any(
            change.thing == TABLE and change.cell == "edition" for row in rows for change in row.result.changes
        )
        sources = self.store.sources(self.id) if adopts else []
        for row in rows:
            self._apply(Commit(row, sources))

    def _tell(self) -> None:
        for listener in self.listeners.copy():
            listener()

    @property
    def game(self) -> Game:
        return self.shelf[self.state.edition]

    @property
    def cells(self) -> Thing:
        return self.state.things[TABLE]

    def think_afresh(self) -> None:
        self.memory = Memory(self.shelf, self.state)

    def reader(self) -> Reader:
        return Reader(self.shelf, self.state)

    def prompts(self) -> list[Prompt]:
        return self.memory.for_now("prompts", engine.prompts, self.shelf, self.state)

    def offers(self) -> list[Prompt]:
        return self.memory.for_now("offers", engine.offers, self.shelf, self.state)

    def waiting(self) -> dict[int, Waiting]:
        """By root, for each move that asks or offers something."""
        return self.memory.for_now("waiting", self._by_root)

    def _by_root(self) -> dict[int, Waiting]:
        found: dict[int, Waiting] = {}
        for prompt in self.prompts():
            found.setdefault(prompt.root, Waiting([], [])).prompts.append(prompt)
        for offer in self.offers():
            found.setdefault(offer.root, Waiting([], [])).offers.append(offer)
        return found

    def players(self) -> dict[str, Seat]:
        return self.memory.recall("players", players, self.state)

    def seat(self, id: str) -> Seat:
        return self.memory.recall(("seat", id), seat_of, self.state, id)

    def find_move(self, id: str, character: str | None) -> Move:
        return find_move(self.reader(), id, character)[0]

    def submit(self, seat_id: str, command: rules.Command, key: str = "") -> Row:
        """Runs a command for a seat. With a key that was used before, gives that command's row and does nothing."""
        return self.commit(*self.plan(seat_id, command, key))

    def plan(self, seat_id: str, command: rules.Command, key: str) -> tuple[Callable[[], Commit], str]:
        """How to work the command out, and the key to store it under."""
        command, anonymous = accepted(command), isinstance(command, commands.Pause)

        def work_out() -> Commit:
            seat = self.seat(seat_id)
            permissions.check(self, seat, command)
            if isinstance(command, commands.TableCommand):
                chore = Chore(self)
                chore.do(seat, command)
                commit = Commit(chore.row(), chore.sources)
            else:
                commit = Commit(play(self, seat, command))
            if not anonymous:
                commit.row.seat, commit.row.by = seat.id, seat.name
            return commit

        return work_out, key and digest(f"{'' if anonymous else seat_id} {key}")[:32]

    def prepare(self, work_out: Callable[[], Commit], key: str) -> Commit:
        """The caller holds the lock until the store has answered, and then has the table `take` it or `doubt`."""
        commit = work_out()
        commit.row.key, commit.row.at = key, int(time.time())
        return commit._replace(snapshot=self.state.things) if self.state.seq % SNAPSHOT_EVERY == 0 else commit

    def take(self, saved: Commit) -> None:
        self._apply(saved)
        self._tell()

    def commit(self, work_out: Callable[[], Commit], key: str = "") -> Row:
        """The usual command reads nothing from the store: the store turns it down if the table has moved on."""

        def caught_up() -> Commit:
            self.refresh()
            return self.prepare(work_out, key)

        with self.lock:
            self.refresh(surely=False)
            for lost in range(MAX_TRIES):
                try:
                    if lost < 2:
                        self.store.commit(self.id, commit := self.prepare(work_out, key))
                    else:
                        # A process that is playing flat out would win every race for the next row.
                        commit = self.store.insist(self.id, caught_up)
                except StoreError:
                    # Only the store knows whether it was saved.
                    self.doubt()
                    raise
                except (Conflict, TenplusError) as error:
                    moved_on = self.refresh()
                    if key and not isinstance(error, Stranger) and (row := self.store.row_by_key(self.id, key)):
                        self.refresh()
                        return row
                    if not moved_on and not isinstance(error, Conflict):
                        raise
                else:
                    self.take(commit)
                    return commit.row
        raise StoreError("The table is too busy. Nothing was changed; try again.")

    def _apply(self, commit: Commit) -> None:
        row = commit.row
        for source in commit.sources:
            self.shelf.add(source)
        engine.advance(self.state, row.result)
        self.log.append(row)
        if not self.memory.follow(row.result.changes):
            self.think_afresh()
