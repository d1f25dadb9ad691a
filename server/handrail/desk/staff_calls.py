"""Tools that staff run, and their approvals. Each call goes the same way as the agent's."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass

from handrail.desk import approvals
from handrail.desk.handoffs import STILL_RUNNING, check_access, check_owner
from handrail.desk.journal import Decision
from handrail.desk.masking import masked_boxes
from handrail.desk.parts import Core, Part
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.desk.workers import Workers
from handrail.dialogue.by_staff import acts, filling
from handrail.dialogue.by_staff.filling import Form
from handrail.dialogue.by_staff.wording import result_line
from handrail.dialogue.desk_events.approvals import Acting, Sum
from handrail.dialogue.desk_events.runs import RunCancelled
from handrail.dialogue.events import CallFinished, CallStarted, Event
from handrail.dialogue.view import Proposal, View
from handrail.service.tools import Tool
from handrail.service.workflows.workflow import WorkflowTool
from handrail.storage.tables import Staff

PATIENCE = 30
"""Seconds to wait for a receipt. A call that takes longer goes on, and shows in the transcript."""


@dataclass(frozen=True)
class Outcome:
    call: CallStarted
    result: CallFinished | None = None
    """None while it is still running."""
    line: str = ""


class StaffCalls(Part):
    def __init__(self, core: Core, workers: Workers) -> None:
        super().__init__(core)
        self._workers = workers

    async def awaiting(self, conversation: str, staff: Staff) -> list[approvals.Awaiting]:
        state = await self.core.journal.current(conversation)
        view, store = state.view, self.core.stores.get(state.store)
        if store is None or not staff.may_see(store.id) or view.status == "agent":
            return []
        return [approvals.describe(view, each, staff, store) for each in view.approvals]

    async def decide(self, conversation: str, staff: Staff, key: str, *, approved: bool) -> None:
        store = await self.store_of(conversation, staff)
        await self._commit(
            conversation, lambda view: approvals.decision(view, staff, store, key, approved)
        )

    async def store_of(self, conversation: str, staff: Staff) -> Store:
        store = self.core.stores.get(await check_access(self.core.journal, conversation, staff))
        if store is None:
            raise Refused("This server does not host that store, so it cannot run its tools.")
        return store

    async def form(
        self, conversation: str, staff: Staff, name: str, typed: Mapping[str, str] | None = None
    ) -> Form:
        """A tool's form, filled from the conversation unless something has been typed."""
        store = await self.store_of(conversation, staff)
        service, tool, currency = store.service, _tool(store, name), store.settings.currency
        log = await self.core.conversations.events(conversation)
        typed = filling.prefill(service, log) if typed is None else typed
        form = filling.fill(service, tool, typed, None, currency)
        if look_up := filling.look_up_for(service, tool):
            found = acts.last_result(log, look_up, form.values_for(look_up))
            form = filling.fill(service, tool, typed, found, currency)
        for box in form.boxes:
            box.error = ""
        return form

    async def submit(
        self,
        conversation: str,
        staff: Staff,
        name: str,
        typed: Mapping[str, str],
        seen: int,
        *,
        unclaimed: bool = False,
    ) -> Form | Proposal | Outcome:
        """Run the tool, or for a change read it back. A form comes back if it needs mending.

        `seen` is where the log stood when the form was drawn, so that it is not sent twice.
        With `unclaimed`, the conversation may be anyone's or ended, and stays so.
        """
        store = await self.store_of(conversation, staff)
        service, tool, currency = store.service, _tool(store, name), store.settings.currency
        acting, typed = acting_as(staff, store), masked_boxes(typed, store)

        def start(view: View, tool: Tool, acting: Acting) -> list[Event]:
            _check_free(view, staff, unclaimed)
            if view.staff_called_at > seen:
                raise Refused("A tool has run since this form was opened. Check the transcript.")
            return [acts.start(view, acting, tool, form.values_for(tool))]

        def propose(view: View) -> list[Event]:
            _check_free(view, staff, unclaimed)
            return [acts.propose(service, acting, tool, form.values_for(tool))]

        form = filling.fill(service, tool, typed, None, currency)
        if (look_up := filling.look_up_for(service, tool)) and form.meets(look_up):
            quiet = acting.model_copy(update={"quiet": True})
            found = await self._run(conversation, store, lambda view: start(view, look_up, quiet))
            if not found.result or found.result.receipt.status != "ok":
                return found
            form = filling.fill(service, tool, typed, found.result, currency)
            seen = (await self.core.conversations.view(conversation)).seq
        if any(box.error for box in form.boxes):
            return form
        if not form.meets(tool):
            raise Refused("The look-up did not give all that this tool needs.")
        if not tool.changes:
            return await self._run(conversation, store, lambda view: start(view, tool, acting))
        proposal = (await self._commit(conversation, propose)).proposal
        assert proposal
        return proposal

    async def confirm(
        self, conversation: str, staff: Staff, read_back: int, *, unclaimed: bool = False
    ) -> Outcome:
        store = await self.store_of(conversation, staff)

        def start(view: View) -> list[Event]:
            proposal = view.proposal
            if not (proposal and proposal.is_for(staff.id, read_back)):
                raise Refused("That read-back is used or out of date. Check the transcript.")
            _check_free(view, staff, unclaimed)
            tool = _tool(store, proposal.proposed.tool)
            return acts.confirm(view, acting_as(staff, store), tool, proposal)

        return await self._run(conversation, store, start)

    async def cancel(self, conversation: str, staff: Staff) -> None:
        """Stop the workflow that is running. It changes nothing, so that is always safe."""
        tools = (await self.store_of(conversation, staff)).service.tools

        def decide(view: View) -> Decision:
            call = view.open_call and view.open_call.started
            if not (call and isinstance(tools.get(call.tool), WorkflowTool)):
                raise Refused("No workflow is running in this conversation.")
            return Decision([RunCancelled(staff=staff.id, name=staff.name, call=call.key)])

        await self.core.journal.append(conversation, decide)

    async def _run(
        self, conversation: str, store: Store, start: Callable[[View], list[Event]]
    ) -> Outcome:
        view = await self._commit(conversation, start)
        assert view.open_call
        call, log = view.open_call.started, self.core.conversations.watch(conversation, view.seq)
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE), aclosing(log):
                async for entries in log:
                    for result in (entry.event for entry in entries):
                        if isinstance(result, CallFinished) and result.key == call.key:
                            return Outcome(call, result, result_line(store.service, call, result))
        return Outcome(call)

    async def _commit(self, conversation: str, events: Callable[[View], list[Event]]) -> View:
        async def commit() -> View:
            state = await self.core.journal.append(conversation, lambda v: Decision(events(v)))
            assert state
            if call := state.view.open_call:
                self._workers.run(conversation, call)
            return state.view

        # A caller that goes away must not leave a committed call to look like an interrupted one.
        return await asyncio.shield(commit())


def _tool(store: Store, name: str) -> Tool:
    if tool := filling.runnable(store.service).get(name):
        return tool
    raise Refused("The store has no such tool for staff.")


def acting_as(staff: Staff, store: Store) -> Acting:
    limit = Sum(amount=store.settings.staff.limit(staff.role), currency=store.settings.currency)
    return Acting(staff=staff.id, name=staff.name, role=staff.role, limit=limit)


def _check_free(view: View, staff: Staff, unclaimed: bool) -> None:
    if not unclaimed:
        check_owner(view, staff)
    if view.open_call or view.needs_turn:
        raise Refused(STILL_RUNNING)
