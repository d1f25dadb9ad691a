"""Has an agent write a brief from what specialists found, citing only receipts that exist."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field

from handrail.dialogue.desk_events.runs import MODEL, NodeCall, NodeRun
from handrail.running.agents.answers import as_json
from handrail.running.workflows.plans import BRIEF, QUESTION
from handrail.service.agents.agent import Agent
from handrail.service.tools import Tool
from handrail.service.workflows.briefs import Brief, Point
from handrail.service.workflows.nodes import Node, Work

WRITER = Agent(
    "coordinator",
    "Answer a staff member's question from the specialists' reports. Give the decision, a draft "
    "reply to the customer if one is called for, the actions for staff, and the evidence, in short "
    "points of one fact each. Cite the receipt that shows a point. Say what is unknown because a "
    "specialist failed.",
    allow=(),
)


@dataclass
class Composer:
    tools: Mapping[str, Tool]
    nodes: list[Node] = field(default_factory=list)
    runs: dict[str, NodeRun] = field(default_factory=dict)

    async def write(self, work: Work[Any]) -> dict[str, Brief]:
        reports = {
            node.name: {"failed": work.failed[node.name]}
            if node.name in work.failed
            else {name: getattr(work.state, name) for name in node.provides}
            for node in self.nodes
        }
        receipts = {
            call.receipt.id: {"by": by, "tool": call.name, "values": call.values, "note": call.note}
            for by, call in self._look_ups()
        }
        changes = {name: tool.description for name, tool in self.tools.items() if tool.changes}
        material = as_json({"reports": reports, "receipts": receipts, "tools_for_actions": changes})
        question = getattr(work.state, QUESTION)["text"]
        draft = await work.agents.talk_to(WRITER, material).ask(question, _form(receipts, changes))
        return {BRIEF: Brief.model_validate(draft.model_dump())}

    def brief(self, state: BaseModel) -> Brief:
        notes = [Point(text=x.note, receipt=x.receipt.id) for _, x in self._look_ups() if x.note]
        return getattr(state, BRIEF) or Brief(evidence=tuple(notes))

    def _look_ups(self) -> list[tuple[str, NodeCall]]:
        calls = [(run.node, call) for run in self.runs.values() for call in run.calls]
        return [(by, x) for by, x in calls if x.name != MODEL and x.receipt.status == "ok"]


def _form(receipts: Collection[str], tools: Collection[str]) -> type[BaseModel]:
    """The choices stay out of the schema, since the service compiles each new one, slowly."""

    def among(known: Collection[str]) -> AfterValidator:
        def check(name: str) -> str:
            if name and name not in known:
                raise ValueError(f"Use one of {list(known)}")
            return name

        return AfterValidator(check)

    class Line(BaseModel):
        text: str
        receipt: Annotated[str, among(receipts)] = ""

    class Action(Line):
        tool: Annotated[str, among(tools)] = ""

    class Evidence(BaseModel):
        text: str
        receipt: Annotated[str, Field(min_length=1), among(receipts)]

    class Draft(BaseModel):
        decision: list[Line] = Field(min_length=1)
        reply: str = ""
        actions: list[Action] = []
        evidence: list[Evidence] = []

    return Draft
