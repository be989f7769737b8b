"""100 tables of five, beside boardgame.io"""

from dataclasses import astuple
from functools import partial
from statistics import median

import rows
from load import ours, play, script, theirs

TABLES, WARM_UP, ROUNDS = 100, 2, 3
# About what a group makes in two sessions.
HISTORY = 200
OTHER_PLAY = {
    "moves and answers, where half the moves ask for picks": {"moves": script.choices},
    f"moves, once each table has made {HISTORY}": {"history": HISTORY},
}


def _load(serving, seconds, **how):
    with serving(TABLES) as (process, seating):
        return play.run(play.busy(process, seating, WARM_UP, seconds, **how))


def _medians(servers, seconds, rounds):
    """The servers take turns, so that a change in the machine's speed falls on all alike."""
    runs = [[astuple(_load(serving, seconds)) for serving in servers] for _ in range(rounds)]
    return [play.Load(*map(median, zip(*own, strict=True))) for own in zip(*runs, strict=True)]


def _costs(load):
    server = rows.duration(load.server_seconds) if load.server_seconds else "unknown"
    return f"{server}; {load.bytes / 1000:.1f} kB; {load.our_share:.0%}"


def measure(options):
    costs = "server's CPU and bytes sent for a move; generator's share of a core"
    if reason := "not asked for" if options.alone else theirs.missing():
        mine = _load(ours.serving, options.seconds)
        yield rows.Row("moves", rows.per_second(mine.rate), f"none: {reason}")
        yield from (rows.time("p50", mine.p50), rows.time("p99", mine.p99), rows.Row(costs, _costs(mine)))
        return
    for store, saving, must, aim in (("on FlatFile", True, 2, 4), ("in memory", False, 0, 2)):
        # Which of its two ways is faster depends on the store, so the peer gets both.
        ways = {sends: partial(theirs.serving, sends=sends, saving=saving) for sends in ("whole", "deltas")}
        mine, *loads = _medians([ours.serving, *ways.values()], options.seconds, ROUNDS if saving else 1)
        sends, peer = max(zip(ways, loads, strict=True), key=lambda each: each[1].rate)
        yield rows.rate(
            f"moves; peer {store}, deltaState {'on' if sends == 'deltas' else 'off'}", mine.rate, peer.rate, must, aim
        )
        yield rows.time("p50", mine.p50, peer.p50)
        yield rows.time("p99", mine.p99, peer.p99, must=1 if saving else 0)
        yield rows.Row(costs, _costs(mine), _costs(peer))
        for work, how in OTHER_PLAY.items() if saving else ():
            mine, peer = (_load(serving, options.seconds, **how) for serving in (ours.serving, ways[sends]))
            yield rows.rate(f"{work}; peer {store}", mine.rate, peer.rate, must, aim)
            yield rows.time("p99", mine.p99, peer.p99, must=1)
