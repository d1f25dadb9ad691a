"""Reads a socket's frames, and keeps a socket's two directions going together."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from handrail.desk.refusals import Refused

FRAME_LIMIT = 32 * 1024
"""In bytes. A longer frame is refused unread, and the socket stays open."""
SOCKET_LIMIT = 1024 * 1024
"""In bytes. The server will not hold a longer frame in memory, and closes the socket."""

Frame = TypeVar("Frame", bound=BaseModel)


async def receive_frame(socket: WebSocket, model: type[Frame]) -> Frame:
    """The next frame. Raises `Refused` for a bad one and `WebSocketDisconnect` at the end."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(message["code"], message.get("reason"))
    text: str | None = message.get("text")
    if text is None:
        raise Refused("That was binary data, and only text can be sent.")
    if len(text.encode()) > FRAME_LIMIT:
        raise Refused(f"That was too large to send. The limit is {FRAME_LIMIT // 1024} KB.")
    if not text.strip():
        raise Refused("That was empty, so nothing was sent.")
    try:
        return model.model_validate_json(text)
    except ValidationError:
        raise Refused("That could not be read. Reload the page and try again.") from None


async def until_closed(*directions: Coroutine[Any, Any, None]) -> None:
    """Run a socket's loops side by side, until one of them finds the socket closed."""
    try:
        async with asyncio.TaskGroup() as group:
            for direction in directions:
                group.create_task(direction)
    except* (WebSocketDisconnect, WebSocketDisconnected):
        pass
