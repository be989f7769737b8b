"""The bot, with a stand-in for Discord on loopback: Dark Heresy, then ten times its moves"""

from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import rows
from bot.club import Club
from bot.fake_discord import Discord, aim_at
from games import MOVE, usual_and_large
from processes import ON_DISK
from timing import best

from tenplus.rules import load_source

WORK = {
    "`/move`, until it is answered": lambda player: player.slash("move", move=MOVE),
    "completing a move's name": lambda player: player.complete("move", "move", "bribe an official"),
    "`/sheet show`": lambda player: player.slash("sheet show"),
}


def _seconds(game):
    with TemporaryDirectory(dir=ON_DISK) as folder, closing(Discord(limit_every=0)) as discord:
        aim_at(discord.url)
        club = Club(discord, Path(folder))
        try:
            club.hall.games = lambda: {"timed": load_source(game)}
            club.open("timed").seat(club.pat, "Kit")
            seconds = best([partial(act, club.pat) for act in WORK.values()], 5, 5)
            assert club.table.state.seq > 25, "each move was made"
            return seconds
        finally:
            club.stop()


def measure():
    with usual_and_large() as games:
        for work, *seconds in zip(WORK, *map(_seconds, games), strict=True):
            yield rows.scaled(work, *seconds)
