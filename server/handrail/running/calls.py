"""A tool call: parse the input, authorize, run under a deadline, parse the output, receipt."""

import asyncio
import itertools
import logging
import time
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from handrail.dialogue.desk_events.approvals import Acting
from handrail.dialogue.events import CallFinished, CallStarted
from handrail.dialogue.view import OpenCall
from handrail.running.agents.exchange import AgentsWithin
from handrail.running.agents.written import Written
from handrail.running.identity import Page, proof_for, refusal_of
from handrail.running.invoking import cause_of, invoke
from handrail.running.parsing import check_input, parse_result, reveal_secrets, sum_of
from handrail.running.reach import ChatSource, Reach
from handrail.running.workflows.coordinator import Coordinator, coordinate
from handrail.running.workflows.engine import Engine, Oversight
from handrail.running.workflows.results import result_of
from handrail.service.money import Money
from handrail.service.receipts import CallStatus, Receipt
from handrail.service.returns import Return, of_order
from handrail.service.services import CheckedService
from handrail.service.shop import BackEndError
from handrail.service.tools import Actor, Call, Result, Tool, Verdict
from handrail.service.workflows.workflow import WorkflowTool

log = logging.getLogger(__name__)
LateReceipt = Callable[[CallFinished], Awaitable[None]]
Review = Callable[[Call, Verdict], Awaitable[Verdict]]

# The event loop holds its tasks only weakly.
_overdue: set[asyncio.Task[None]] = set()


async def run_call(
    service: CheckedService,
    conversation: str,
    call: OpenCall,
    *,
    interrupted_since: datetime | None = None,
    on_late: LateReceipt | None = None,
    page: Page | None = None,
    oversight: Oversight | None = None,
    review: Review | None = None,
) -> CallFinished:
    """Carry out a call that has been committed. Whatever the tool does, a receipt comes back.

    `interrupted_since` is when the call was committed, given if it may already have run.
    `on_late` gets the true receipt of a change that ends after its deadline.
    `review` has the last word on a change that its tool does not deny.
    """
    attempt = _Attempt(service, conversation, call, page or Page(), oversight or Oversight())
    attempt.review = review
    return await attempt.see_through(interrupted_since, on_late)


async def run_look_up(
    service: CheckedService,
    conversation: str,
    started: CallStarted,
    oversight: Oversight | None = None,
    returns: tuple[Return, ...] = (),
) -> tuple[CallFinished, Result]:
    """A call with no yes, no proof and nothing of the customer's page."""
    call = OpenCall(started, consented=False, returns=returns)
    attempt = _Attempt(service, conversation, call, Page(), oversight or Oversight())
    finished = await attempt.see_through(None, None)
    return finished, attempt.result or Result(ok=False)


def reach_of(
    service: CheckedService,
    conversation: str,
    within: OpenCall,
    page: Page,
    chat: ChatSource | None = None,
    around: Reach | None = None,
) -> Reach:
    """For calls that are part of another. They have its identity, and never its yes."""
    numbers = itertools.count(1)

    async def call(tool: str, values: dict[str, Any]) -> tuple[Result, Receipt]:
        outer = within.started
        key, changes = f"{outer.key}.{next(numbers)}", service.tools[tool].changes
        started = CallStarted(
            step=outer.step, tool=tool, values=values, key=key, changes=changes, staff=outer.staff
        )
        inner = OpenCall(started, consented=False, verified=within.verified, returns=within.returns)
        attempt = _Attempt(service, conversation, inner, page, Oversight(chat=chat), reach)
        finished = await attempt.see_through(None, None)
        result = attempt.result or Result(ok=False, say=finished.say)
        return replace(result, note=finished.note), finished.receipt

    written, depth = (around.written, around.depth + 1) if around else (Written(), 0)
    by_staff = within.started.staff is not None
    reach = Reach(
        service, service.tools, call, page.hide_in, service.model, by_staff, chat, written, depth
    )
    return reach


def refuse_call(started: CallStarted, note: str, status: CallStatus = "failed") -> CallFinished:
    """The receipt of a call that never began."""
    receipt = _receipt(status, datetime.now(UTC), 0)
    return CallFinished(key=started.key, tool=started.tool, receipt=receipt, note=note)


class _Attempt:
    def __init__(
        self,
        service: CheckedService,
        conversation: str,
        call: OpenCall,
        page: Page,
        oversight: Oversight,
        around: Reach | None = None,
    ) -> None:
        self.service, self.open, self.started = service, call, call.started
        self.values = deepcopy(self.started.values)
        self.call = Call(
            self.values, self.started.key, conversation, staff=_actor(self.started.staff)
        )
        self.at, self.clock = datetime.now(UTC), time.perf_counter()
        self.page, self.oversight, self.begun = page, oversight, False
        self.result: Result | None = None
        self.review: Review | None = None
        self.reach = reach_of(service, conversation, call, page, oversight.chat, around)

    async def see_through(
        self, interrupted_since: datetime | None, on_late: LateReceipt | None
    ) -> CallFinished:
        try:
            return await self.run(interrupted_since, on_late)
        except (Exception, asyncio.CancelledError) as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise  # Any other cancellation came out of the tool.
            cause = self.page.hide_in(cause_of(error))
            # A traceback would repeat a secret that the error quotes.
            trace = not isinstance(error, BackEndError) and cause == cause_of(error)
            tool = self.started.tool
            log.error("Tool %s failed: %s", tool, cause, exc_info=trace, extra={"private": cause})
            may_have_changed = self.started.changes and (self.begun or interrupted_since)
            return self.finish("unknown" if may_have_changed else "failed", note=cause)

    async def run(
        self, interrupted_since: datetime | None, on_late: LateReceipt | None
    ) -> CallFinished:
        tool = self.service.tools[self.started.tool]
        changes = tool.changes and not self.started.probe
        if tool.staff_only and not self.started.staff:
            return self.finish("failed", note="Only staff may run it.")
        if changes and not self.open.consented:
            return self.finish("failed", note="The change had no yes to a read-back of it.")
        check_input(self.service, tool, self.call.values)
        committed = interrupted_since or self.at
        if refusal := refusal_of(tool, self.open, self.page, committed):
            if changes and interrupted_since:
                why = "its token is gone" if tool.acts_as_user else "is refused now"
                return self.finish("unknown", note=f"It was interrupted, and {why}.")
            how: CallStatus = "denied" if refusal.unverified else "failed"
            return self.finish(how, note=refusal.note, unverified=refusal.unverified)
        proof = proof_for(self.open, committed)
        self.call = replace(
            self.call,
            verified_email=proof.email if proof else None,
            context=dict(self.page.context),
            returns=of_order(self.open.returns, str(self.values.get("order_id"))),
            user_token=self.page.token if tool.acts_as_user else None,
        )
        if changes and interrupted_since:
            if found := await self.recover(tool):
                return found
            if self.at - interrupted_since >= tool.key_lasts:
                return self.finish("unknown", note="It was interrupted, and is unsafe to repeat.")
        if lost := reveal_secrets(self.service, self.values):
            if changes and interrupted_since:
                return self.finish("unknown", note="It was interrupted, and its secret is gone.")
            return self.finish("mendable", mend=lost, say="secret-expired")
        verdict = Verdict.allow()
        if tool.authorize:
            verdict = await asyncio.wait_for(invoke(tool.authorize, self.call), tool.timeout)
        if self.is_approved(verdict):
            verdict = replace(verdict, outcome="allow", note="", reasons=())
        if changes and self.review and verdict.outcome != "deny":
            verdict = await self.review(self.call, verdict)
        if changes and interrupted_since:
            return await self.repeat(tool, verdict, on_late)
        if verdict.outcome == "allow":
            return self.finish("ok") if self.started.probe else await self.execute(tool, on_late)
        status: CallStatus = "denied" if verdict.outcome == "deny" else "needs_approval"
        asked = {"reasons": self.reasons_of(verdict), "at_stake": sum_of(verdict.at_stake)}
        return self.finish(status, note=verdict.note, say=verdict.say, **asked)

    async def repeat(
        self, tool: Tool, verdict: Verdict, on_late: LateReceipt | None
    ) -> CallFinished:
        """The interrupted call may be the very reason that it is refused, or fails, now."""
        note = "It was interrupted, and is refused now."
        if verdict.outcome == "allow":
            finished = await self.execute(tool, on_late)
            if finished.receipt.status == "ok":
                return finished
            note = f"It was interrupted, and its repeat failed. {finished.note}".strip()
        return await self.recover(tool) or self.finish("unknown", note=note)

    def reasons_of(self, verdict: Verdict) -> tuple[str, ...]:
        if verdict.outcome != "needs_approval":
            return ()
        return tuple(map(self.page.hide_in, verdict.reasons or [verdict.note]))

    def is_approved(self, verdict: Verdict) -> bool:
        """Staff approved what they were shown. Another reason or amount needs them again."""
        shown = self.open.approved
        if shown is None or verdict.outcome != "needs_approval":
            return False
        covered = set(self.reasons_of(verdict)) <= set(shown.reasons)
        return covered and sum_of(verdict.at_stake) == shown.at_stake

    async def execute(self, tool: Tool, on_late: LateReceipt | None) -> CallFinished:
        if isinstance(tool, Coordinator):
            result, run = await coordinate(tool, self.values, self.reach, self.oversight)
            return self.conclude(tool, result, run=run)
        if isinstance(tool, WorkflowTool):
            ending = await Engine(tool.workflow, self.values, self.reach, self.oversight).run()
            return self.conclude(tool, result_of(tool.workflow, ending), run=ending.run)
        agents = AgentsWithin(replace(self.reach, fixed=self.started.values))
        self.call, self.begun = replace(self.call, agents=agents), True
        running = asyncio.ensure_future(invoke(tool.run, self.call))
        if not tool.changes:
            return self.conclude(tool, await asyncio.wait_for(running, tool.timeout))
        # Cancelling a change would not undo it, only lose its outcome.
        done, _ = await asyncio.wait([running], timeout=tool.timeout)
        if not done:
            watcher = asyncio.create_task(self.report_late(tool, running, on_late))
            _overdue.add(watcher)
            watcher.add_done_callback(_overdue.discard)
            raise TimeoutError
        error = running.exception()
        if isinstance(error, BackEndError) and not error.unsure:
            self.begun = False
        elif error:
            # If the outcome cannot be looked for either, the first error is the one to tell.
            with suppress(BackEndError, TimeoutError):
                if found := await self.recover(tool):
                    return found
        return self.conclude(tool, running.result())

    async def recover(self, tool: Tool) -> CallFinished | None:
        if tool.recover is None:
            return None
        result = await asyncio.wait_for(invoke(tool.recover, self.call), tool.timeout)
        return self.conclude(tool, result) if result else None

    async def report_late(
        self, tool: Tool, running: Awaitable[Result], on_late: LateReceipt | None
    ) -> None:
        try:
            finished = self.conclude(tool, await running)
            if on_late:
                await on_late(finished)
        except Exception:
            log.exception("Tool %s failed after its deadline", tool.name)

    def conclude(self, tool: Tool, result: Result, **more: object) -> CallFinished:
        fields = parse_result(self.service, tool, result)
        for_a_customer = not self.reach.depth and (tool.changes or not self.started.staff)
        if for_a_customer and self.reach.written.shows_in(fields | {"note": ""}):
            note = "Its result held a model's words, which only staff may read."
            return self.finish("unknown" if tool.changes else "failed", note=note, **more)
        fields |= more
        self.result = result
        return self.finish("ok" if result.ok else "mendable" if result.mend else "failed", **fields)

    def finish(self, status: CallStatus, **fields: object) -> CallFinished:
        receipt = _receipt(status, self.at, time.perf_counter() - self.clock)
        known = {"key": self.started.key, "tool": self.started.tool, "receipt": receipt}
        fields["note"] = self.page.hide_in(str(fields.get("note", "")))
        return CallFinished.model_validate(known | fields)


def _actor(acting: Acting | None) -> Actor | None:
    if acting is None:
        return None
    limit = Money(acting.limit.amount, acting.limit.currency)
    return Actor(name=acting.name, role=acting.role, limit=limit)


def _receipt(status: CallStatus, started: datetime, seconds: float) -> Receipt:
    milliseconds = round(seconds * 1000, 2)
    return Receipt(id=uuid.uuid4().hex, started=started, milliseconds=milliseconds, status=status)
