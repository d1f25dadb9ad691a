"""For an open question from staff: an agent plans, the engine runs the plan, the agent writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from pydantic import BaseModel, model_validator

from handrail.dialogue.desk_events.runs import NodeRun, Run
from handrail.running.agents.answers import as_json
from handrail.running.agents.exchange import TRIES
from handrail.running.reach import Reach
from handrail.running.workflows.composing import Composer
from handrail.running.workflows.engine import Engine, Oversight
from handrail.running.workflows.plans import (
    BRIEF,
    PLANNER,
    QUESTION,
    WRITER,
    Pick,
    Team,
    joint_state,
)
from handrail.running.workflows.results import result_of
from handrail.service.agents.agent import Agent
from handrail.service.agents.models import NoModel
from handrail.service.problems import DefinitionError
from handrail.service.services import CheckedService
from handrail.service.slots import Field, Slot
from handrail.service.tools import Result
from handrail.service.workflows.nodes import Deliver, Node, Work
from handrail.service.workflows.workflow import Workflow, WorkflowTool, as_tool

NAME = "ask-specialists"
THINKING = 60
"""Seconds for the plan, and as many again for the brief."""
PLANNING = (
    "Pick the specialists whose reports are needed to answer a staff member's question, and no "
    "others. They run at the same time. Put another in one's `after` only if it needs that result."
)


@dataclass(frozen=True, kw_only=True)
class Coordinator(WorkflowTool):
    """Its own workflow only makes the plan."""

    team: Team


class Planning(BaseModel):
    staff_question: dict[str, str]
    picks: list[Pick] = []


def with_coordinator(service: CheckedService) -> CheckedService:
    workflows = [
        tool.workflow
        for tool in service.tools.values()
        if isinstance(tool, WorkflowTool) and any(x.description for x in tool.workflow.nodes)
    ]
    if not workflows or isinstance(service.model, NoModel) or NAME in service.tools:
        return service
    team = Team(workflows)
    planner = Node(PLANNER, partial(_plan, team), provides=["picks"], routes=[Deliver("picks")])
    about = "Put a question to the store's specialists, and get a brief."
    planning = Workflow(
        NAME, about, state=Planning, nodes=[planner], needs=[QUESTION], deadline=THINKING
    )
    needs = list(dict.fromkeys([QUESTION, *(name for each in workflows for name in each.needs)]))
    own: dict[str, Any] = {"needs": needs, "gives": (), "staff_only": True, "team": team}
    tool = Coordinator(**vars(as_tool(planning)) | own)
    slot = Slot(QUESTION, "question", form=[Field("text", "Question")])
    return replace(
        service, tools={**service.tools, NAME: tool}, slots={**service.slots, QUESTION: slot}
    )


async def coordinate(
    tool: Coordinator, values: Mapping[str, Any], reach: Reach, oversight: Oversight
) -> tuple[Result, Run]:
    plan = await Engine(tool.workflow, values, reach, oversight).run()
    if plan.run.outcome != "delivered":
        return result_of(tool.workflow, plan), plan.run
    composer = Composer(reach.tools)

    async def progress(node: Node, run: NodeRun) -> None:
        composer.runs[run.node] = run
        if oversight.progress:
            await oversight.progress(node, run)

    workflow = _workflow(tool.team, plan.value, composer)
    given = {name: values[name] for name in workflow.needs}
    ending = await Engine(workflow, given, reach, replace(oversight, progress=progress)).run()
    nodes = (*plan.run.nodes, *ending.run.nodes)
    return result_of(workflow, ending), ending.run.model_copy(update={"nodes": nodes})


async def _plan(team: Team, work: Work[Planning]) -> dict[str, list[Pick]]:
    class Plan(BaseModel):
        picks: list[Pick]

        @model_validator(mode="after")
        def can_run(self) -> Self:
            try:
                _workflow(team, self.picks, Composer({}))
            except DefinitionError as error:
                raise ValueError("; ".join(each.what for each in error.problems)) from None
            return self

    agent, listed = Agent(PLANNER, PLANNING, allow=()), f"Specialists: {as_json(team.specialists)}"
    exchange = work.agents.talk_to(agent, context=listed)
    return {"picks": (await exchange.ask(work.state.staff_question["text"], Plan)).picks}


def _workflow(team: Team, picks: Sequence[Pick], composer: Composer) -> Workflow:
    members = team.chosen(picks)
    sources = {each.workflow.name: each.workflow for each in members.values()}.values()
    composer.nodes = [each.node for each in members.values()]
    writer = Node(
        WRITER, composer.write, after=list(members), provides=[BRIEF], routes=[Deliver(BRIEF)]
    )
    return Workflow(
        NAME,
        "The plan.",
        state=joint_state(members),
        nodes=[*composer.nodes, writer],
        needs=[QUESTION, *(name for each in sources for name in each.needs)],
        result=lambda brief: Result(note=" ".join(point.text for point in brief.decision)),
        brief=composer.brief,
        deadline=sum(each.deadline for each in sources) + THINKING,
        rounds=len(members) + 1,
        model_calls=sum(each.model_calls for each in sources) + TRIES,
        observers=[observer for each in sources for observer in each.observers],
    )
