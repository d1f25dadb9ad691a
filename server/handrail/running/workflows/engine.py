"""Starts each node as soon as it can start, until one delivers or the run must stop."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from handrail.dialogue.desk_events.runs import NodeRun, Run, RunOutcome
from handrail.running.invoking import cause_of
from handrail.running.reach import ChatSource, Reach
from handrail.running.workflows.specialists import run_node
from handrail.running.workflows.watching import Watchers
from handrail.running.workflows.work import Allowance, NodeWork
from handrail.service.workflows.briefs import Brief
from handrail.service.workflows.nodes import Deliver, Node, Update
from handrail.service.workflows.observers import NodeStatus, Observer
from handrail.service.workflows.workflow import Workflow, graph_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Oversight:
    """How whoever started a run follows it, and stops it."""

    progress: Callable[[Node, NodeRun], Awaitable[None]] | None = None
    cancelled: Callable[[], Awaitable[object]] | None = None
    """Returns when the run is to be cancelled."""
    observers: Sequence[Observer] = ()
    chat: ChatSource | None = None
    """The conversation so far, for an agent that is to read it."""


@dataclass(frozen=True)
class Ending:
    run: Run
    field: str = ""
    value: Any = None


class Engine:
    def __init__(
        self, workflow: Workflow, values: Mapping[str, Any], reach: Reach, oversight: Oversight
    ) -> None:
        self._workflow, self._graph, self._reach = workflow, graph_of(workflow), reach
        self._oversight = oversight
        self._watchers = Watchers(workflow.name, [*workflow.observers, *oversight.observers])
        self._state: BaseModel = workflow.state.model_validate(values)
        self._provided = set(values)
        self._due = dict.fromkeys(self._graph.start, 1)
        """The nodes that are to run, each with its earliest round."""
        self._running: dict[asyncio.Future[Any], NodeWork] = {}
        self._rounds: dict[str, int] = {}
        self._taken: Counter[tuple[str, int]] = Counter()
        self._failed: dict[str, str] = {}
        self._records: list[NodeRun] = []
        self._outcome: RunOutcome | None = None
        self._delivered = ""
        self._allowance = Allowance(workflow.model_calls)

    async def run(self) -> Ending:
        stops: dict[asyncio.Future[Any], RunOutcome] = {
            asyncio.create_task(asyncio.sleep(self._workflow.deadline)): "deadline"
        }
        if cancelled := self._oversight.cancelled:
            stops[asyncio.ensure_future(cancelled())] = "cancelled"
        try:
            while await self._start_what_can():
                done, _ = await asyncio.wait(
                    [*self._running, *stops], return_when="FIRST_COMPLETED"
                )
                for task in [each for each in self._running if each in done]:
                    if not self._outcome:
                        await self._take(task)
                self._outcome = self._outcome or next((stops[x] for x in stops if x in done), None)
        finally:
            for task in (*self._running, *stops):
                task.cancel()
                task.add_done_callback(lambda late: late.cancelled() or late.exception())
        for work in self._running.values():
            await self._report(work, "stopped")
        await self._watchers.close()
        run = Run(
            outcome=self._outcome or "failed", nodes=tuple(self._records), brief=self._brief()
        )
        return Ending(run, self._delivered, getattr(self._state, self._delivered, None))

    async def _start_what_can(self) -> bool:
        """Whether there is still something to wait for."""
        while not self._outcome and (node := self._next_ready()):
            waited = [self._rounds.get(name, 0) + 1 for name in self._graph.awaited_by(node)]
            round = self._rounds[node.name] = max([self._due.pop(node.name), *waited])
            if round > self._workflow.rounds:
                self._outcome = "budget"
                break
            state = self._state.model_copy(deep=True)
            work = NodeWork(node, state, dict(self._failed), round, self._reach, self._allowance)
            if lacking := [name for name in node.requires if name not in self._provided]:
                await self._fail(work, "skipped", f"It lacks {', '.join(lacking)}.")
            else:
                await self._report(work, "running")
                self._running[asyncio.ensure_future(run_node(work))] = work
        return bool(self._running) and not self._outcome

    def _next_ready(self) -> Node | None:
        running = {work.node.name for work in self._running.values()}
        for name in self._due:
            node, may_yet_run = (
                self._graph.nodes[name],
                self._graph.reach([*self._due, *running], name),
            )
            if name not in running and not self._graph.awaited_by(node) & may_yet_run:
                return node
        return None

    async def _take(self, task: asyncio.Future[Any]) -> None:
        work = self._running.pop(task)
        try:
            update = task.result()
            state = self._updated(work.node, update)
            routes = self._routes(work.node, state, on_error=False)
        except (Exception, asyncio.CancelledError) as error:
            log.error("Node %s of %s failed", work.node.name, self._workflow.name, exc_info=error)
            await self._fail(work, "failed", cause_of(error))
        else:
            self._state, self._provided = state, self._provided | set(update)
            self._failed.pop(work.node.name, None)
            await self._report(work, "done", content=update)
            self._follow(work, routes)

    def _updated(self, node: Node, update: Update) -> BaseModel:
        if not isinstance(update, Mapping):
            raise TypeError(f"it must return a mapping of fields, and returned {update!r:.60}")
        if strays := sorted(set(update) - set(node.provides)):
            raise ValueError(f"it gave {strays}, which `provides` does not list")
        return self._workflow.state.model_validate({**dict(self._state), **update})

    async def _fail(self, work: NodeWork, status: NodeStatus, why: str) -> None:
        self._failed[work.node.name] = why
        await self._report(work, status, why, {"error": why})
        self._follow(work, self._routes(work.node, self._state, on_error=True))

    def _routes(self, node: Node, state: BaseModel, *, on_error: bool) -> list[int]:
        """The first route whose condition holds, or else every route that has none."""
        usable = [
            (at, route)
            for at, route in enumerate(node.routes)
            if route.on_error == on_error
            and (isinstance(route, Deliver) or self._taken[node.name, at] != route.most)
        ]
        chosen = next(([at] for at, route in usable if route.when and route.when(state)), None)
        return chosen or [at for at, route in usable if not route.when]

    def _follow(self, work: NodeWork, routes: Sequence[int]) -> None:
        for at in routes:
            if not isinstance(route := work.node.routes[at], Deliver):
                self._taken[work.node.name, at] += 1
                self._due[route.to] = max(self._due.get(route.to, 0), work.round + 1)
            elif route.field in self._provided and not self._outcome:
                self._outcome, self._delivered = "delivered", route.field

    async def _report(
        self, work: NodeWork, status: NodeStatus, error: str = "", content: Update | None = None
    ) -> None:
        record = work.record(status, error)
        if status != "running":
            self._records.append(record)
        self._watchers.tell(record, content or {})
        if progress := self._oversight.progress:
            await progress(work.node, record)

    def _brief(self) -> Brief | None:
        try:
            return self._workflow.brief(self._state) if self._workflow.brief else None
        except Exception:
            log.exception("The brief of %s failed", self._workflow.name)
            return None
