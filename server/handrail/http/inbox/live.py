"""An open inbox's socket: actions come in, and whatever changed on the page goes out."""

import asyncio
import re
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from markupsafe import Markup
from starlette.websockets import WebSocket, WebSocketDisconnect

from handrail.desk.refusals import Refused
from handrail.dialogue.desk_events.erasure import Erased
from handrail.http.access.identity import from_our_page, signed_in
from handrail.http.frames import receive_frame, until_closed
from handrail.http.inbox.actions import Action, carry_out
from handrail.http.inbox.panes import ConversationPane, QueuePane, Regions
from handrail.http.inbox.place import Place
from handrail.http.lookups import conversation_for, desk_of
from handrail.http.origins import same_origin
from handrail.http.templates import render
from handrail.storage.log import Entry
from handrail.storage.tables import Staff

PROTOCOL = "handrail-inbox"
"""The page offers its CSRF token as a second subprotocol, which keeps it out of the address."""
SIGNED_OUT = 4401
ACCESS_CHANGED = 4403
OUT_OF_DATE = 4409
LOGIN_CHECK_SECONDS = 1.0
"""Another process may revoke a login, so even a quiet socket looks again this often."""
QUEUE_PAUSE_SECONDS = 0.2
"""On a busy desk, the changes that come within this time share one update."""
PAUSE_PER_PAGE = 0.1
"""With more pages open it is longer, so that together they take no more from the chats."""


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
        self.place = Place.of(socket.path_params.get("conversation"), socket.query_params)
        self.shown: Regions = {}
        self.seated: Staff | None = None
        self.queue_changed = asyncio.Event()

    async def run(self) -> None:
        staff, pane = await self.staff(), None
        row = await conversation_for(self.socket, staff)
        after = self.socket.query_params.get("after", "0")
        if self.place.conversation:
            if not (row and re.fullmatch("[0-9]{1,18}", after) and int(after) <= row.seq):
                raise await self.close(OUT_OF_DATE)
            pane = ConversationPane(self.desk, staff, self.place, row)
        with self.desk.presence.seated(staff, self.place.conversation):
            self.seated = staff
            async with asyncio.TaskGroup() as loops:
                if pane:
                    loops.create_task(self.follow_log(pane, int(after)))
                    loops.create_task(self.follow_company(pane))
                loops.create_task(self.follow_queue(QueuePane(self.desk, staff, self.place), pane))
                loops.create_task(self.note_changes(self.desk.handoffs.changes()))
                loops.create_task(self.note_changes(self.desk.presence.changes("")))
                loops.create_task(self.follow_login())
                loops.create_task(self.follow_modes())
                loops.create_task(self.take_actions())

    async def staff(self) -> Staff:
        """Who is there. Asked before every action and update, so a revoked login gets neither."""
        login = await signed_in(self.socket)
        if login is None:
            raise await self.close(SIGNED_OUT)
        if not from_our_page(self.socket, self.socket.scope["subprotocols"][-1], login.csrf):
            raise await self.close(OUT_OF_DATE)
        if self.seated:
            self.desk.presence.update(login.staff)
            if (login.staff.role, login.staff.stores) != (self.seated.role, self.seated.stores):
                raise await self.close(ACCESS_CHANGED)
        return login.staff

    async def close(self, code: int) -> WebSocketDisconnect:
        await self.socket.close(code)
        return WebSocketDisconnect(code)

    async def follow_login(self) -> None:
        while True:
            await asyncio.sleep(LOGIN_CHECK_SECONDS)
            await self.staff()

    async def follow_modes(self) -> None:
        """Another process may set one, which nothing announces here."""
        known = None
        while True:
            if (modes := await self.desk.switch.modes()) != known:
                known = modes
                self.queue_changed.set()
            await asyncio.sleep(LOGIN_CHECK_SECONDS)

    async def note_changes(self, changes: AsyncGenerator[None, None]) -> None:
        async with aclosing(changes):
            async for _ in changes:
                self.queue_changed.set()

    async def follow_queue(self, queue: QueuePane, pane: ConversationPane | None) -> None:
        while await self.queue_changed.wait():
            self.queue_changed.clear()
            queue.staff = await self.staff()
            await self.update(await queue.regions() | (await pane.surroundings() if pane else {}))
            pause = max(QUEUE_PAUSE_SECONDS, PAUSE_PER_PAGE * self.desk.presence.pages_open)
            await asyncio.sleep(pause)

    async def follow_company(self, pane: ConversationPane) -> None:
        async with aclosing(self.desk.presence.changes(pane.row.id)) as changes:
            async for _ in changes:
                await self.update(pane.company())

    async def follow_log(self, pane: ConversationPane, after: int) -> None:
        entries = await self.desk.conversations.entries(pane.row.id)
        pane.take(entries[:after])
        await self.show(pane, entries[after:])
        async with aclosing(self.desk.conversations.watch(pane.row.id, pane.seq)) as batches:
            async for entries in batches:
                await self.show(pane, [entry for entry in entries if entry.seq > pane.seq])

    async def show(self, pane: ConversationPane, entries: Sequence[Entry]) -> None:
        on_page, redrawn = pane.seq, None
        if any(isinstance(entry.event, Erased) for entry in entries):
            # What the page has drawn so far is no longer in the log.
            pane.forget()
            everything = pane.take(await self.desk.conversations.entries(pane.row.id))
            entries, redrawn = (), Markup().join(map(pane.line, everything))
        lines = {line.entry.seq: pane.line(line) for line in pane.take(entries)}
        await self.update(
            await pane.regions(),
            seq=pane.seq,
            redrawn=redrawn,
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
                await carry_out(self.desk, self.place.conversation, staff, action)
                if action.action in ("away", "back"):
                    await self.staff()  # Tells everyone now, and not at the next check.
            except Refused as refusal:
                refused = str(refusal)
            await self.socket.send_json({"answers": client_id, "refused": refused})
