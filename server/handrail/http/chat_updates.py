"""Keeps a customer's page in step with their conversation, and with who is there to answer."""

import asyncio
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import aclosing
from typing import Any

from starlette.websockets import WebSocket

from handrail.desk import customer_view
from handrail.desk.conversations import greeting
from handrail.desk.desk import Desk
from handrail.desk.visitors import Caller
from handrail.dialogue.events import Event
from handrail.dialogue.fold import fold
from handrail.dialogue.forms import SUBMIT
from handrail.dialogue.view import View
from handrail.http.chat_regions import Surroundings, draw
from handrail.http.templates import render
from handrail.running.intake import FIELD_LIMIT
from handrail.storage.log import Entry
from handrail.storage.trust import WITHOUT_AGENT


class Updates:
    def __init__(self, socket: WebSocket, desk: Desk, caller: Caller) -> None:
        self._socket, self._desk = socket, desk
        self._store, self._conversation = caller.store, caller.conversation
        self.sent = 0
        self.started = False
        """Whether the conversation is stored. Until then its greeting is only shown."""
        self._standing = customer_view.standing(View())
        self._offers = customer_view.Offers()
        self._drawn: Mapping[str, str] = {}
        self._told: object = None
        self._sending = asyncio.Lock()

    async def catch_up(self, seen: int) -> None:
        """Send what the client lacks: all of it, if a restored backup has left it ahead."""
        signs = await self._desk.lobby.look(self._store)
        entries = await self._desk.conversations.entries(self._conversation)
        if not entries:
            first = greeting(self._store, self._conversation, signs.mode)
            await self._send(list(enumerate(first, 1)), fold(first))
            return
        self.sent = seen if seen <= entries[-1].seq else 0
        await self._pass_on(entries)

    def loops(self) -> list[Coroutine[Any, Any, None]]:
        return [self._follow_log(), self._follow_presence()]

    async def _follow_log(self) -> None:
        batches = self._desk.conversations.watch(self._conversation, self.sent)
        async with aclosing(batches):
            async for entries in batches:
                await self._pass_on(entries)
                del entries  # Or they would stay for as long as the chat is idle.

    async def _follow_presence(self) -> None:
        async with aclosing(self._desk.presence.changes(self._conversation)) as changes:
            async for _ in changes:
                await self._send()

    async def _pass_on(self, entries: Sequence[Entry]) -> None:
        view = await self._desk.conversations.view(self._conversation, entries[-1].seq)
        self.started = True
        await self._send([(entry.seq, entry.event) for entry in entries], view)

    async def _send(
        self, events: Sequence[tuple[int, Event]] = (), view: View | None = None
    ) -> None:
        async with self._sending:
            if view:
                self._standing = customer_view.standing(view)
                self._offers = self._offers.after(event for _, event in events)
            regions = await self._changed_regions(log_moved=view is not None)
            if not (view or regions):
                return
            shown = customer_view.shown((seq, event) for seq, event in events if seq > self.sent)
            whole = not self.sent or any(part.kind == "erased" for part in shown)
            self.sent = events[-1][0] if events else self.sent
            status = self._standing.status if self.started else "new"
            told, self._told = self._told, (self._standing.question, status)
            if not (shown or regions) and told == self._told:
                return
            content = render(
                "widget/update.html",
                shown=shown,
                whole=whole,
                regions=regions,
                standing=self._standing,
                hosts=self._store.settings.widget.link_hosts,
                field_limit=FIELD_LIMIT,
                submit_value=SUBMIT,
            )
            await self._socket.send_json(
                {
                    "content": content,
                    "seq": self.sent,
                    "question": self._standing.question,
                    "status": status,
                }
            )

    async def _changed_regions(self, *, log_moved: bool) -> dict[str, str]:
        desk, standing = self._desk, self._standing
        place = None
        if standing.status == "waiting":
            place = await desk.lobby.place(self._conversation, afresh=log_moved)
        signs = desk.lobby.signs[self._store.address]
        surroundings = Surroundings(
            status=standing.status,
            staff_name=standing.staff_name,
            agent_working=standing.agent_working,
            offers=self._offers,
            notice=signs.notice,
            agent_off=signs.mode in WITHOUT_AGENT,
            outlook=desk.waiting.outlook(self._store),
            place=place,
            staff_typing=desk.presence.is_typing(self._conversation, "staff"),
        )
        before, self._drawn = self._drawn, draw(surroundings)
        return {name: html for name, html in self._drawn.items() if html != before.get(name)}
