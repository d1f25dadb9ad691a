"""One run of one node: what it may reach, and the record of what it did."""

import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel

from handrail.dialogue.desk_events.runs import NodeCall, NodeRun
from handrail.service.receipts import Receipt
from handrail.service.tools import Result, Tool, slots_in
from handrail.service.workflows.nodes import Node
from handrail.service.workflows.observers import NodeStatus

MOST_CALLS = 100


@dataclass(frozen=True)
class Reach:
    """The world outside a run, with the caller's identity already bound."""

    tools: Mapping[str, Tool]
    call: Callable[[str, dict[str, Any]], Awaitable[tuple[Result, Receipt]]]
    hide: Callable[[str], str]
    """Takes the caller's secrets out of a text that will be logged."""


@dataclass(eq=False)
class NodeWork:
    node: Node
    state: BaseModel
    failed: Mapping[str, str]
    round: int
    _reach: Reach
    _calls: list[NodeCall] = field(default_factory=list)
    _started: datetime = field(default_factory=lambda: datetime.now(UTC))
    _clock: float = field(default_factory=time.perf_counter)
    _ended: bool = False

    async def call(self, tool: str, /, **values: Any) -> tuple[Result, Receipt]:
        if tool not in self.node.tools:
            raise PermissionError(f"{self.node.name} may call {list(self.node.tools)}, not {tool}")
        if self._ended or len(self._calls) >= MOST_CALLS:
            raise RuntimeError(f"{self.node.name} has ended, or made its {MOST_CALLS} calls")
        known = self.state.model_dump(
            mode="json", include=set(slots_in(self._reach.tools[tool].needs))
        )
        values = {name: value for name, value in known.items() if value is not None} | values
        result, receipt = await self._reach.call(tool, values)
        self._calls.append(NodeCall(name=tool, receipt=receipt, values=values, note=result.note))
        return result, receipt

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
