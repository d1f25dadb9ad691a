"""Look-ups and investigations that staff run beside a chat, whoever has it.

They change nothing and tell the customer nothing, so they need no claim and hold up no turn.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from handrail.desk.journal import Decision
from handrail.desk.masking import masked_boxes
from handrail.desk.parts import Core, Part
from handrail.desk.rates import Rate
from handrail.desk.refusals import Refused
from handrail.desk.runs import oversight_of
from handrail.desk.staff_calls import StaffCalls, acting_as
from handrail.desk.stores import Store
from handrail.dialogue.by_staff import acts, filling
from handrail.dialogue.by_staff.filling import Form
from handrail.dialogue.desk_events.copilot import CopilotAnswered, CopilotAsked
from handrail.dialogue.desk_events.runs import RunCancelled
from handrail.dialogue.events import CallFinished, CallStarted, Value
from handrail.dialogue.view import View
from handrail.running.agents.chats import messages_in
from handrail.running.calls import refuse_call, run_look_up
from handrail.service.tools import Result, Tool
from handrail.storage import returns
from handrail.storage.tables import Staff

log = logging.getLogger(__name__)
Opening = TypeVar("Opening", CallStarted, CopilotAsked)
STARTS_A_MINUTE = 30
CANCELLED = "It was cancelled."
ERASED = "This conversation's personal data has been erased."


class Research(Part):
    def __init__(self, core: Core, staff_calls: StaffCalls) -> None:
        super().__init__(core)
        self._calls, self._rate = staff_calls, Rate(60)
        self._running: dict[str, asyncio.Task[object]] = {}

    async def investigate(
        self, conversation: str, staff: Staff, name: str, typed: Mapping[str, str]
    ) -> Form | None:
        """Start it on what was typed and the chat holds. If that falls short, give its form."""
        store = await self.admit(conversation, staff)
        if (tool := filling.look_ups(store.service).get(name)) is None:
            raise Refused("The store has no such look-up for staff.")
        events = await self.core.conversations.events(conversation)
        boxes = filling.prefill(store.service, events) | masked_boxes(typed, store)
        form = filling.fill(store.service, tool, boxes, None, store.settings.currency)
        if any(box.error for box in form.boxes) or not form.meets(tool):
            for box in form.boxes:  # One that staff have yet to see is no mistake of theirs.
                box.error = box.error if box.name in typed else ""
            return form
        call = await self.start(store, conversation, staff, tool, form.values_for(tool))
        self.keep(call.key, self.carry_out(store, conversation, call))
        return None

    async def admit(self, conversation: str, staff: Staff) -> Store:
        store = await self._calls.store_of(conversation, staff)
        if (await self.core.journal.current(conversation)).row["erased"]:
            raise Refused(ERASED)
        if not await self._rate.all_allow(
            self.core.db, "research", str(staff.id), limit=STARTS_A_MINUTE
        ):
            raise Refused(f"You have started {STARTS_A_MINUTE} in a minute. Wait a little.")
        return store

    async def start(
        self,
        store: Store,
        conversation: str,
        staff: Staff,
        tool: Tool,
        values: Mapping[str, Value],
        part_of: str = "",
    ) -> CallStarted:
        beside = {"quiet": True, "beside": True, "part_of": part_of}
        acting = acting_as(staff, store).model_copy(update=beside)
        return await self.begin(conversation, lambda view: acts.start(view, acting, tool, values))

    async def begin(self, conversation: str, opening: Callable[[View], Opening]) -> Opening:
        tried: list[Opening] = []

        def decide(view: View) -> Decision:
            tried.append(opening(view))
            return Decision(tried[-1:])

        await self.core.journal.append(conversation, decide)
        return tried[-1]

    async def carry_out(
        self, store: Store, conversation: str, call: CallStarted
    ) -> tuple[CallFinished, Result]:
        async def chat() -> list[tuple[str, str]]:
            return messages_in(await self.core.conversations.events(conversation))

        oversight = oversight_of(self.core.journal, store, conversation, call.key)
        oversight = replace(oversight, chat=chat)
        finished = refuse_call(call, "It was stopped.")
        try:
            order = call.values.get("order_id")
            kept = await self.core.db.read(lambda s: returns.of_order(s, store.id, order))
            finished, result = await run_look_up(store.service, conversation, call, oversight, kept)
        finally:
            await self.end(conversation, finished)
        return finished, result

    async def end(self, conversation: str, event: CallFinished | CopilotAnswered) -> None:
        """What comes after a cancellation or an erasure is discarded."""
        await self.core.journal.append(
            conversation, lambda view: Decision([event]) if event.key in view.beside else None
        )

    async def cancel(self, conversation: str, staff: Staff, key: str) -> None:
        """Stop a run, whether it is the chat's own or beside it."""
        await self._calls.store_of(conversation, staff)
        view = await self.core.conversations.view(conversation)
        if view.open_call and view.open_call.started.key == key:
            await self._calls.cancel(conversation, staff)
            return
        if key not in view.beside:
            raise Refused("That has already ended.")
        log = await self.core.conversations.events(conversation)
        call = next((x for x in log if isinstance(x, CallStarted) and x.key == key), None)
        if call is None:
            await self.end(conversation, CopilotAnswered(key=key, problem=CANCELLED))
            if task := self._running.get(key):
                task.cancel()
            return
        cancelled = RunCancelled(staff=staff.id, name=staff.name, call=key)
        await self.core.journal.append(conversation, lambda view: Decision([cancelled]))
        if key not in self._running:  # Its process may have died.
            await self.end(conversation, refuse_call(call, CANCELLED))

    def keep(self, key: str, work: Coroutine[Any, Any, object]) -> None:
        def forget(task: asyncio.Task[object]) -> None:
            del self._running[key]
            if not task.cancelled() and (error := task.exception()):
                log.error("The call %s was not recorded", key, exc_info=error)

        self._running[key] = task = asyncio.create_task(work)
        task.add_done_callback(forget)

    async def idle(self) -> None:
        if tasks := list(self._running.values()):
            await asyncio.wait(tasks)

    async def close(self) -> None:
        for task in self._running.values():
            task.cancel()
        await self.idle()
