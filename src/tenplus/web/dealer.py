"""Works on many tables in one round: their commands are saved with one sync of the disk, and their pages drawn.

Threads that each did one command would spend their time handing the interpreter to each other. But a round is only as
quick as its slowest table, so whatever is out of the ordinary is done alone, on a thread of its own.
"""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import Any

from tenplus.engine.commands import Command
from tenplus.errors import TenplusError
from tenplus.tables.database.news import ANYTHING
from tenplus.tables.hall import Hall, Sitting
from tenplus.tables.rows import Row
from tenplus.tables.store import Commit, Conflict
from tenplus.web.screens import Screen, draw

MAX_ROUND = 50
# A table whose commands take over so many seconds stays out of the rounds for a hundred times as long.
SLOW = 0.025
# After so many seconds, the next round begins without waiting for this one.
PATIENCE = 0.15


@dataclass(slots=True)
class Order:
    sit: Callable[[], Sitting]
    command: Command
    key: str
    # Makes the answer, once the command is saved.
    reply: Callable[[Sitting, Row], Any]
    done: asyncio.Future[Any] = field(default_factory=asyncio.Future)


class Room:
    """What waits at one table. It doesn't hold the table, which leaves memory when nothing happens at it."""

    def __init__(self, table: str) -> None:
        self.table = table
        self.screens: set[Screen] = set()
        self.orders: deque[Order] = deque()
        self.busy = False
        # Its next turn is taken alone, and so are all until this time.
        self.alone = False
        self.slow_until = 0.0
        # One slow turn may have been the garbage collector's.
        self.suspect_until = 0.0


@dataclass(slots=True)
class _Turn:
    room: Room
    order: Order | None
    screens: list[Screen]
    answer: Any = None
    messages: list[tuple[Screen, bytes | int]] = field(default_factory=list)
    seconds: float = 0.0
    # It could not be done in its round, and is to be done alone.
    put_off: bool = False


class Dealer:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._loop = hall, asyncio.get_running_loop()
        self._rooms: dict[str, Room] = {}
        self._waiting: deque[Room] = deque()
        self._round: list[_Turn] | None = None

    def room(self, table: str) -> Room:
        return self._rooms.get(table) or self._rooms.setdefault(table, Room(table))

    def submit(self, table: str, order: Order) -> asyncio.Future[Any]:
        room = self.room(table)
        room.orders.append(order)
        self.stir(room)
        return order.done

    def heard(self, table: str) -> None:
        """Called on any thread when a table has changed."""
        for room in list(self._rooms.values()) if table == ANYTHING else filter(None, [self._rooms.get(table)]):
            for screen in room.screens.copy():
                screen.stale = True
            # A busy room is looked at again when its turn ends. The loop may have closed.
            if not room.busy:
                with suppress(RuntimeError):
                    self._loop.call_soon_threadsafe(self.stir, room)

    def stir(self, room: Room) -> None:
        if room.busy:
            return
        if not (room.orders or any(screen.stale and screen.is_ready for screen in room.screens)):
            if not room.screens and room.suspect_until < time.monotonic() and self._rooms.get(room.table) is room:
                del self._rooms[room.table]
            return
        room.busy = True
        if room.alone or room.slow_until > time.monotonic() or not self._hall.at_hand(room.table):
            room.alone = False
            self._start(self._deal_alone, [self._turn(room)])
        else:
            self._waiting.append(room)
            if self._round is None:
                # Requests that came in together are read before it begins.
                self._round = []
                self._loop.call_soon(self._next_round, self._round)

    def _turn(self, room: Room) -> _Turn:
        """A slow reader is never queued for: when it is ready again, it gets the table as it is then."""
        return _Turn(room, room.orders.popleft() if room.orders else None, [s for s in room.screens if s.is_ready])

    def _next_round(self, after: list[_Turn]) -> None:
        if after is self._round:
            turns = [self._turn(self._waiting.popleft()) for _ in range(min(len(self._waiting), MAX_ROUND))]
            self._round = turns or None
            if turns:
                self._start(self._deal_round, turns, self._loop.call_later(PATIENCE, self._next_round, turns))

    def _start(
        self, deal: Callable[[list[_Turn]], None], turns: list[_Turn], timer: asyncio.TimerHandle | None = None
    ) -> None:
        def end(work: asyncio.Future[None]) -> None:
            for turn in turns:
                self._end(turn, work.exception())
            if timer:
                timer.cancel()
                self._next_round(turns)

        self._loop.run_in_executor(None, deal, turns).add_done_callback(end)

    def _end(self, turn: _Turn, fault: BaseException | None) -> None:
        room, order = turn.room, turn.order
        for screen, message in turn.messages:
            screen.post(message)
        if turn.put_off:
            room.alone = True
            room.orders.extendleft([order] if order else [])
        elif order and not order.done.cancelled():
            answer = fault or turn.answer
            order.done.set_exception(answer) if isinstance(answer, BaseException) else order.done.set_result(answer)
        if turn.seconds > SLOW:
            now = time.monotonic()
            if now < room.suspect_until:
                room.slow_until = now + 100 * turn.seconds
            room.suspect_until = now + 200 * turn.seconds
        room.busy = False
        self.stir(room)

    def _deal_alone(self, turns: list[_Turn]) -> None:
        (turn,), began = turns, time.thread_time()
        if order := turn.order:
            try:
                table, seat = sitting = order.sit()
                turn.answer = order.reply(sitting, table.submit(seat.id, order.command, order.key))
            except Exception as error:
                if isinstance(error, TenplusError):
                    # Its traceback would keep the table in memory.
                    error.__traceback__ = error.__context__ = None
                turn.answer = error
        turn.messages = draw(self._hall, turn.room.table, turn.screens)
        # Drawing a whole page takes a while at any table.
        turn.seconds = time.thread_time() - began if order else 0

    def _deal_round(self, turns: list[_Turn]) -> None:
        with ExitStack() as locks:
            ready = [(turn, *found) for turn in turns if (found := self._prepare(turn, locks))]
            commits = [(sitting.table.id, commit) for _, _, sitting, commit in ready]
            errors = self._hall.database.commit_each(commits) if commits else []
            for (turn, order, sitting, commit), error in zip(ready, errors, strict=True):
                if not error:
                    try:
                        sitting.table.take(commit)
                        turn.answer = order.reply(sitting, commit.row)
                    except Exception as fault:
                        # The other tables' commands are saved, and must be answered.
                        error = fault
                if error:
                    sitting.table.doubt()
                    turn.answer, turn.put_off = error, isinstance(error, Conflict)
            for turn in turns:
                if not turn.put_off:
                    began = time.thread_time()
                    turn.messages = draw(self._hall, turn.room.table, turn.screens)
                    turn.seconds += time.thread_time() - began

    def _prepare(self, turn: _Turn, locks: ExitStack) -> tuple[Order, Sitting, Commit] | None:
        table = self._hall.at_hand(turn.room.table)
        if table is None or not table.lock.acquire(blocking=False):
            turn.put_off = True
            return None
        locks.callback(table.lock.release)
        if order := turn.order:
            began = time.thread_time()
            try:
                sitting = order.sit()
                return order, sitting, table.prepare(*table.plan(sitting.seat.id, order.command, order.key))
            except Exception:
                # It may be a retry, or refused only because this process is behind. `submit` finds that out.
                turn.put_off = True
            finally:
                turn.seconds = time.thread_time() - began
        return None
