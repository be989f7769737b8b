"""100 tables of five, beside boardgame.io"""

from dataclasses import astuple
from statistics import median

import rows
from load import ours, play, script, theirs

TABLES, WARM_UP = 100, 2
# About what a group makes in two sessions.
HISTORY = 200
COSTS = "server's CPU and bytes sent for a move; generator's share of a core"


def _load(serving, seconds, **how):
    with serving(TABLES) as (process, seating):
        return play.run(play.busy(process, seating, WARM_UP, seconds, **how))


def _race(work, seconds, turns, saving=True, **how):
    """The medians of our runs and of the peer's. Taking turns spreads a change in the machine's speed over both."""
    servers = {"ours": ours.serving, **theirs.both_ways(saving)}
    runs = {name: [] for name in servers}
    for turn in range(turns):
        for name in [*servers][turn:] + [*servers][:turn]:
            runs[name].append(astuple(_load(servers[name], seconds, **how)))
    loads = {name: play.Load(*map(median, zip(*each, strict=True))) for name, each in runs.items()}
    mine = loads.pop("ours")
    state, peer = max(loads.items(), key=lambda each: each[1].rate)
    store, must, aim = ("on FlatFile", 2, 4) if saving else ("in memory", 0, 2)
    yield rows.rate(f"{work}; peer {store}, deltaState {state}", mine.rate, peer.rate, must, aim)
    yield rows.time("p50", mine.p50, peer.p50)
    yield rows.time("p99", mine.p99, peer.p99, must=1 if saving else 0)
    yield rows.Row(COSTS, _costs(mine), _costs(peer))


def _costs(load):
    server = rows.duration(load.server_seconds) if load.server_seconds else "unknown"
    return f"{server}; {load.bytes / 1000:.1f} kB; {load.our_share:.0%}"


def measure(options):
    if reason := "not asked for" if options.alone else theirs.missing():
        mine = _load(ours.serving, options.seconds)
        yield rows.Row("moves", rows.per_second(mine.rate), f"none: {reason}")
        yield from (rows.time("p50", mine.p50), rows.time("p99", mine.p99), rows.Row(COSTS, _costs(mine)))
        return
    yield from _race("moves", options.seconds, 3)
    yield from _race("moves and answers, where half the moves ask for picks", options.seconds, 3, moves=script.choices)
    yield from _race(f"moves, once each table has made {HISTORY}", options.seconds, 1, history=HISTORY)
    yield from _race("moves", options.seconds, 1, saving=False)
