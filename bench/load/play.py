"""The load: each table makes its next move when all five of its screens have the last."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass
from statistics import median, quantiles
from time import perf_counter, process_time

from processes import cpu_seconds

from load import script

# A move that no screen hears of would otherwise hang the run.
PATIENCE = 300


class Table:
    def __init__(self, seats, moves):
        self.seats, self.moves, self.turn, self.roller = seats, moves, 0, seats[0]

    def _expect(self):
        self._behind, self._all_shown = len(self.seats), asyncio.get_running_loop().create_future()
        return self._all_shown

    def _shown(self):
        self._behind -= 1
        assert self._behind >= 0, "a screen was told of a move that nobody made"
        if not self._behind:
            self._all_shown.set_result(perf_counter())

    async def sit(self, fail):
        shown = self._expect()
        for seat in self.seats:
            await seat.sit(self._shown, fail)
        await shown

    async def move(self):
        """The seconds from the tap to the last screen. The tap is an answer, if the last move asked for one."""
        shown, start = self._expect(), perf_counter()
        if count := self.roller.asked():
            self.roller.answer(script.PICKS[:count])
        else:
            # Seat 0 is the GM's.
            self.roller = self.seats[1 + self.turn % len(script.CHARACTERS)]
            self.roller.make(*self.moves(self.turn))
            self.turn += 1
        return await shown - start


@asynccontextmanager
async def _seated(seating, moves=script.rolls):
    tables, errors = [Table(seats, moves) for seats in seating], []
    try:
        async with asyncio.timeout(PATIENCE) as deadline:

            def fail(error):
                if not errors:
                    deadline.reschedule(0)
                errors.append(error)

            for table in tables:
                await table.sit(fail)
            yield tables
            errors.append(None)
    except TimeoutError as late:
        raise (errors[0] if errors else late) from None
    for seats in seating:
        for seat in seats:
            seat.leave()


@dataclass
class Load:
    rate: float
    p50: float
    p99: float
    # Of one core, while the run lasts.
    our_share: float
    # For each move. The time is 0 where the system doesn't tell it.
    server_seconds: float
    bytes: float


async def busy(process, seating, warm_up, seconds, history=0, moves=script.rolls):
    """`history` is how many moves each table makes first."""
    times, over = [], False

    async def prepare(table):
        for _ in range(history):
            await table.move()

    async def play(table):
        while not over:
            times.append(await table.move())

    def meters():
        received = sum(seat.socket.bytes for seats in seating for seat in seats)
        return perf_counter(), process_time(), cpu_seconds(process), received

    async with _seated(seating, moves) as tables:
        await asyncio.gather(*map(prepare, tables))
        playing = asyncio.gather(*map(play, tables))
        await asyncio.sleep(warm_up)
        times.clear()
        before = meters()
        await asyncio.sleep(seconds)
        wall, ours, servers, received = (now - then for now, then in zip(meters(), before, strict=True))
        counted, over = times.copy(), True
        await playing
    made, p99 = len(counted), quantiles(counted, n=100, method="inclusive")[-1]
    return Load(made / wall, median(counted), p99, ours / wall, servers / made, received / made)


async def late(seating, history, moves, pause):
    """The seconds that each move takes at a table with a long log: straight after the last, and after a pause."""
    async with _seated(seating) as (table,):
        for _ in range(history):
            await table.move()
        running, rested = [await table.move() for _ in range(moves)], []
        for _ in range(moves):
            await asyncio.sleep(pause)
            rested.append(await table.move())
    return running, rested


def run(work):
    try:
        import resource

        import uvloop
    except ImportError:
        return asyncio.run(work)
    # A hundred tables need a thousand connections.
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, 4096), most))
    return uvloop.run(work)
