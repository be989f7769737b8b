"""How processes that share a database tell each other of a change. Only where to look is told, never what happened."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from tenplus.tables.database.engines import Connections
from tenplus.tables.store import StoreError

# As a table's id: anything may have changed, tokens and facts too. With a table's own id, row 0 says that of it alone.
ANYTHING = ""

# The lock is shared, and so only waits for a process that insists on the table.
_NOTIFY = sa.text(
    "SELECT pg_advisory_xact_lock_shared(10, hashtext(split_part(news, ' ', 1))), pg_notify('tenplus', news) "
    "FROM unnest(CAST(:news AS text[])) AS news"
)
_INSIST = sa.text("SELECT pg_advisory_xact_lock(10, hashtext(:table))")
_PAUSE = 0.25


def announce(connection: sa.Connection, rows: Sequence[tuple[str, int]] = ((ANYTHING, 0),)) -> None:
    """Sent with the commit, so news never comes before its row."""
    if connection.dialect.name == "postgresql":
        connection.execute(_NOTIFY, {"news": [f"{table} {seq}" for table, seq in rows]})


def keep_others_off(connection: sa.Connection, table: str) -> None:
    """Until this transaction ends, no other gets past its `announce` of this table."""
    if connection.dialect.name == "postgresql":
        connection.execute(_INSIST, {"table": table})
    else:
        connection.exec_driver_sql("BEGIN IMMEDIATE")


class Listener:
    """Calls `heard` with a table's id and its newest row, from a thread of its own."""

    def __init__(self, database: Connections, heard: Callable[[str, int], None], hearing: threading.Event) -> None:
        self._database, self._heard = database, heard
        # While this is set, no change goes unheard.
        self.hearing = hearing
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="tenplus-news", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(1)

    def _run(self) -> None:
        trouble = (StoreError, self._database.engine.dialect.loaded_dbapi.Error)
        while not self._stopped.is_set():
            try:
                self._listen() if self._database.shared else self._poll()
            except trouble:
                if self.hearing.is_set():
                    logging.getLogger("tenplus").warning("The database has gone away. Trying until it is back.")
                self.hearing.clear()
                self._stopped.wait(_PAUSE)

    def _listen(self) -> None:
        with own_connection(self._database) as connection:
            connection.execute("LISTEN tenplus")
            # Whatever was sent while nobody listened is lost.
            self._heard(ANYTHING, 0)
            self.hearing.set()
            logging.getLogger("tenplus").info("Listening to the database.")
            while not self._stopped.is_set():
                for news in connection.notifies(timeout=_PAUSE):
                    table, _, seq = news.payload.rpartition(" ")
                    self._heard(table, int(seq) if seq.isdecimal() else 0)

    def _poll(self) -> None:
        """SQLite can't call. A second server on the same folder, or a command, is noticed a moment later."""
        seen = None
        while not self._stopped.is_set():
            if seen != (seen := self._database.foreign_writes()):
                self._heard(ANYTHING, 0)
                self.hearing.set()
            self._stopped.wait(_PAUSE)


@contextmanager
def own_connection(database: Connections) -> Iterator[Any]:
    """A psycopg connection outside the pool, for what lasts as long as a session does."""
    with database.reading() as pooled:
        connection: Any = pooled.connection.driver_connection
        pooled.detach()
        connection.autocommit = True
        try:
            yield connection
        finally:
            pooled.invalidate()
