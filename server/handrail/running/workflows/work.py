"""One run of one node: what it may reach, and the record of what it did."""

import asyncio
import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, TypeVar

from pydantic import BaseModel

from handrail.dialogue.desk_events.runs import MODEL, NodeCall, NodeRun
from handrail.running.agents.exchange import AgentsWithin
from handrail.running.agents.toolbox import Offer
from handrail.running.reach import Reach
from handrail.running.workflows.query import TABLES, run_query
from handrail.service.agents.agent import Agent, Material
from handrail.service.agents.models import ModelError, Prompt, Reply
from handrail.service.receipts import CallStatus, Receipt
from handrail.service.tools import Result, slots_in
from handrail.service.workflows.nodes import Node
from handrail.service.workflows.observers import NodeStatus

T = TypeVar("T")
MOST_CALLS = 100


@dataclass
class Allowance:
    """The calls of a model that a run's nodes have between them."""

    most: int
    used: int = 0


@dataclass(eq=False)
class NodeWork:
    node: Node
    state: BaseModel
    failed: Mapping[str, str]
    round: int
    _reach: Reach
    _allowance: Allowance
    _calls: list[NodeCall] = field(default_factory=list)
    _started: datetime = field(default_factory=lambda: datetime.now(UTC))
    _clock: float = field(default_factory=time.perf_counter)
    _ended: bool = False

    async def call(self, tool: str, /, **values: Any) -> tuple[Result, Receipt]:
        if tool not in self.node.tools:
            raise PermissionError(f"{self.node.name} may call {list(self.node.tools)}, not {tool}")
        self._check_open()
        needs = slots_in(self._reach.tools[tool].needs)
        values = {name: value for name, value in self._known().items() if name in needs} | values
        result, receipt = await self._reach.call(tool, values)
        self._calls.append(NodeCall(name=tool, receipt=receipt, values=values, note=result.note))
        return result, receipt

    @property
    def agents(self) -> AgentsWithin:
        tools = {name: self._reach.tools[name] for name in self.node.tools}
        fixed = {name: value for name, value in self._known().items() if value != ""}
        reach = replace(self._reach, tools=tools, call=self._call, model=self, fixed=fixed)
        about = f"Run one SELECT on your SQLite database. To see its tables: {TABLES}"
        query = Offer("query", about, {"sql": {}}, ["sql"], self._query_for_an_agent)
        return AgentsWithin(reach, [query] if self.node.database else [])

    async def query(self, sql: str, *values: object) -> tuple[Result, Receipt]:
        if self.node.database is None:
            raise PermissionError(f"{self.node.name} has no database")
        self._check_open()
        began = datetime.now(UTC)
        result = await asyncio.to_thread(run_query, self.node.database, sql, values)
        status: CallStatus = "ok" if result.ok else "failed"
        return result, self._note("query", began, status, result.note, sql=self._reach.hide(sql))

    async def _query_for_an_agent(self, values: dict[str, str]) -> object:
        result, receipt = await self.query(values["sql"])
        return {"receipt": receipt.id, "note": result.note, "rows": result.data}

    async def ask(self, question: str, shape: type[T], *material: Material) -> tuple[T, Receipt]:
        before = len(self._calls)
        agent = Agent("node", self.node.description, allow=())
        value = await self.agents.talk_to(agent, *material).ask(question, shape)
        return value, [each.receipt for each in self._calls[before:] if each.name == MODEL][-1]

    async def reply(self, prompt: Prompt) -> Reply:
        """The store's model, counted and with a receipt for each call."""
        self._check_open()
        if self._allowance.used >= self._allowance.most:
            raise ModelError(f"The run used up its {self._allowance.most} calls of a model.")
        self._allowance.used += 1
        began = datetime.now(UTC)
        try:
            reply = await self._reach.model.reply(prompt)
        except ModelError as error:
            self._note(MODEL, began, "failed", str(error))
            raise
        spent = f"{reply.tokens:,} tokens, ${reply.cost:.4f}"
        self._note(MODEL, began, "failed" if reply.fault else "ok", reply.fault or spent)
        return reply

    async def _call(self, tool: str, values: dict[str, Any]) -> tuple[Result, Receipt]:
        return await self.call(tool, **values)

    def _known(self) -> dict[str, Any]:
        needs = [name for x in self.node.tools for name in slots_in(self._reach.tools[x].needs)]
        known = self.state.model_dump(mode="json", include=set(needs))
        return {name: value for name, value in known.items() if value is not None}

    def _check_open(self) -> None:
        if self._ended or len(self._calls) >= MOST_CALLS:
            raise RuntimeError(f"{self.node.name} has ended, or made its {MOST_CALLS} calls")

    def _note(
        self, name: str, began: datetime, status: CallStatus, note: str, **values: Any
    ) -> Receipt:
        took = round((datetime.now(UTC) - began).total_seconds() * 1000, 2)
        receipt = Receipt(id=uuid.uuid4().hex, started=began, milliseconds=took, status=status)
        self._calls.append(NodeCall(name=name, receipt=receipt, values=values, note=note))
        return receipt

    def record(self, status: NodeStatus, error: str = "") -> NodeRun:
        self._ended = status != "running"
        return NodeRun(
            node=self.node.name,
            status=status,
            started=self._started,
            milliseconds=round((time.perf_counter() - self._clock) * 1000, 2) if self._ended else 0,
            error=self._reach.hide(error),
            calls=tuple(self._calls),
        )
