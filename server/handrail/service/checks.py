"""The checks on a service. Each problem comes with its place and a likely fix."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import get_args

from jinja2 import TemplateSyntaxError

from handrail.service.identity import CHECK_CODE, EMAIL, LEVELS, SEND_CODE
from handrail.service.intents import Intent
from handrail.service.lines import STOCK_LINES, names_in
from handrail.service.menu_checks import problems_in_menu
from handrail.service.problems import Problem, unknown
from handrail.service.services import CheckedService
from handrail.service.slots import BUILT_IN_PATTERNS, KINDS, Slot, can_be_remembered, kinds_of
from handrail.service.steps import (
    Choose,
    HandOff,
    HandoffReason,
    Repeat,
    Say,
    Step,
    Together,
    Try,
    Use,
    needs_left,
    walk,
)
from handrail.service.templates import ALLOWED, failing_comparisons
from handrail.service.tools import Tool, slots_in
from handrail.service.workflows.workflow import Workflow, WorkflowTool

Problems = Iterator[Problem]
RESERVED = ("none", "person")
_COUNTS = ("count", "days", "left", "made", "most")
"""The values of stock lines that are numbers."""


def problems_in(
    service: CheckedService, places: Mapping[tuple[str, str], str], declared_lines: Collection[str]
) -> Problems:
    if not service.intents:
        yield Problem("plugins", "no plugin offers an intent", "Name a service, such as orders.")
    for name, intent in service.intents.items():
        yield from _intent(service, intent, places["intent", name])
    for name, slot in service.slots.items():
        yield from _slot(service, slot, places["slot", name])
        yield from _named(places["slot", name], "tool", [slot.listed_by], service.tools)
        if slot.remember and not can_be_remembered(slot):
            fix = "Only a pattern, options, names or a form without secrets can be."
            yield Problem(places["slot", name], "it cannot be remembered", fix)
    for name, tool in service.tools.items():
        yield from _tool(service, tool, places["tool", name])
        yield from _identity(tool, places["tool", name])
    sayable = {
        *declared_lines,
        *(f"ask.{slot}" for slot in service.slots),
        *(f"handoff.{reason}" for reason in get_args(HandoffReason)),
    }
    for (noun, name), place in places.items():
        if noun == "line" and name not in sayable:
            yield unknown(place, "line", name, sayable)
        elif noun == "line":
            yield from _line(service, name, place)


def _blank(place: str, **texts: str) -> Problems:
    for field, text in texts.items():
        if not text.strip():
            yield Problem(place, f"blank {field}", "Write one.")


def _named(place: str, noun: str, names: Sequence[str | None], known: Collection[str]) -> Problems:
    for name in names:
        if name is not None and name not in known:
            yield unknown(place, noun, name, known)


def _identity(tool: Tool, place: str) -> Problems:
    yield from _named(place, "identity level", [tool.identity], LEVELS)
    if tool.identity != "anyone" and EMAIL not in tool.needs:
        yield Problem(place, "an identity level without an address", f"Add {EMAIL!r} to `needs`.")
    if tool.name in (SEND_CODE, CHECK_CODE):
        yield Problem(place, "the name is reserved", "Rename it.")


def _given(service: CheckedService) -> set[str]:
    totals = {step.total for step in service.steps if isinstance(step, Repeat) and step.total}
    return totals | {name for tool in service.tools.values() for name in tool.gives}


def _intent(service: CheckedService, intent: Intent, place: str) -> Problems:
    yield from _blank(place, name=intent.name, label=intent.label, description=intent.description)
    if intent.name in RESERVED:
        yield Problem(place, "the name is reserved", "Rename it.")
    if not intent.examples or not all(example.strip() for example in intent.examples):
        yield Problem(place, "no examples, or a blank one", "Give ten or more real messages.")
    if not intent.procedure:
        yield Problem(place, "no procedure", "Give it at least one step.")
    for step in walk(intent.procedure):
        yield from _step(service, step, place)
        if intent.aside and not _fits_an_aside(service, step):
            what = "an aside may not change anything or need a slot or an answer"
            yield Problem(place, what, "Make it an ordinary intent.")


def _fits_an_aside(service: CheckedService, step: Step) -> bool:
    if isinstance(step, Use) and (tool := service.tools.get(step.tool)):
        return not (tool.changes or needs_left(step, tool))
    asks = isinstance(step, Choose) and any(rule.needs for rule in step.rules)
    return not asks and isinstance(step, Use | Say | Choose)


def _step(service: CheckedService, step: Step, place: str) -> Problems:
    match step:
        case Use():
            yield from _named(place, "tool", [step.tool], service.tools)
            yield from _use(service, step, place)
        case Together():
            tools = [
                service.tools.get(s.tool) if isinstance(s, Use) else None for s in step.changes
            ]
            if not tools or not all(tool and tool.changes for tool in tools):
                yield Problem(place, "a Together step holds changes only", "Move the others out.")
        case Try():
            if not step.fixes:
                yield Problem(place, "a Try step has no fixes", "Give it at least one.")
        case Repeat():
            yield from _repeat(service, step, place)
        case Say():
            yield from _named(place, "line", [step.line], service.lines)
        case HandOff():
            yield from _named(place, "line", [step.note, step.say], service.lines)
            if not all(re.fullmatch("[a-z0-9-]{1,30}", tag) for tag in step.tags):
                yield Problem(place, "a tag will not do", "Use up to 30 of a-z, 0-9 and hyphens.")
        case Choose():
            yield from _named(place, "line", [step.otherwise or None], service.lines)
            for rule in step.rules:
                yield from _named(place, "slot", [*rule.needs, *rule.listens], service.slots)
            if step.otherwise is None and (step.policy or all(r.when for r in step.rules)):
                what = "a choose step may find no rule, and has nothing to say then"
                yield Problem(place, what, "Give it `otherwise`, or a last rule without `when`.")
        case _:
            yield Problem(place, f"{step!r} is not a step", "Use a step such as Use or Say.")


def _repeat(service: CheckedService, step: Repeat, place: str) -> Problems:
    yield from _named(place, "slot", [step.slot, step.total], service.slots)
    for name, kind in ((step.slot, "menu"), (step.total, "system")):
        if name and name in service.slots and kind not in kinds_of(service.slots[name]):
            yield Problem(
                place, f"a repeat step needs {name!r} to be a {kind} slot", "Make it one."
            )
    for inner in walk(step.after_each):
        if isinstance(inner, Use) and (tool := service.tools.get(inner.tool)) and tool.changes:
            what = f"the change {tool.name} is in a repeat step"
            yield Problem(place, what, "Move it to after the step.")


def _use(service: CheckedService, step: Use, place: str) -> Problems:
    named = [*step.values, *step.roles, *slots_in(step.needs or ())]
    yield from _named(place, "slot", named, service.slots)
    for name, value in step.values.items():
        if name in service.slots and (options := service.slots[name].options):
            yield from _named(place, "option", [value], [option.key for option in options])
    for name, role in step.roles.items():
        yield from _blank(f"{place}, slot {name!r}", role=role)
    tool = service.tools.get(step.tool)
    if tool and tool.staff_only:
        yield Problem(place, f"{tool.name} is for staff only", "Take it out of the procedure.")
    if tool and step.needs is not None and tool.claims not in (None, *step.needs, *step.values):
        what = f"the step leaves out {tool.claims!r}, which {tool.name} claims"
        yield Problem(place, what, "Add it to the step's `needs`.")


def _pattern(place: str, pattern: str | None) -> Problems:
    if pattern and pattern not in BUILT_IN_PATTERNS:
        try:
            re.compile(pattern)
        except re.error as error:
            yield Problem(place, f"the pattern is broken: {error}", "Mend the expression.")


def _slot(service: CheckedService, slot: Slot, place: str) -> Problems:
    yield from _blank(place, name=slot.name, label=slot.label)
    if len(kinds := kinds_of(slot)) != 1:
        what = f"it has the kinds {' and '.join(kinds)}" if kinds else "it has no kind"
        yield Problem(place, what, f"Give exactly one of: {', '.join(KINDS)}.")
    supplied = slot.name if slot.system else slot.records
    if supplied and supplied not in _given(service):
        yield Problem(place, f"nothing supplies {supplied!r}", "Add it to a tool's `gives`.")
    if slot.menu:
        yield from problems_in_menu(slot.menu, place)
        if not any(isinstance(s, Repeat) and s.slot == slot.name for s in service.steps):
            yield Problem(place, "no step fills it", "Add a Repeat step for it.")
    if slot.several and not slot.records:
        yield Problem(place, "only records can be several", "Remove `several`.")
    if "/" in slot.name:
        yield Problem(place, "its name holds a slash", "Rename it.")
    yield from _pattern(place, slot.pattern)
    if slot.date not in (None, "past", "future"):
        yield unknown(place, "lean", str(slot.date), ["past", "future"])
    for name in slot.names:
        yield from _blank(place, name=name)
    for field in slot.form:
        yield from _blank(f"{place}, field {field.name!r}", name=field.name, label=field.label)
        yield from _pattern(f"{place}, field {field.name!r}", field.pattern)
    keys = [option.key for option in slot.options]
    if len(set(keys)) < len(keys) or set(keys) & set(RESERVED):
        yield Problem(place, "an option's key is repeated or reserved", "Rename it.")
    for option in slot.options:
        yield from _blank(f"{place}, option {option.key!r}", key=option.key, label=option.label)


def _tool(service: CheckedService, tool: Tool, place: str) -> Problems:
    yield from _blank(place, name=tool.name, description=tool.description)
    yield from _named(place, "slot", slots_in(tool.needs), service.slots)
    yield from _named(place, "line", [tool.read_back, tool.instruction], service.lines)
    yield from _named(place, "need", [tool.claims], [n for n in tool.needs if isinstance(n, str)])
    if isinstance(tool, WorkflowTool):
        yield from _workflow(service, tool.workflow, place)
    if tool.changes and tool.skip_if_missing:
        yield Problem(place, "a change may not be skippable", "Remove `skip_if_missing`.")
    if tool.pays and not tool.changes:
        yield Problem(place, "it pays, which is a change", "Give it `changes=True`.")
    for field in ("read_back", "authorize", "claims") if tool.changes else ():
        if getattr(tool, field) is None:
            yield Problem(place, f"it changes something and has no `{field}`", "Give it one.")


def _workflow(service: CheckedService, workflow: Workflow, place: str) -> Problems:
    for node in workflow.nodes:
        at = f"{place}, node {node.name!r}"
        yield from _named(at, "tool", node.tools, service.tools)
        yield from _named(at, "line", [node.progress], service.lines)
        for tool in filter(None, map(service.tools.get, node.tools)):
            if tool.changes or tool.writes:
                fix = "Deliver its values, and let a step of the procedure read it back."
                yield Problem(at, f"{tool.name} changes something", fix)
            elif isinstance(tool, WorkflowTool):
                yield Problem(at, f"{tool.name} is a workflow", "Use its nodes here instead.")
        if line := service.lines.get(node.progress or ""):
            with suppress(TemplateSyntaxError):
                yield from _named(
                    at, "value", sorted(names_in(line)), [*service.facts, *workflow.needs]
                )


def _line(service: CheckedService, name: str, place: str) -> Problems:
    template = service.lines[name]
    yield from _blank(place, text=template)
    if name in STOCK_LINES or name.startswith(("handoff.", "ask.")):
        # These are said at any point, when no slot is sure to be filled.
        own = {n: 1 if n in _COUNTS else "text" for n in names_in(STOCK_LINES.get(name, ""))}
        yield from problems_in_template(template, place, {**own, **service.facts})
    else:
        known = {**service.facts, **dict.fromkeys(service.slots, "text")}
        yield from problems_in_template(template, place, known, _given(service))


def problems_in_template(
    template: str, place: str, known: Mapping[str, object], of_any_kind: Collection[str] = ()
) -> Problems:
    """`known` holds a sample of each value whose kind is known."""
    try:
        names = sorted(names_in(template))
    except TemplateSyntaxError as error:
        fix = f"Write values as {{{{ name }}}}. {ALLOWED}"
        yield Problem(place, f"the template is broken: {error.message}", fix)
        return
    if strangers := list(_named(place, "value", names, {*known, *of_any_kind})):
        yield from strangers
        return
    samples = [{**dict.fromkeys(of_any_kind, each), **known} for each in ("text", 1)]
    for why in failing_comparisons(template, samples):
        fix = "Compare text with text in quotes, and a number with a number."
        yield Problem(place, f"the template fails: {why}", fix)
