"""A WebSocket that can be written to at once. By way of ASGI, each message would wake a task and cost twice as much."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode


def framed(text: bytes) -> bytes:
    return Frame(Opcode.TEXT, text).serialize(mask=False)


class Wire(WebSocketsSansIOProtocol):
    """A handler finds it in its connection's state. Of uvicorn's class it uses only what every asyncio protocol has."""

    def __init__(self, *, app_state: dict[str, Any], **settings: Any) -> None:
        super().__init__(app_state={**app_state, "wire": self}, **settings)
        # False while the other end is behind with its reading.
        self.is_clear = True
        self.on_clear: Callable[[], None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._line = cast(asyncio.Transport, transport)
        super().connection_made(transport)

    def pause_writing(self) -> None:
        super().pause_writing()
        self.is_clear = False

    def resume_writing(self) -> None:
        super().resume_writing()
        self.is_clear = True
        if self.on_clear:
            self.on_clear()

    def write(self, frame: bytes) -> None:
        if not self._line.is_closing():
            self._line.write(frame)
