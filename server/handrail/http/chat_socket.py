"""A customer's socket.

The client says hello, then sends messages. Each message is answered, in order, with `accepted`
or `refused`. Meanwhile every step of the conversation arrives as an update, with HTML for htmx.
"""

from collections.abc import Sequence
from contextlib import aclosing, suppress
from typing import Annotated, Literal

from pydantic import BaseModel, Field
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from handrail.desk import customer_view
from handrail.desk.conversations import Conversations, conversation_id
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.dialogue.agent import opening
from handrail.dialogue.events import Event, Press
from handrail.dialogue.fold import fold
from handrail.dialogue.forms import SUBMIT
from handrail.dialogue.view import View
from handrail.http.frames import Frame, receive_frame, until_closed
from handrail.http.guards import same_origin
from handrail.http.templates import render
from handrail.running.intake import FIELD_LIMIT
from handrail.storage.log import Entry

Seen = Annotated[int, Field(ge=0)]


class Hello(BaseModel):
    kind: Literal["hello"]
    token: str = Field(min_length=32, max_length=128)
    seen: Seen


class Message(BaseModel):
    kind: Literal["message"]
    text: str
    client_id: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")
    seen: Seen
    press: Press | None = None
    filled: dict[str, str] = {}


async def chat_socket(socket: WebSocket) -> None:
    desk = socket.app.state.desk
    store = desk.stores.get(socket.path_params["store"])
    if store is None or not same_origin(socket):
        await socket.close(WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    with suppress(WebSocketDisconnect):
        hello = await _next_good_frame(socket, Hello)
        chat = _Chat(socket, desk.conversations, store, conversation_id(store.id, hello.token))
        await chat.catch_up(hello.seen)
        await until_closed(chat.take_messages(), chat.send_updates())


async def _next_good_frame(socket: WebSocket, model: type[Frame]) -> Frame:
    while True:
        try:
            return await receive_frame(socket, model)
        except Refused as refusal:
            await socket.send_json({"refused": str(refusal)})


class _Chat:
    def __init__(
        self, socket: WebSocket, conversations: Conversations, store: Store, conversation: str
    ) -> None:
        self.socket, self.conversations = socket, conversations
        self.store, self.conversation = store, conversation
        self.sent = 0

    async def catch_up(self, seen: int) -> None:
        """Send what the client lacks: all of it, if a restored backup has left it ahead."""
        view = await self.conversations.view(self.conversation)
        if view.seq == 0:
            greeting = opening(self.store.service, self.conversation)
            await self.update(list(enumerate(greeting, 1)), fold(greeting))
            return
        self.sent = seen if seen <= view.seq else 0
        await self.pass_on(await self.conversations.entries(self.conversation, after=self.sent))

    async def send_updates(self) -> None:
        async with aclosing(self.conversations.watch(self.conversation, self.sent)) as batches:
            async for entries in batches:
                await self.pass_on(entries)

    async def pass_on(self, entries: Sequence[Entry]) -> None:
        view = await self.conversations.view(self.conversation)
        await self.update([(entry.seq, entry.event) for entry in entries], view)

    async def update(self, events: Sequence[tuple[int, Event]], view: View) -> None:
        shown, standing = customer_view.shown(events), customer_view.standing(view)
        content = render(
            "widget/update.html",
            shown=shown,
            standing=standing,
            whole=not self.sent,
            field_limit=FIELD_LIMIT,
            submit_value=SUBMIT,
        )
        self.sent = events[-1][0] if events else self.sent
        await self.socket.send_json(
            {"content": content, "seq": self.sent, "question": standing.question}
        )

    async def take_messages(self) -> None:
        while True:
            message = await _next_good_frame(self.socket, Message)
            try:
                await self.conversations.receive(
                    self.store.id,
                    self.conversation,
                    text=message.text,
                    client_id=message.client_id,
                    # Nobody has seen what was never sent, so a yes cannot run ahead of a read-back.
                    seen=min(message.seen, self.sent),
                    press=message.press,
                    filled=message.filled,
                )
            except Refused as refusal:
                await self.socket.send_json({"refused": str(refusal)})
            else:
                await self.socket.send_json({"accepted": message.client_id})
