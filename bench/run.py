"""Prints how fast tenplus is on this machine, as the table of docs/performance.md."""

import argparse
import compileall
import importlib
import os
import platform
import sys
from pathlib import Path

import tenplus

LOADS = ["playing", "latency"]
PARTS = [*LOADS, "dice", "commands", "serving", "editing", "python", "chatting", "importing"]


def _options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}. Default: all.")
    parser.add_argument("--alone", action="store_true", help="Leave boardgame.io out.")
    parser.add_argument("--seconds", type=float, default=8, help="How long each server is kept under load.")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"There is no part called {unknown[0]}.")
    return options


def _print(*cells):
    print("|", " | ".join([*cells, *[""] * (5 - len(cells))]), "|", flush=True)


if __name__ == "__main__":
    options = _options()
    # The stand-in for Discord and the writers of documents are the tests'.
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    # pip compiles what it installs, the peers included, but not a checkout.
    compileall.compile_dir(tenplus.__path__[0], quiet=1)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    load = f", load average {os.getloadavg()[0]:.1f} at the start" if hasattr(os, "getloadavg") else ""
    print(f"Python {platform.python_version()} on {machine}{load}\n")
    _print("Work", "tenplus", "Peer", "Target", "Result")
    print("|---|---|---|---|---|")
    for part in map(importlib.import_module, options.parts or PARTS):
        _print(f"**{part.__doc__.splitlines()[0]}**")
        for row in part.measure(options) if part.__name__ in LOADS else part.measure():
            _print(*row)
