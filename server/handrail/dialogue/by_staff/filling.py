"""A tool's form. What a look-up supplies, such as an amount, is never typed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from handrail.dialogue import events as e
from handrail.dialogue import patterns
from handrail.dialogue.by_staff.boxes import Box, boxes_for, value_of
from handrail.service.services import CheckedService
from handrail.service.slots import Slot
from handrail.service.tools import AnyOf, Need, Tool, slots_in
from handrail.service.workflows.workflow import WorkflowTool

MESSAGES_SEARCHED = 20


@dataclass
class Form:
    tool: Tool
    boxes: list[Box] = field(default_factory=list)
    values: dict[str, e.Value] = field(default_factory=dict)
    """Of the slots that are rightly filled."""

    def meets(self, tool: Tool) -> bool:
        return all(self.values.keys() & slots_in([need]) for need in tool.needs)

    def values_for(self, tool: Tool) -> dict[str, e.Value]:
        return {name: self.values[name] for name in slots_in(tool.needs) if name in self.values}


def runnable(service: CheckedService) -> dict[str, Tool]:
    """All but those that need what only a customer can give: a secret, token, photo or menu."""
    lists = {slot.listed_by for slot in service.slots.values()}

    def can_fill(tool: Tool) -> bool:
        slots = _slots(service, tool.needs)
        if tool.acts_as_user or tool.name in lists:
            return False
        if any(slot.menu or slot.photo or any(each.secret for each in slot.form) for slot in slots):
            return False
        return not _supplied(service, tool) or look_up_for(service, tool) is not None

    return {name: tool for name, tool in service.tools.items() if can_fill(tool)}


def look_ups(service: CheckedService) -> dict[str, Tool]:
    """Those that change nothing, and whose every need can be typed."""
    tools = [tool for tool in runnable(service).values() if not (tool.changes or tool.writes)]
    return {tool.name: tool for tool in tools if not _supplied(service, tool)}


def investigations(service: CheckedService) -> list[Tool]:
    """The workflows that write a brief."""
    tools = look_ups(service).values()
    return [tool for tool in tools if isinstance(tool, WorkflowTool) and tool.workflow.brief]


def look_up_for(service: CheckedService, tool: Tool) -> Tool | None:
    """The tool that supplies this one's records and system slots, if it has any."""
    wanted = _supplied(service, tool)
    for other in service.tools.values() if wanted else ():
        if wanted <= set(other.gives) and not (other.changes or _supplied(service, other)):
            return other
    return None


def fill(
    service: CheckedService,
    tool: Tool,
    typed: Mapping[str, str],
    found: e.CallFinished | None,
    currency: str,
) -> Form:
    """`found` is the result of the tool's look-up. Without it there are no records to pick."""
    look_up, form = look_up_for(service, tool), Form(tool)
    supplied, offered = (dict(found.values), dict(found.records)) if found else ({}, {})
    for need in dict.fromkeys([*(look_up.needs if look_up else ()), *tool.needs]):
        slots = [slot for slot in _slots(service, [need]) if not slot.system]
        for slot in slots:
            if slot.records and slot.records not in offered:
                continue
            records = offered.get(slot.records or "", ())
            boxes = boxes_for(slot, typed, records)
            form.boxes += boxes
            if isinstance(need, AnyOf) and _may_stay_empty(slot, slots, typed):
                continue
            if value := value_of(slot, boxes, currency, service.locale):
                form.values[slot.name] = value
                for record in (each for each in records if each.name == value.value):
                    supplied |= record.values
                    offered |= record.records
    form.values |= {name: value for name, value in supplied.items() if service.slots[name].system}
    return form


def prefill(service: CheckedService, log: Sequence[e.Event]) -> dict[str, str]:
    """The latest that the conversation has to offer for each box."""
    typed: dict[str, str] = {}
    messages = [event for event in log if isinstance(event, e.CustomerSaid)][-MESSAGES_SEARCHED:]
    # Any number would pass for an amount, and that one is for staff to decide.
    shaped = [s for s in service.slots.values() if s.pattern not in (None, "amount", "number")]
    for event in log:
        match event:
            case e.CustomerSaid() if event in messages:
                for slot in shaped:
                    for each in patterns.find(slot.pattern or "", event.text, service.locale):
                        typed[slot.name] = each.value
            case e.ValueSet():
                typed |= _as_typed({event.slot: event.value})
            case e.CallStarted() if event.staff and not event.staff.part_of:
                typed |= _as_typed(event.values, leaving_out=service.staff_slots)
    return typed


def _as_typed(values: Mapping[str, object], leaving_out: Iterable[str] = ()) -> dict[str, str]:
    typed: dict[str, str] = {}
    for name in values.keys() - leaving_out:
        if isinstance(value := values[name], dict):
            typed |= {f"{name}.{part}": str(text) for part, text in value.items()}
        else:
            typed[name] = str(value)
    return typed


def _may_stay_empty(slot: Slot, alternatives: Sequence[Slot], typed: Mapping[str, str]) -> bool:
    given = {name.partition(".")[0] for name, text in typed.items() if text.strip()}
    return slot.name not in given and any(other.name in given for other in alternatives)


def _slots(service: CheckedService, needs: Sequence[Need]) -> list[Slot]:
    return [service.slots[name] for name in slots_in(needs)]


def _supplied(service: CheckedService, tool: Tool) -> set[str]:
    return {s.records or s.name for s in _slots(service, tool.needs) if s.records or s.system}
