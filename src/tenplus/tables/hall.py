"""All of a host's tables, and who is let in at which."""

from __future__ import annotations

import gc
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from tenplus.dice import DiceSource
from tenplus.engine.state import KIND, NAME
from tenplus.rules import Source, built_in_ids, load_source
from tenplus.tables.database import Database
from tenplus.tables.database.backups import GAMES_FOLDER
from tenplus.tables.database.news import ANYTHING, Listener
from tenplus.tables.housekeeping import Chore
from tenplus.tables.intake import check_value
from tenplus.tables.keyring import Keyring, Opens
from tenplus.tables.office import HOST, TABLE_ID, Office
from tenplus.tables.seats import (
    GM_SEAT,
    KNOCK,
    SEAT,
    NoSuchTable,
    NotAllowed,
    Seat,
    Stranger,
    digest,
    mint_token,
    seat_of,
    seats,
)
from tenplus.tables.store import Commit
from tenplus.tables.table import Table
from tenplus.workshop.library import Library

__all__ = ["HOST", "Hall", "Knocking", "Sitting"]

# A shorter key could be guessed by another guest, who would be given the same seat.
MIN_SECRET_KEY = 16


class Knocking(Stranger):
    """The token is of a device that waits for the GM to let it in."""

    def __init__(self, number: int) -> None:
        super().__init__(f"Waiting for the GM to let you in. Your number is {number}.")
        self.number = number


class Sitting(NamedTuple):
    table: Table
    seat: Seat


class Hall:
    def __init__(
        self,
        database: Database,
        games: Mapping[str, Source] | None = None,
        dice: DiceSource | None = None,
        library: Library | None = None,
    ) -> None:
        self.database = database
        self.dice = dice
        self.library = library or Library(database.folder / GAMES_FOLDER)
        self.keyring = Keyring(database)
        self.office = Office(self)
        # Called, on any thread, with the id of a table that has changed, or with ANYTHING.
        self.listeners: set[Callable[[str], object]] = set()
        self._extra_games = dict(games or {})
        # A table that someone still holds is never loaded a second time.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._used: dict[str, tuple[Table, float]] = {}
        self._lock = threading.Lock()
        self._news: Listener | None = None

    def listen(self) -> None:
        """Follows what other processes write, until `close`."""
        self._news = Listener(self.database, self.heard, self.keyring.hearing)

    def close(self) -> None:
        if self._news:
            self._news.stop()
        self.database.close()

    def heard(self, id: str, seq: int = 0) -> None:
        """Takes in news: see `database.news`."""
        if not seq:
            self.keyring.forget(id)
            with self._lock:
                for each in self._tables.values():
                    if id in (ANYTHING, each.id):
                        each.doubt()
        elif table := self._tables.get(id):
            if seq <= table.state.seq:
                return
            table.heard = max(table.heard, seq)
        self._tell(id)

    def _tell(self, id: str) -> None:
        for listener in self.listeners.copy():
            listener(id)

    def games(self) -> dict[str, Source]:
        """Those that load, as they are on disk now."""
        own = {each.id: each.source for each in self.library.listings() if each.source} | self._extra_games
        return own | {id: load_source(id) for id in built_in_ids() if id not in own}

    def table(self, id: str) -> Table:
        if (table := self._tables.get(id)) is None:
            if not TABLE_ID.fullmatch(id):
                raise NoSuchTable("There is no such table.")
            # Outside the lock, so that a slow table keeps no other from opening.
            loaded = Table(id, self.database, self.dice)
            loaded.listeners.add(partial(self._tell, id))
            loaded.games = self.games
            with self._lock:
                table = self._tables.setdefault(id, loaded)
            # News that came while it loaded found nobody to tell.
            table.doubt()
        self._used[id] = table, time.monotonic()
        return table

    def at_hand(self, id: str) -> Table | None:
        """The table, if it is in memory."""
        return self._tables.get(id)

    def put_away(self, idle: float) -> None:
        """Lets the tables that nobody has used for so many seconds leave memory, also those with pages open."""
        idle_since = time.monotonic() - idle
        leaving = [id for id in self._used.copy() if self._used[id][1] <= idle_since]
        for id in leaving:
            del self._used[id]
        # A failed request can leave a cycle that holds its table, and an idle server collects no garbage by itself.
        if any(id in self._tables for id in leaving):
            gc.collect()

    @property
    def in_memory(self) -> int:
        return len(self._tables)

    def mint(self, table: str | None, opens: str) -> str:
        return self.keyring.mint(table, opens)

    def is_host(self, token: str) -> bool:
        return self.keyring.opens(token) == (None, HOST)

    def sit(self, table_id: str, token: str, fresh: bool = True) -> Sitting:
        """The seat that a token opens at a table. The host is the GM of every table, and a pass of those it opened.

        Unless it is `fresh`, the table may lack what another process saved a moment ago. That is enough for a command,
        which is checked against the log as it is saved, and for a page, which is about to be told.
        """
        owner, opens = self.keyring.opens(token)
        if owner is None and self.office.keeps(opens, table_id):
            opens = GM_SEAT
        elif owner != table_id:
            raise Stranger("You have no seat at this table. Ask the GM for an invite link.")
        table = self.table(table_id)
        with table.lock:
            table.refresh(fresh or opens not in table.state.things or table.state.things[opens][KIND] == KNOCK)
            knock = table.state.things.get(opens)
            if knock and knock[KIND] == KNOCK:
                opens = seat_of(table.state, knock[SEAT]).id
                if not knock.get("admitted"):
                    raise Knocking(knock["number"])
            return Sitting(table, table.seat(opens))

    def table_of(self, token: str) -> str:
        return self.keyring.opens(token).table or ""

    def invite(self, sitting: Sitting) -> str:
        if not sitting.seat.gm:
            raise NotAllowed("Only the GM can invite.")
        return self.mint(sitting.table.id, f"invite-{sitting.table.cells['invites']}")

    def seat_link(self, sitting: Sitting) -> str:
        """Another token for one's own seat."""
        return self.mint(sitting.table.id, sitting.seat.id)

    def sign_out_others(self, sitting: Sitting, token: str) -> None:
        """Revokes every link to one's own seat but this one."""
        table, seat = sitting
        with table.lock:
            knocks = [id for id in table.state.listed(KNOCK) if table.state.things[id][SEAT] == seat.id]
        self.keyring.revoke([Opens(table.id, what) for what in (seat.id, *knocks)], token, table.id)
        self.heard(table.id)

    def invited(self, token: str) -> Table:
        owner, opens = self.keyring.opens(token)
        if owner:
            table = self.table(owner)
            table.refresh()
            if opens == f"invite-{table.cells['invites']}":
                if table.cells.get("deleted"):
                    raise NoSuchTable("This table has been deleted.")
                return table
        raise Stranger("This invite link doesn't work any more. Ask the GM for a new one.")

    def invitation(self, token: str) -> tuple[str, str, dict[str, str]]:
        """All that a guest sees before sitting down: the table's id and name, and the players' seats."""
        table = self.invited(token)
        with table.lock:
            return table.id, table.cells[NAME], {seat.id: seat.name for seat in seats(table.state) if not seat.gm}

    def join(self, invite: str, name: str, key: str = "") -> tuple[Table, str]:
        """A new seat, and its token."""
        return self._enter(invite, Chore.join, name, key)

    def knock(self, invite: str, seat: str, key: str = "") -> tuple[Table, str]:
        """A token that opens a player's seat once the GM agrees."""
        return self._enter(invite, Chore.knock, seat, key)

    def _enter(self, invite: str, make: Callable[[Chore, str], str], who: str, key: str) -> tuple[Table, str]:
        check_value(who)
        table, token = self.invited(invite), mint_token()

        def work_out() -> Commit:
            self.invited(invite)
            chore = Chore(table)
            opens = make(chore, who)
            return Commit(chore.row(), token=(digest(token), opens))

        row = table.commit(work_out, digest(f"enter {who} {key}")[:32] if len(key) >= MIN_SECRET_KEY else "")
        if self.table_of(token):
            return table, token
        # A retry. Only the digest of the first token was kept, so it gets another.
        return table, self.mint(table.id, next(change.thing for change in row.result.changes if change.new))
