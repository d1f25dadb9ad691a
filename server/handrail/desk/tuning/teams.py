"""Makes a workflow for staff of each `[teams.NAME]`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field, create_model

from handrail.desk.config.tools import SpecialistSettings, TeamSettings
from handrail.desk.tuning.intents import missing, problems_in_name
from handrail.running.workflows import coordinator
from handrail.service.agents.agent import Agent
from handrail.service.identity import CHECK_CODE, SEND_CODE
from handrail.service.problems import DefinitionError, Problem, unknown
from handrail.service.services import CheckedService
from handrail.service.tools import Result, slots_in
from handrail.service.workflows.briefs import Brief, Point
from handrail.service.workflows.nodes import Deliver, Node, Work
from handrail.service.workflows.workflow import Workflow, WorkflowTool, as_tool

SECONDS_EACH, REQUESTS_EACH = 60, 8


def with_teams(
    service: CheckedService, tables: Mapping[str, TeamSettings], problems: list[Problem]
) -> CheckedService:
    tools = dict(service.tools)
    taken = {*tools, coordinator.NAME, SEND_CODE, CHECK_CODE}
    for name, team in tables.items():
        place = f"teams.{name}"
        found = [
            *problems_in_name(place, name, name in taken),
            *missing(place, description=team.description, specialists=team.specialists),
        ]
        for member in team.specialists:
            found += _in_specialist(service, team, member, f"{place}.specialists.{member}")
        try:
            tools |= {} if found else {name: as_tool(_workflow(service, name, team))}
        except DefinitionError as error:
            found += [replace(each, place=f"{place}.specialists") for each in error.problems]
        problems += found
    return replace(service, tools=tools)


def unfit_for_a_team(service: CheckedService, name: str) -> str:
    """Why a specialist may not have this tool. Empty if it may."""
    tool = service.tool(name)
    if tool.changes or tool.writes:
        return "changes something"
    if isinstance(tool, WorkflowTool):
        return "is a workflow"
    if tool.acts_as_user:
        return "runs only for a signed-in customer"
    slots = [service.slots[slot] for slot in slots_in(tool.needs)]
    return "needs a value that a specialist cannot give" * any(
        slot.form or slot.menu or slot.system for slot in slots
    )


def _in_specialist(
    service: CheckedService, team: TeamSettings, name: str, place: str
) -> Iterator[Problem]:
    table, others = team.specialists[name], team.specialists.keys() - {name}
    yield from problems_in_name(place, name)
    yield from missing(place, instructions=table.instructions, tools=table.tools)
    for tool in table.tools:
        if tool not in service.tools:
            yield unknown(f"{place}.tools", "tool", tool, service.tools)
        elif why := unfit_for_a_team(service, tool):
            yield Problem(f"{place}.tools", f"{tool} {why}", "Give it only look-ups.")
    for other in table.after:
        if other not in others:
            yield unknown(f"{place}.after", "specialist", other, others)


def _workflow(service: CheckedService, name: str, team: TeamSettings) -> Workflow:
    # The coordinator joins the states of all teams, so each field carries its team's name.
    findings = {member: f"{name}/{member}" for member in team.specialists}
    report = f"{name}/"
    tools = [service.tools[tool] for each in team.specialists.values() for tool in each.tools]
    # Staff settle whose case it is, so that no model can choose another order or customer.
    needs = [
        need
        for need in dict.fromkeys(need for tool in tools for need in tool.needs)
        if isinstance(need, str) and service.slots[need].pattern
    ]
    finding = (str, Field("", description="What you found, in a few plain sentences."))
    fields: dict[str, Any] = dict.fromkeys([*findings.values(), report], finding)
    fields |= dict.fromkeys(needs, (str, ...))

    def found(state: object) -> list[str]:
        return [f"{who}: {text}" for who, key in findings.items() if (text := getattr(state, key))]

    def gather(work: Work[Any]) -> dict[str, str]:
        if not (reports := found(work.state)):
            raise ValueError("No specialist found anything")
        return {report: " ".join([*reports, *(f"{who} failed." for who in work.failed)])}

    nodes = [_node(member, table, findings[member]) for member, table in team.specialists.items()]
    last = Node(
        "the report", gather, after=[*findings], provides=[report], routes=[Deliver(report)]
    )
    return Workflow(
        name,
        team.description,
        state=create_model("Findings", **fields),
        nodes=[*nodes, last],
        needs=needs,
        result=lambda text: Result(note=text),
        brief=lambda state: Brief(decision=tuple(Point(text=text) for text in found(state))),
        staff_only=True,
        deadline=SECONDS_EACH * (1 + sum(bool(node.after) for node in nodes)),
        model_calls=REQUESTS_EACH * len(nodes),
    )


def _node(name: str, table: SpecialistSettings, finding: str) -> Node:
    return Node(
        name,
        Agent(name, table.instructions),
        description=table.description or " ".join(table.instructions.split())[:200],
        provides=[finding],
        after=table.after,
        tools=table.tools,
    )
