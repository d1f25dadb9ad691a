"""Applies `[tools.NAME]`."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from handrail.desk.config.tools import ToolSettings
from handrail.service.problems import Problem, unknown
from handrail.service.services import CheckedService
from handrail.service.steps import Repeat, Step, Use, walk
from handrail.service.tools import Tool
from handrail.service.workflows.workflow import WorkflowTool


def with_tools(
    service: CheckedService,
    tables: Mapping[str, ToolSettings],
    takes_tokens: bool,
    problems: list[Problem],
) -> CheckedService:
    tools = dict(service.tools)
    for name, table in tables.items():
        if (tool := tools.get(name)) is None:
            problems.append(unknown(f"tools.{name}", "tool", name, tools))
            continue
        problems += _in_confirm(service, tool, table.confirm)
        problems += _in_acting(tool, table.acts_as_user, takes_tokens)
        as_user = tool.acts_as_user or bool(table.acts_as_user)
        confirm = tool.confirm if table.confirm is None else table.confirm
        tools[name] = replace(tool, confirm=confirm, acts_as_user=as_user)
    return replace(service, tools=tools)


def without_those_off(service: CheckedService, off: Collection[str]) -> CheckedService:
    """They leave `tools`, so that no way of calling one has to remember to ask."""

    def is_off(tool: Tool) -> bool:
        nodes = tool.workflow.nodes if isinstance(tool, WorkflowTool) else ()
        return tool.name in off or any(name in off for node in nodes for name in node.tools)

    tools_off = {name: tool for name, tool in service.tools.items() if is_off(tool)}
    return replace(
        service,
        tools={name: tool for name, tool in service.tools.items() if name not in tools_off},
        tools_off=tools_off,
        slots={
            name: replace(slot, listed_by=None) if slot.listed_by in tools_off else slot
            for name, slot in service.slots.items()
        },
    )


def _in_confirm(service: CheckedService, tool: Tool, confirm: bool | None) -> Iterator[Problem]:
    place = f"tools.{tool.name}.confirm"
    if tool.changes and confirm is False:
        yield Problem(place, "a change cannot lose its read-back", "Take it out.")
    elif confirm and not tool.changes:
        unasked: list[Step] = []
        for intent in service.intents.values():
            unasked += intent.procedure if intent.aside else ()
        unasked += [step for step in service.steps if isinstance(step, Repeat)]
        if _uses(walk(unasked), tool):
            what = "it runs in an aside or a repeat step, which cannot wait for a yes"
            yield Problem(place, what, "Take it out.")
        elif not _uses(service.steps, tool):
            yield Problem(place, "no step runs it, so there is nobody to ask", "Take it out.")


def _uses(steps: Iterable[Step], tool: Tool) -> bool:
    return any(isinstance(step, Use) and step.tool == tool.name for step in steps)


def _in_acting(tool: Tool, as_user: bool | None, takes_tokens: bool) -> Iterator[Problem]:
    place = f"tools.{tool.name}.acts_as_user"
    if tool.acts_as_user and as_user is False:
        yield Problem(place, "the tool cannot work without the customer's token", "Take it out.")
    elif as_user and tool.staff_only:
        yield Problem(place, "only staff run it, and they have no token", "Take it out.")
    elif as_user and not takes_tokens:
        yield Problem(place, "no customer can sign in", "Set identity.secret_env first.")
