"""tenplus, spoken to as its page speaks: see live.js."""

import re
from contextlib import contextmanager
from uuid import uuid4

import msgspec
from processes import tenplus_server

from load import script
from load.wire import Socket, connect
from tenplus.web.access import SEAT_COOKIE

_ASKED = re.compile(r'class="prompt" id="([\w-]+)".*? data-least="(\d)"', re.DOTALL)


class Seat:
    def __init__(self, port, table, token, character=None):
        self.port, self.path, self.character = port, f"/t/{table}", character
        self.headers = f"Origin: http://127.0.0.1:{port}\r\nCookie: {SEAT_COOKIE}{table}={token}\r\n"
        self.card = ""

    async def sit(self, shown, fail):
        """Calls `shown` at the first view, and then at each move that arrives."""

        def hear(message):
            page = msgspec.json.decode(message)
            assert all(page.get("done", {}).values()), "A move was refused."
            if log := page["regions"].get("log"):
                self.card = next(iter(log["html"].values()))
                shown()

        self.socket = await connect(self.port, Socket(fail, hear))
        await self.socket.open(self.port, f"{self.path}/live", self.headers)
        self.socket.send(b"{}")

    def make(self, move, inputs):
        self._send({"do": "make-move", "move": move, "by": self.character, "inputs": inputs})

    def asked(self):
        """How many options this seat is to pick."""
        return int(found[2]) if (found := _ASKED.search(self.card)) else 0

    def answer(self, picks):
        self._send({"do": "answer", "prompts": [_ASKED.search(self.card)[1]], "reply": {"picks": picks}})

    def _send(self, command):
        self.socket.send(msgspec.json.encode({"command": command, "key": uuid4().hex}))

    def leave(self):
        self.socket.transport.close()


def open_table(server):
    opened = server.api("/tables", {"game": script.GAME, "name": "Bench"})
    id, gm = opened["table"], opened["token"]

    def do(token, **command):
        server.api(f"/tables/{id}/commands", {"command": command}, token)

    invite = server.api(f"/tables/{id}/links/invite", {})["token"]
    seats = [Seat(server.port, id, gm)]
    for like in script.CHARACTERS:
        # Names of their own, or the tables would share drawn fragments as no real ones do.
        name = f"{like} {id[:4]}"
        token = server.api("/seats", {"name": name}, invite)["token"]
        do(token, do="add-sheet", kind="character", like=like, name=name)
        character = server.api(f"/tables/{id}?cards=1", token=token)["character"]
        do(token, do="set-field", thing=character, field="resources", value=script.RESOURCES)
        seats.append(Seat(server.port, id, token, character))
    for like in script.ENEMIES:
        do(gm, do="add-sheet", kind="enemy", like=like)
    return seats


@contextmanager
def serving(count):
    """The server's process, and the seats at each of so many new tables."""
    with tenplus_server() as server:
        yield server.process, [open_table(server) for _ in range(count)]
