"""Importing, from the command's start to its end: a rulebook of 30 pages, then of 300

Each page of the made-up book has two moves and some 450 words.
"""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import rows
from convert import writers
from games import usual_and_large
from processes import TENPLUS
from timing import best, process

KINDS = {
    "Markdown": ("md", writers.markdown),
    "HTML": ("html", writers.html),
    "Word": ("docx", writers.docx),
    "PDF": ("pdf", writers.pdf),
}
_PROSE = (
    "The wardens walk the dykes from dusk until the herons rise, and what they see they write in the long book that "
    "lies in the pump house. Nobody reads it but the next watch, who add a line of their own and hang the lamp again."
)
_outputs = count()


def _book(pages):
    yield "h1", "The Long Book"
    for at in range(2 * pages):
        roll = f"When you carry word to farm {at}, roll+{('Nerve', 'Wits', 'Brawn')[at % 3]}."
        yield "h2", f"Errand {at}"
        yield "p", f"{roll} On a 10+, you arrive; take +1 forward. On a 7-9, choose 1:"
        yield "li", f"The cold gets in by gate {at}. Suffer 1 harm."
        yield "li", f"You drop something that farm {at} needs."
        yield "li", "Someone follows you."
        yield "p", "On a miss, you lose the path. Mark XP."
        yield from [("p", _PROSE)] * 4


def _seconds(files):
    def importing(file):
        return lambda: process(*TENPLUS, "import", file, "-o", file.with_name(f"game-{next(_outputs)}"))()

    return best(list(map(importing, files)), 2)


def measure():
    with TemporaryDirectory() as folder:
        for name, (suffix, write) in KINDS.items():
            files = {pages: Path(folder, f"{pages}.{suffix}") for pages in (30, 300)}
            for pages, file in files.items():
                file.write_bytes(write(_book(pages)))
            yield rows.scaled(name, *_seconds(files.values()))
    with usual_and_large() as games:
        modules = [game.with_name(f"{game.name}-module") for game in games]
        for game, module in zip(games, modules, strict=True):
            process(*TENPLUS, "export", game, "--foundry", "-o", module)()
        yield rows.scaled("a Foundry module: Dark Heresy, then ten times its moves", *_seconds(modules))
