"""An open inbox's socket: actions come in, and whatever changed on the page goes out."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import aclosing

from starlette.websockets import WebSocket, WebSocketDisconnect

from handrail.desk.refusals import Refused
from handrail.http.frames import receive_frame, until_closed
from handrail.http.guards import same_origin
from handrail.http.inbox.access import desk_of, from_our_page, signed_in
from handrail.http.inbox.actions import Action, carry_out
from handrail.http.inbox.panes import ConversationPane, QueuePane, Regions
from handrail.http.templates import render
from handrail.storage.log import Entry
from handrail.storage.tables import Staff

PROTOCOL = "handrail-inbox"
"""The page offers its CSRF token as a second subprotocol, which keeps it out of the address."""
SIGNED_OUT = 4401
OUT_OF_DATE = 4409
LOGIN_CHECK_SECONDS = 1.0
"""Another process may revoke a login, so even a quiet socket looks again this often."""
QUEUE_PAUSE_SECONDS = 0.2
"""On a busy desk, the changes that come within this time share one update."""


async def serve(socket: WebSocket) -> None:
    if not same_origin(socket) or PROTOCOL not in socket.scope.get("subprotocols", []):
        await socket.close(1008)
        return
    # A page cannot tell why a handshake failed, but it can read a close code.
    await socket.accept(PROTOCOL)
    await until_closed(LivePage(socket).run())


class LivePage:
    def __init__(self, socket: WebSocket) -> None:
        self.socket, self.desk = socket, desk_of(socket)
        self.conversation: str | None = socket.path_params.get("conversation")
        self.shown: Regions = {}

    async def run(self) -> None:
        staff = await self.staff()
        async with asyncio.TaskGroup() as loops:
            if self.conversation:
                row = await self.desk.handoffs.row(self.conversation)
                after = self.socket.query_params.get("after", "0")
                if not (row and re.fullmatch("[0-9]{1,18}", after) and int(after) <= row.seq):
                    raise await self.close(OUT_OF_DATE)
                pane = ConversationPane(self.desk, staff, row)
                loops.create_task(self.follow_log(pane, int(after)))
            loops.create_task(self.follow_queue(QueuePane(self.desk, staff, self.conversation)))
            loops.create_task(self.follow_login())
            loops.create_task(self.take_actions())

    async def staff(self) -> Staff:
        """Who is there. Asked before every action and update, so a revoked login gets neither."""
        login = await signed_in(self.socket)
        if login is None:
            raise await self.close(SIGNED_OUT)
        if not from_our_page(self.socket, self.socket.scope["subprotocols"][-1], login.csrf):
            raise await self.close(OUT_OF_DATE)
        return login.staff

    async def close(self, code: int) -> WebSocketDisconnect:
        await self.socket.close(code)
        return WebSocketDisconnect(code)

    async def follow_login(self) -> None:
        while True:
            await asyncio.sleep(LOGIN_CHECK_SECONDS)
            await self.staff()

    async def follow_queue(self, pane: QueuePane) -> None:
        async with aclosing(self.desk.handoffs.changes()) as changes:
            async for _ in changes:
                await pane.refresh()
                await self.update(pane.regions())
                await asyncio.sleep(QUEUE_PAUSE_SECONDS)

    async def follow_log(self, pane: ConversationPane, after: int) -> None:
        entries = await self.desk.conversations.entries(pane.row.id)
        await pane.take(entries[:after])
        await self.show(pane, entries[after:])
        async with aclosing(self.desk.conversations.watch(pane.row.id, pane.seq)) as batches:
            async for entries in batches:
                await self.show(pane, entries)

    async def show(self, pane: ConversationPane, entries: Sequence[Entry]) -> None:
        on_page = pane.seq
        lines = {line.entry.seq: pane.line(line) for line in await pane.take(entries)}
        await self.update(
            pane.regions(),
            seq=pane.seq,
            changed={seq: html for seq, html in lines.items() if seq <= on_page},
            added=[html for seq, html in lines.items() if seq > on_page],
        )

    async def update(self, regions: Regions, seq: int | None = None, **lines: object) -> None:
        regions = {name: html for name, html in regions.items() if self.shown.get(name) != html}
        self.shown |= regions
        if regions or any(lines.values()):
            await self.staff()
            content = render("inbox/update.html", regions=regions, **lines)
            await self.socket.send_json({"content": content, "seq": seq})

    async def take_actions(self) -> None:
        while True:
            client_id = refused = None
            try:
                action = await receive_frame(self.socket, Action)
                client_id, staff = action.client_id, await self.staff()
                await carry_out(self.desk, self.conversation, staff, action)
            except Refused as refusal:
                refused = str(refusal)
            await self.socket.send_json({"answers": client_id, "refused": refused})
