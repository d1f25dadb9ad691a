"""Does the agent's work: one task for each conversation that is owed a turn or a receipt."""

import asyncio
import logging
import time
from dataclasses import dataclass

from handrail.desk import metrics
from handrail.desk.calls import Calls, give_up_on
from handrail.desk.journal import Decision, Journal
from handrail.desk.memory.memories import Memories
from handrail.desk.refusals import NotSaved
from handrail.desk.state import State
from handrail.desk.stores import Store
from handrail.desk.versions.hosting import Unbuildable, Versions
from handrail.dialogue.agent import handoff_events
from handrail.dialogue.events import Event
from handrail.dialogue.view import OpenCall, View
from handrail.running.turns import take_turn
from handrail.service.steps import HandoffReason
from handrail.storage.database import Database, StorageError
from handrail.storage.trust import WITHOUT_AGENT, mode_of

log = logging.getLogger(__name__)
MOST_TAKEOVERS = 3
"""Work that outlives more processes than this may be what is killing them."""


@dataclass
class _Job:
    conversation: str
    woken: bool = True
    takeovers: int = 0
    """Above 0 when the sweeper has just taken over its lease."""
    call: OpenCall | None = None
    """The call that it is running, which no other process has a right to."""
    handed: OpenCall | None = None
    """A call that staff have just committed, which has not begun."""


class Workers:
    def __init__(
        self, db: Database, journal: Journal, calls: Calls, versions: Versions, memories: Memories
    ) -> None:
        self._db, self.memories = db, memories
        self._journal, self._calls, self._versions = journal, calls, versions
        self._jobs: dict[str, _Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._closing = False

    @property
    def busy_with(self) -> list[str]:
        return list(self._jobs)

    def wake(self, conversation: str, takeovers: int = 0) -> None:
        if job := self._jobs.get(conversation):
            job.woken = True
        elif not self._closing:
            job = self._jobs[conversation] = _Job(conversation, takeovers=takeovers)
            self._tasks.add(task := asyncio.create_task(self._work(job)))
            task.add_done_callback(self._tasks.discard)

    def run(self, conversation: str, call: OpenCall) -> None:
        """Carry out a call that this process has just committed, outside the agent's turn."""
        self.wake(conversation)
        if job := self._jobs.get(conversation):
            job.handed = call

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self, grace: float) -> None:
        """Work that takes longer than `grace` seconds more is left for the next process."""
        self._closing = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=grace)
        for task in self._tasks:
            task.cancel()
        await self.idle()

    async def _work(self, job: _Job) -> None:
        try:
            while job.woken:
                job.woken = False
                await self._step_or_hand_off(job)
        except Exception:
            # Its lease will run out, and a sweeper will try again.
            log.exception("Work on conversation %s is put off", job.conversation)
        finally:
            del self._jobs[job.conversation]

    async def _step_or_hand_off(self, job: _Job) -> None:
        load = self._journal.inherit if job.takeovers else self._journal.remembered
        state = await load(job.conversation)
        takeovers, job.takeovers = job.takeovers, 0
        if state is None or (store := self._versions.addressed.get(state.store)) is None:
            return
        if takeovers and state.view.open_call:
            job.call = state.view.open_call
        try:
            if takeovers > MOST_TAKEOVERS:
                await self._hand_off(job, store, f"It was interrupted {takeovers} times running.")
            else:
                by_staff = state.view.open_call and state.view.open_call.started.staff
                pinned = None if by_staff else state.view.pinned
                await self._step(job, await self._versions.for_chat(store.id, pinned), state)
        except (NotSaved, StorageError):
            raise
        except Unbuildable as error:
            await self._hand_off(job, store, str(error).partition("\n")[0])
        except (Exception, asyncio.CancelledError) as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise  # The desk is closing. Any other cancellation came out of a plugin.
            log.exception("The agent failed in conversation %s", job.conversation)
            await self._hand_off(job, store, repr(error))

    async def _step(self, job: _Job, store: Store, state: State) -> None:
        if call := job.call:
            await self._calls.carry_out(store, job.conversation, call, state.call_started)
            job.call = None
        elif call := job.handed:
            job.handed, job.woken = None, True
            await self._begin(job, store, call)
        elif state.needs_rescue:
            await self._hand_off(job, store, f"Event {state.damaged_at} cannot be read.")
        elif state.view.needs_turn:
            await self._take_turn(job, store, state.view)

    async def _take_turn(self, job: _Job, store: Store, base: View) -> None:
        began = time.perf_counter()
        memory = await self.memories.for_turn(store.id, base)
        off = await self._db.glance(lambda session: mode_of(session, store.id)) in WITHOUT_AGENT
        events = await take_turn(
            store.service, store.reader, base, store.today(), memory, store.search, staff_only=off
        )
        if not events:
            raise RuntimeError("The turn came to nothing")
        # If anything was added meanwhile, this answers a conversation that has moved on.
        state = await self._journal.append_at(job.conversation, base.seq, Decision(events))
        if state is None:
            job.woken = True
            return
        metrics.TURNS.labels(store.id).observe(time.perf_counter() - began)
        if state.view.needs_turn:
            raise RuntimeError("The turn left its messages unanswered")
        if call := state.view.open_call:
            await self._begin(job, store, call)

    async def _begin(self, job: _Job, store: Store, call: OpenCall) -> None:
        job.call = call
        await self._calls.carry_out(store, job.conversation, call, None)
        job.call = None

    async def _hand_off(self, job: _Job, store: Store, note: str) -> None:
        call, job.call = job.call, None

        def decide(view: View) -> Decision:
            events: list[Event] = []
            reason: HandoffReason = "tool_failed"
            if call and view.open_call == call:
                events.append(give_up_on(call.started, note))
                reason = "outcome_unknown" if call.started.changes else reason
            if view.status == "agent":
                events += handoff_events(store.service, reason, note)
            return Decision(events)

        await self._journal.append(job.conversation, decide)
