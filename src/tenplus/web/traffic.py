"""Taking turns, so that a flood holds up only the one who makes it.

Callers are told apart by their tokens and never by address: behind a tunnel, all come from loopback.
"""

from __future__ import annotations

import asyncio
import logging
import re
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from litestar.types import ASGIApp

from tenplus.errors import TenplusError
from tenplus.tables.hall import Hall
from tenplus.tables.office import HOST, TABLE_ID
from tenplus.web.guard import refuse

MAX_MESSAGE = 256_000
# For each seat: requests and messages in a second, how many may come faster, and how many may wait at once.
RATE, BURST, MAX_WAITING = 100, 1000, 100
# Those whose token has not been seen yet share one line. After a restart, that is everyone.
MAX_STRANGERS = 5000
# How many requests are worked on at once: for one table, and for the host, a pass, or all strangers.
TABLE_WIDTH, OTHER_WIDTH = 2, 6
BODY_SECONDS = 20

_TABLE = re.compile(rf"/(?:t|api/tables)/({TABLE_ID.pattern})(?:/|$)")
_TOKENS = re.compile(rb"(?:^[Bb]earer |\btenplus-host-\w+=|\btenplus-seat-(\w+)=)([\w-]{24})")
_FREE = ("/static/", "/accent/")
_log = logging.getLogger("tenplus")


class Flood(TenplusError):
    def __init__(self) -> None:
        super().__init__("Too many requests at once. Nothing was changed; wait a moment, and try again.")


@dataclass(slots=True)
class Caller:
    lane: asyncio.Semaphore
    name: str
    # When its requests so far would have been done, had they come at the allowed rate.
    due: float = 0.0
    waiting: int = 0
    flooding: bool = False


class Traffic:
    def __init__(self, hall: Hall) -> None:
        self._keyring = hall.keyring
        self._strangers = Caller(asyncio.Semaphore(OTHER_WIDTH), "strangers")
        self._callers: dict[tuple[str, str], Caller] = {}
        self._lanes: dict[str, asyncio.Semaphore] = {}

    def caller(self, scope: Any) -> Caller:
        table = found[1] if (found := _TABLE.match(scope["path"])) else ""
        for name, value in scope["headers"]:
            for named, token in _TOKENS.findall(value) if name in (b"cookie", b"authorization") else ():
                if named.decode() in ("", table) and self._keyring.known(token.decode()):
                    return self.holder(token.decode(), table)
        return self._strangers

    def holder(self, token: str, table: str) -> Caller:
        if opens := self._keyring.known(token):
            return self._caller(opens.table or table, opens.what, opens.table is not None or opens.what == HOST)
        return self._strangers

    def _caller(self, table: str, what: str, seated: bool) -> Caller:
        # A pass can name any table, so its requests keep to a lane of their own.
        key = (table if seated else "", what)
        if key not in self._callers:
            width = TABLE_WIDTH if key[0] else OTHER_WIDTH
            lane = self._lanes.setdefault(key[0] or what, asyncio.Semaphore(width))
            self._callers[key] = Caller(lane, f"{what} at table {key[0]}" if key[0] else what)
        return self._callers[key]

    def tidy(self) -> None:
        now = time.monotonic()
        self._callers = {key: each for key, each in self._callers.items() if each.waiting or each.due > now}
        self._lanes = {key[0] or key[1]: each.lane for key, each in self._callers.items()}

    async def pace(self, caller: Caller) -> None:
        """Whoever is over the rate waits. A caller who sends one thing after another is never refused."""
        now = time.monotonic()
        caller.due = max(caller.due, now) + 1 / RATE
        if (early := caller.due - now - BURST / RATE) > 0:
            await asyncio.sleep(early)

    async def wait_turn(self, caller: Caller) -> Callable[[], None]:
        """Gives the way to end the turn, which may be called more than once."""
        stranger, ended = caller is self._strangers, False
        if caller.waiting >= (MAX_STRANGERS if stranger else MAX_WAITING):
            if not caller.flooding:
                _log.warning("Turning away a flood of requests from %s.", caller.name)
            caller.flooding = True
            raise Flood

        def end() -> None:
            nonlocal ended
            if not ended:
                ended = True
                caller.waiting -= 1
                caller.flooding &= caller.waiting > 0
                caller.lane.release()

        caller.waiting += 1
        try:
            if not stranger:
                await self.pace(caller)
            await caller.lane.acquire()
        except asyncio.CancelledError:
            caller.waiting -= 1
            raise
        return end


async def _body(receive: Any) -> deque[Any]:
    """Read before the request's turn, so that a slow sender holds no lane. Only an upload is longer."""
    messages, size = deque([message := await receive()]), 0
    if message.get("more_body"):
        async with asyncio.timeout(BODY_SECONDS):
            while message.get("more_body") and (size := size + len(message["body"])) <= MAX_MESSAGE:
                messages.append(message := await receive())
    return messages


def taking_turns(app: ASGIApp, traffic: Traffic) -> ASGIApp:
    async def in_turn(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http" or scope["path"].startswith(_FREE):
            await app(scope, receive, send)
            return
        try:
            early = await _body(receive)
            end_turn = await traffic.wait_turn(traffic.caller(scope))
        except TimeoutError:
            await refuse(scope, send, 408, f"The request took over {BODY_SECONDS} seconds to arrive.")
            return
        except Flood as flood:
            await refuse(scope, send, 429, str(flood))
            return

        async def replay() -> Any:
            return early.popleft() if early else await receive()

        async def answer(message: Any) -> None:
            # The turn ends as the answer begins, so that a slow reader holds no lane either.
            end_turn()
            await send(message)

        try:
            await app(scope, replay, answer)
        finally:
            end_turn()

    return in_turn
