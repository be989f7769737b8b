"""Who is at a table. A seat is a thing in the table's state, so seats change in step with everything else."""

from __future__ import annotations

import hashlib
import secrets

from msgspec import Struct

from tenplus.engine import State
from tenplus.engine.state import KIND, NAME, TABLE
from tenplus.errors import Refusal

SEAT, KNOCK, CLOCK = "seat", "knock", "clock"
GM_SEAT = "gm"
MAX_SEATS = 40


class NotAllowed(Refusal):
    """This seat may not do that."""


class Stranger(NotAllowed):
    """A link or a token that opens nothing."""


class NoSuchTable(Stranger):
    pass


class Seat(Struct, frozen=True):
    id: str
    name: str
    characters: tuple[str, ...]
    real_dice: bool
    gm: bool

    def plays(self, character: str | None) -> bool:
        return self.gm or character in self.characters


def seat_of(state: State, id: str) -> Seat:
    cells = state.things.get(id)
    if state.things[TABLE].get("deleted"):
        raise NoSuchTable("This table has been deleted. Its host can bring it back.")
    if not cells or cells[KIND] != SEAT or cells.get("revoked"):
        raise Stranger("You have no seat at this table. Ask the GM for an invite link.")
    characters = tuple(character for character in cells.get("characters", ()) if character in state.things)
    return Seat(id, cells[NAME], characters, cells.get("real_dice", False), id == GM_SEAT)


def seats(state: State) -> list[Seat]:
    return [seat_of(state, id) for id in state.listed(SEAT) if not state.things[id].get("revoked")]


def players(state: State) -> dict[str, Seat]:
    """Each character that has a player, with that player's seat."""
    return {character: seat for seat in seats(state) for character in seat.characters}


def mint_token() -> str:
    return secrets.token_urlsafe(18)


def digest(secret: str) -> str:
    """Tokens are long and random, so a plain hash is enough to keep a stolen database from opening anything."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
