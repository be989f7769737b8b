"""The socket that keeps an open page up to date, and takes its commands."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath, FromQuery
from msgspec import Meta, Struct

from tenplus.errors import TenplusError
from tenplus.tables.commands import AnyCommand
from tenplus.tables.seats import Stranger
from tenplus.tables.updating import look_for_newer
from tenplus.web.access import hall_of, page_token
from tenplus.web.dealer import Dealer, Order, Room
from tenplus.web.easel import Looking, Page
from tenplus.web.screens import NO_SEAT, TRY_LATER, Screen

MAX_PAGES = 20
MAX_SOCKET_MESSAGE = 4000

Socket = WebSocket[Any, Any, Any]


class Message(Looking, frozen=True):
    """What the page looks at, unless it is a command."""

    command: AnyCommand | None = None
    key: Annotated[str, Meta(max_length=200)] = ""


class _Keyed(Struct):
    key: str


_read_key = msgspec.json.Decoder(_Keyed).decode
_read = msgspec.json.Decoder(Message, strict=False).decode


async def _do(socket: Socket, dealer: Dealer, room: Room, screen: Screen, command: AnyCommand, key: str) -> None:
    """The quick way for a command that goes well. For any other, the page sends it again by POST, and is told why."""
    if screen.looking is None:
        return await _not_done(socket, key)
    sit = partial(hall_of(socket).sit, room.table, screen.token, fresh=False)
    try:
        await dealer.submit(room.table, Order(sit, command, key, lambda _, row: screen.answer(key, row.root)))
    except Exception:
        await _not_done(socket, key)


async def _not_done(socket: Socket, key: str) -> None:
    await socket.send_text(msgspec.json.encode(Page("", {}, {key: 0})))


async def _listen(socket: Socket, dealer: Dealer, room: Room, screen: Screen) -> int:
    traffic = socket.app.state.traffic
    while True:
        message = await socket.receive_text()
        await traffic.pace(traffic.holder(screen.token, room.table))
        if message == "ping":
            await socket.send_text("pong")
            continue
        try:
            sent = _read(message)
        except msgspec.ValidationError:
            # A form may hold a word where a number goes. By POST, the page will be told so.
            await _not_done(socket, _read_key(message).key)
            continue
        if sent.command:
            await _do(socket, dealer, room, screen, sent.command, sent.key)
        else:
            screen.looking, screen.stale, room.alone = sent, True, True
            dealer.stir(room)


def _sit(socket: Socket, id: str) -> tuple[str, str]:
    token = page_token(socket, id)
    table, seat = hall_of(socket).sit(id, token)
    if seat.gm:
        look_for_newer(table)
    return token, seat.id


async def _follow(socket: Socket, table: str, has: str) -> int:
    traffic, dealer = socket.app.state.traffic, socket.app.state.dealer
    end_turn = await traffic.wait_turn(traffic.caller(socket.scope))
    try:
        screen = Screen(socket.state.wire, *await asyncio.to_thread(_sit, socket, table), has)
    finally:
        end_turn()
    room = dealer.room(table)
    if sum(other.seat == screen.seat for other in room.screens) >= MAX_PAGES:
        return TRY_LATER
    room.screens.add(screen)
    screen.wire.on_clear = partial(dealer.stir, room)
    listening = asyncio.create_task(_listen(socket, dealer, room, screen))
    try:
        done, _ = await asyncio.wait([listening, screen.ended], return_when=asyncio.FIRST_COMPLETED)
        return min(each.result() for each in done)
    finally:
        room.screens.discard(screen)
        screen.wire.on_clear = None
        dealer.stir(room)
        listening.cancel()
        screen.ended.cancel()


@websocket("/t/{table:str}/live")
async def connect(socket: Socket, table: FromPath[str], has: FromQuery[str] = "") -> None:
    await socket.accept()
    try:
        code = await _follow(socket, table, has)
    except TenplusError as error:
        code = NO_SEAT if isinstance(error, Stranger) else TRY_LATER
    except (WebSocketDisconnect, msgspec.DecodeError, UnicodeError, RecursionError, OSError):
        code = 1000
    with suppress(WebSocketDisconnect, RuntimeError, OSError):
        await socket.close(code)
