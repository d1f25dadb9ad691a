"""The tools that one agent is offered, and what it is told of each call."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from handrail.dialogue import patterns
from handrail.dialogue.desk_events.runs import NodeCall
from handrail.running.agents.answers import as_json
from handrail.running.reach import Reach
from handrail.service.agents.agent import Agent, may_call
from handrail.service.facts import plain_facts
from handrail.service.slots import Slot
from handrail.service.tools import Record, Result, Tool, slots_in
from handrail.service.workflows.workflow import WorkflowTool

LONGEST_VALUE = 4000
LONGEST_RESULT = 20_000


@dataclass(frozen=True)
class Offer:
    name: str
    description: str
    boxes: Mapping[str, Mapping[str, Any]]
    """The JSON schema of each value. All are text."""
    required: list[str]
    run: Callable[[dict[str, str]], Awaitable[object]]

    @property
    def spec(self) -> dict[str, Any]:
        boxes = {name: {"type": "string", **box} for name, box in self.boxes.items()}
        schema = {"type": "object", "properties": boxes, "required": self.required}
        return {"name": self.name, "description": self.description, "input_schema": schema}


class Toolbox:
    def __init__(self, agent: Agent, reach: Reach, extras: list[Offer]) -> None:
        self._reach = reach
        self.calls: list[NodeCall] = []
        self.results: dict[str, Result] = {}
        own = [self._offer(tool) for tool in reach.tools.values() if self._is_open(agent, tool)]
        self.offers = {offer.name: offer for offer in [*own, *extras]}

    async def answer(self, name: str, values: Mapping[str, Any]) -> str:
        if not (offer := self.offers.get(name)):
            return as_json({"error": "That tool is not allowed."})
        values = {box: value for box, value in values.items() if value is not None}
        if not set(offer.required) <= set(values) <= set(offer.boxes):
            return as_json({"error": f"It takes {list(offer.boxes)}, and needs {offer.required}."})
        if not all(isinstance(x, str) and len(x) <= LONGEST_VALUE for x in values.values()):
            return as_json({"error": f"Give each value as text, up to {LONGEST_VALUE} characters."})
        text = self._reach.hide(as_json(await offer.run(values)))
        if len(text) > LONGEST_RESULT:
            return as_json({"cut_short": text[:LONGEST_RESULT]})
        return text

    def _is_open(self, agent: Agent, tool: Tool) -> bool:
        if tool.changes or tool.writes or isinstance(tool, WorkflowTool):
            return False
        if not may_call(agent, tool.name):
            return False
        if tool.acts_as_user if self._reach.by_staff else tool.staff_only:
            return False
        return not any(slot.form or slot.menu or slot.system for slot in self._to_choose(tool))

    def _to_choose(self, tool: Tool) -> list[Slot]:
        fixed = self._reach.fixed.keys()
        unmet = [need for need in tool.needs if not fixed & slots_in([need])]
        return [self._reach.service.slots[name] for name in slots_in(unmet)]

    def _offer(self, tool: Tool) -> Offer:
        boxes = {slot.name: _box(slot) for slot in self._to_choose(tool)}
        required = [name for name in boxes if name in tool.needs]
        return Offer(tool.name, tool.description, boxes, required, partial(self._call, tool))

    async def _call(self, tool: Tool, chosen: dict[str, str]) -> object:
        service, fixed = self._reach.service, self._reach.fixed
        values = {name: fixed[name] for name in slots_in(tool.needs) if name in fixed} | chosen
        # A tool counts on a value having its slot's shape, whoever gave it.
        for name, text in chosen.items():
            if pattern := (slot := service.slots[name]).pattern:
                if len(found := patterns.find(pattern, text, service.locale)) != 1:
                    return {"error": f"The {slot.label} {slot.hint or 'does not look right'}."}
                values[name] = found[0].value
        result, receipt = await self._reach.call(tool.name, values)
        self.calls.append(
            NodeCall(name=tool.name, receipt=receipt, values=values, note=result.note)
        )
        self.results[receipt.id] = result
        return {"receipt": receipt.id, "status": receipt.status} | shown(result, service.locale)


def shown(found: Result | Record, locale: str) -> dict[str, Any]:
    """What a model is told of a result."""
    parts: dict[str, Any] = plain_facts({**found.values, **found.facts}, locale)
    for name, records in found.records.items():
        parts[name] = [{"name": each.name} | shown(each, locale) for each in records]
    if isinstance(found, Record):
        return parts
    card = "\n".join(each.as_text() for each in (found.card, *found.cards) if each) or None
    whole = {"found": parts, "note": found.note, "card": card, "data": found.data}
    return {name: part for name, part in whole.items() if part}


def _box(slot: Slot) -> dict[str, Any]:
    date = "as year-month-day" if slot.date else ""
    described = {"description": " ".join(filter(None, ["The", slot.label, slot.hint, date]))}
    return described | ({"enum": [each.key for each in slot.options]} if slot.options else {})
