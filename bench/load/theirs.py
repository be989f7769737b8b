"""boardgame.io, spoken to as its client speaks: socket.io's packets on a WebSocket."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import msgspec
from processes import ON_DISK, running

from load import script
from load.wire import Socket, connect
from tenplus import engine
from tenplus.dice import SeededDice
from tenplus.engine.commands import AddSheet
from tenplus.rules import Shelf, load_source

PEER = Path(__file__).with_name("peer")
_OPEN, _PING, _PONG, _JOIN, _EVENT = b"0", b"2", b"3", b"40/like,", b"42/like,"


def missing():
    """Why the peer can't run, if it can't. Installs it on the first call."""
    if not (shutil.which("node") and (npm := shutil.which("npm"))):
        return "node and npm are not installed"
    if not (PEER / "node_modules" / ".package-lock.json").exists():
        quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
        if subprocess.run([npm, "install", *quietly], cwd=PEER, stdout=subprocess.DEVNULL).returncode:
            return "npm could not install it"
    return ""


class Seat:
    def __init__(self, port, match, player, credentials, character):
        self.port, self.match, self.player = port, match, player
        self.credentials, self.character = credentials, character

    async def sit(self, shown, fail):
        def hear(message):
            if message.startswith(_EVENT):
                kind, *parts = msgspec.json.decode(message[len(_EVENT) :])
                if kind in ("sync", "update", "patch"):
                    self.log = [] if kind == "sync" else parts[-1]
                    shown()
            elif message == _PING:
                self.socket.send(_PONG)
            elif message.startswith(_OPEN):
                self.socket.send(_JOIN)
            elif message.startswith(_JOIN):
                self._emit("sync", self.match, self.player, self.credentials, 5)

        self.socket = await connect(self.port, Socket(fail, hear))
        await self.socket.open(self.port, "/socket.io/?EIO=4&transport=websocket")

    def make(self, move, inputs):
        self._move("make", move, self.character, inputs)

    def asked(self):
        return self.log[0]["metadata"].get("asks", 0) if self.log else 0

    def answer(self, picks):
        self._move("answer", self.character, picks)

    def _move(self, type, *args):
        payload = {"type": type, "args": args, "playerID": self.player, "credentials": self.credentials}
        self._emit("update", {"type": "MAKE_MOVE", "payload": payload}, 0, self.match, self.player)

    def _emit(self, *event):
        self.socket.send(_EVENT + msgspec.json.encode(event))

    def leave(self):
        self.socket.transport.close()


def _table():
    """The very sheets that our engine keeps. Enemies are the GM's secret."""
    source = load_source(script.GAME)
    shelf = Shelf(source)
    state = engine.new_state(shelf, source.game())
    for kind, likes in (("character", script.CHARACTERS), ("enemy", script.ENEMIES)):
        for like in likes:
            engine.advance(state, engine.run(shelf, state, AddSheet(kind=kind, like=like), SeededDice(1)))
    sheets = msgspec.to_builtins({id: state.things[id] for id in (*state.listed("gear"), *state.listed("character"))})
    for id in state.listed("character"):
        sheets[id]["resources"] = script.RESOURCES
    secrets = msgspec.to_builtins({id: state.things[id] for id in state.listed("enemy")})
    return {"sheets": sheets, "secrets": secrets, "players": [None, *state.listed("character")]}


def _open_table(lobby, port, table):
    match = lobby.post("/create", json={"numPlayers": 5, "setupData": table}).raise_for_status().json()["matchID"]
    seats = []
    for at, character in enumerate(table["players"]):
        joined = lobby.post(f"/{match}/join", json={"playerID": str(at), "playerName": f"Seat {at}"})
        seats.append(Seat(port, match, str(at), joined.raise_for_status().json()["playerCredentials"], character))
    return seats


def both_ways(saving):
    """Whether it is faster with `deltaState` depends on the store and the load, so it gets a try with and without."""
    return {
        state: partial(serving, sends=sends, saving=saving) for state, sends in (("off", "whole"), ("on", "deltas"))
    }


@contextmanager
def serving(count, sends, saving):
    with TemporaryDirectory(dir=ON_DISK) as folder:
        command = ["node", PEER / "server.js", sends, *[folder] * saving]
        with running(command, r"http://127\.0\.0\.1:(\d+)", os.environ | {"NODE_ENV": "production"}) as (process, url):
            with httpx.Client(base_url=f"{url[0]}/games/like", trust_env=False) as lobby:
                table = _table()
                tables = [_open_table(lobby, int(url[1]), table) for _ in range(count)]
            yield process, tables
