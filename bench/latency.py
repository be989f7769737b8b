"""One move after 2,000, from the tap to the fifth screen, beside boardgame.io on FlatFile"""

from statistics import median, quantiles

import rows
from load import ours, play, theirs

HISTORY, MOVES, PAUSE = 2000, 48, 0.1


def _late(serving):
    with serving(1) as (_, seating):
        return play.run(play.late(seating, HISTORY, MOVES, PAUSE))


def measure(options):
    running, rested = _late(ours.serving)
    peer = [None, None]
    if reason := "not asked for" if options.alone else theirs.missing():
        yield rows.Row("boardgame.io", "", f"none: {reason}")
    else:
        peer = [min(map(median, times)) for times in zip(*map(_late, theirs.both_ways(True).values()), strict=True)]
    yield rows.time("p50, each move straight after the last", median(running), peer[0], must=5, aim=15)
    # The peer tells its clients first and saves afterwards, so a pause hides its writing.
    yield rows.time(f"p50, after a pause of {PAUSE:g} s", median(rested), peer[1])
    yield rows.within("p95, of both", quantiles(running + rested, n=20)[-1], 0.05)
