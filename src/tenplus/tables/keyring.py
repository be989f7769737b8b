"""The tokens in links and cookies. Only their digests are stored."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from tenplus.tables.database import Database
from tenplus.tables.database.news import ANYTHING, announce
from tenplus.tables.database.schema import tokens
from tenplus.tables.seats import NoSuchTable, digest, mint_token
from tenplus.tables.store import Conflict

MAX_KEPT = 50_000

_FIND = sa.select(tokens.c.table_id, tokens.c.opens).where(tokens.c.digest == sa.bindparam("digest"))


class Opens(NamedTuple):
    # None for the host's tokens, and for those of a pass.
    table: str | None
    what: str


NOTHING = Opens(None, "")


class Keyring:
    def __init__(self, database: Database) -> None:
        self._database = database
        # What was looked up is trusted only while other processes' revocations can be heard.
        self.hearing = threading.Event()
        self._known: dict[str, Opens] = {}

    def mint(self, table: str | None, opens: str) -> str:
        token = mint_token()
        try:
            with self._database.writing() as connection:
                connection.execute(tokens.insert(), {"digest": digest(token), "table_id": table, "opens": opens})
        except Conflict:
            raise NoSuchTable("There is no such table.") from None
        return token

    def known(self, token: str) -> Opens | None:
        """Never waits for the database."""
        return self._known.get(token) if self.hearing.is_set() else None

    def opens(self, token: str) -> Opens:
        if found := self.known(token) if token else NOTHING:
            return found
        if len(self._known) > MAX_KEPT:
            self.forget()
        # If a revocation comes in meanwhile, this answer goes into a cache that has been thrown away.
        known = self._known
        with self._database.reading() as connection:
            row = connection.execute(_FIND, {"digest": digest(token)}).first()
        return known.setdefault(token, Opens(*row)) if row else NOTHING

    def standing(self, digests: list[str]) -> set[str]:
        """Those that have not been revoked, for a front end that keeps a seat by its token's digest."""
        with self._database.reading() as connection:
            return set(connection.scalars(sa.select(tokens.c.digest).where(tokens.c.digest.in_(digests))))

    def revoke(self, doomed: Iterable[Opens], keep: str = "", at: str = ANYTHING) -> None:
        """`at` is the table, if all are of one."""
        with self._database.writing() as connection:
            for table, what in doomed:
                those = (tokens.c.table_id == table, tokens.c.opens == what, tokens.c.digest != digest(keep))
                connection.execute(tokens.delete().where(*those))
            announce(connection, [(at, 0)])

    def forget(self, table: str = ANYTHING) -> None:
        self._known = {key: opens for key, opens in self._known.copy().items() if table not in (ANYTHING, opens.table)}
