"""A customer's socket.

The client says hello. Each frame after that is answered, in order, with `accepted` or `refused`.
Meanwhile every step of the conversation arrives as an update, with HTML for htmx.
"""

import time
from contextlib import suppress
from dataclasses import replace

from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketDisconnected

from handrail.desk.desk import Desk
from handrail.desk.floods import Flood
from handrail.desk.identity.tokens import read_token
from handrail.desk.refusals import Refused
from handrail.desk.visitors import Caller, check_context
from handrail.http import chat_frames as frames
from handrail.http.callers import identify, network_behind
from handrail.http.chat_updates import Updates
from handrail.http.frames import Frame, receive_frame, until_closed
from handrail.http.lookups import desk_of, store_in_path
from handrail.http.origins import same_origin

NO_WAY_IN = "This link no longer works. Open the chat on the store's website to write to us."


async def chat_socket(socket: WebSocket) -> None:
    desk = desk_of(socket)
    if socket.path_params["store"] not in desk.versions.addressed or not same_origin(socket):
        await socket.close(WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    most = store_in_path(socket).settings.widget.sockets_per_network
    socket.state.sender = sender = network_behind(socket), most
    try:
        with desk.visitors.floods.socket(*sender):
            await _converse(socket, desk)
    except* Flood as floods:
        with suppress(WebSocketDisconnect, WebSocketDisconnected):
            await socket.close(WS_1013_TRY_AGAIN_LATER, str(floods.exceptions[0]))


async def _converse(socket: WebSocket, desk: Desk) -> None:
    with suppress(WebSocketDisconnect):
        hello = await _next_good_frame(socket, frames.Hello)
        caller = await identify(socket, hello.token, hello.visitor, hello.user)
        if caller is None:
            await socket.send_json({"turned_away": NO_WAY_IN})
            await socket.close(WS_1008_POLICY_VIOLATION)
            return
        updates = Updates(socket, desk, caller)
        await updates.catch_up(hello.seen)
        await until_closed(_Intake(socket, desk, caller, updates).run(), *updates.loops())


async def _next_good_frame(socket: WebSocket, model: type[Frame]) -> Frame:
    while True:
        desk_of(socket).visitors.floods.frame(*socket.state.sender)
        try:
            return await receive_frame(socket, model)
        except Refused as refusal:
            await socket.send_json({"refused": str(refusal)})


class _Intake:
    def __init__(self, socket: WebSocket, desk: Desk, caller: Caller, updates: Updates) -> None:
        self.socket, self.desk, self.caller, self.updates = socket, desk, caller, updates
        self.context: dict[str, str] | None = None

    async def run(self) -> None:
        while True:
            frame = (await _next_good_frame(self.socket, frames.AfterHello)).root
            try:
                await self.take(frame)
            except Refused as refusal:
                await self.socket.send_json({"refused": str(refusal)})
            else:
                name = frame.client_id if isinstance(frame, frames.Message) else frame.kind
                await self.socket.send_json({"accepted": name})

    async def take(self, frame: frames.Sent) -> None:
        desk, store, conversation = self.desk, self.caller.store, self.caller.conversation
        if isinstance(frame, frames.Message | frames.Email | frames.Rating):
            await desk.visitors.admit(self.caller)
        match frame:
            case frames.Message():
                await desk.conversations.receive(
                    store.address,
                    conversation,
                    text=frame.text,
                    client_id=frame.client_id,
                    # Nobody has seen what was never sent, so a yes cannot run ahead of a read-back.
                    seen=min(frame.seen, self.updates.sent),
                    press=frame.press,
                    filled=frame.filled,
                    ahead=desk.identities.with_message(self.caller, self.context),
                )
            case frames.Email():
                await desk.waiting.leave_email(store.id, conversation, frame.email)
            case frames.Rating():
                await desk.visitors.rate(conversation, frame.score, frame.comment)
            case frames.Context():
                self.context = check_context(frame.values)
                with suppress(Refused):  # It goes in with the next message.
                    await desk.visitors.set_context(self.caller, self.context)
            case frames.Identify():
                self.renew(frame.user)
            case frames.Saw() if self.updates.started:
                await desk.waiting.saw(conversation, min(frame.seq, self.updates.sent))
            case frames.Signal(kind="typing") if self.updates.started:
                desk.presence.typing(conversation, "customer")

    def renew(self, token: str) -> None:
        new, old = read_token(token, self.caller.store.token_secret), self.caller.signed_in
        if not old or new.email != old.email:
            raise Refused("The token is not of this chat's customer. Reload the page.")
        self.caller = replace(self.caller, signed_in=new)
        if new.expires <= time.time():
            raise Refused("The token has expired. Its exp is in seconds since 1970.")
