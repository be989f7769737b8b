"""An open page, as the server knows it."""

from __future__ import annotations

import asyncio
import logging

import msgspec

from tenplus.errors import TenplusError
from tenplus.tables.hall import Hall
from tenplus.tables.seats import Stranger
from tenplus.tables.table import Table
from tenplus.web.easel import Easel, Looking, Page
from tenplus.web.wire import Wire, framed

# Why a page is hung up on. Only at the first does it stop trying.
NO_SEAT, FAULT, TRY_LATER = 4001, 1011, 1013

_encoder = msgspec.json.Encoder(enc_hook=str)


def encode(page: Page) -> bytes:
    return framed(_encoder.encode(page))


class Screen:
    """Its easel is kept with the table, and leaves memory with it. The page is then sent whole, if it has changed."""

    def __init__(self, wire: Wire, token: str, seat: str, has: str) -> None:
        self.wire, self.token, self.seat = wire, token, seat
        self.looking: Looking | None = None
        self.stale = False
        # The code to hang up with.
        self.ended: asyncio.Future[int] = asyncio.Future()
        self._has, self._title = has, ""
        self._done: dict[str, int] = {}

    @property
    def is_ready(self) -> bool:
        return self.looking is not None and self.wire.is_clear and not self.ended.done()

    def answer(self, key: str, root: int) -> None:
        """It goes out with the changes that the command made."""
        self._done[key], self.stale = root, True

    def post(self, message: bytes | int) -> None:
        if not self.ended.done():
            self.ended.set_result(message) if isinstance(message, int) else self.wire.write(message)

    def draw(self, hall: Hall, table: Table) -> Page | None:
        """What has changed of this seat's own view, if anything has."""
        assert self.looking is not None
        easel = table.easels.get(self)
        with table.lock:
            # A right to a seat ends only with its token, or with the table's cast.
            if not (easel and easel.memory is table.memory and hall.keyring.known(self.token)):
                seat = hall.sit(table.id, self.token, fresh=False).seat
            page = (easel or table.easels.setdefault(self, Easel(seat.id))).draw(table, self.looking)
        if easel is None and (whole := page.fingerprint()) == self._has:
            page.regions, self._title = {}, page.title
        elif page.regions:
            self._has = "" if easel else whole
        if self._done:
            page.done, self._done = self._done, {}
        changed, self._title = page.regions or page.done or page.title != self._title, page.title
        return page if changed else None


def draw(hall: Hall, id: str, screens: list[Screen]) -> list[tuple[Screen, bytes | int]]:
    """For each of a table's screens that has news: a message, or the code to hang up with."""
    stale = [screen for screen in screens if screen.stale]
    for screen in stale:
        screen.stale = False
    news: list[tuple[Screen, bytes | int]] = []
    table, pages, frames = None, [], []
    for screen in stale:
        try:
            if table is None:
                (table := hall.table(id)).refresh(surely=False)
            if page := screen.draw(hall, table):
                # Those who only watch a move get the very same words.
                if page not in pages:
                    pages.append(page)
                    frames.append(encode(page))
                news.append((screen, frames[pages.index(page)]))
        except TenplusError as error:
            table = None
            news.append((screen, NO_SEAT if isinstance(error, Stranger) else TRY_LATER))
        except Exception:
            logging.getLogger("tenplus").exception("A page of table %s could not be brought up to date.", id)
            news.append((screen, FAULT))
    return news
