"""What the log keeps of a workflow's run."""

from datetime import datetime
from typing import Literal

from pydantic import JsonValue

from handrail.dialogue.event_parts import ByStaff, Part, Versioned
from handrail.service.receipts import Receipt
from handrail.service.workflows.briefs import Brief
from handrail.service.workflows.observers import NodeStatus

MODEL = "model"
"""What a call of the model is recorded as."""
RunOutcome = Literal["delivered", "failed", "deadline", "budget", "cancelled"]


class NodeCall(Part):
    """A call of a tool or a model."""

    name: str
    receipt: Receipt
    values: dict[str, JsonValue] = {}
    note: str = ""


class NodeRun(Part):
    node: str
    status: NodeStatus
    started: datetime
    milliseconds: float = 0
    error: str = ""
    calls: tuple[NodeCall, ...] = ()


class Run(Part):
    outcome: RunOutcome
    nodes: tuple[NodeRun, ...]
    brief: Brief | None = None

    @property
    def used_a_model(self) -> bool:
        return any(call.name == MODEL for node in self.nodes for call in node.calls)


class Progressed(Versioned):
    kind: Literal["progressed"] = "progressed"
    call: str
    run: NodeRun
    text: str = ""
    """The line for the customer, if there is one."""


class RunCancelled(ByStaff):
    kind: Literal["run-cancelled"] = "run-cancelled"
    call: str
