"""Joins a store's services into one, or reports all that is wrong with them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from handrail.service.checks import problems_in
from handrail.service.facts import plain_facts
from handrail.service.gates import Gates
from handrail.service.identity import CODE, EMAIL
from handrail.service.intents import Intent
from handrail.service.lines import STOCK_LINES
from handrail.service.problems import DefinitionError, Problem
from handrail.service.services import CheckedService, Service
from handrail.service.slots import Slot
from handrail.service.steps import Use, slot_for
from handrail.service.tools import Tool
from handrail.service.workflows.workflow import as_tool

T = TypeVar("T")
# Two plugins may declare these alike, so that each also works without the other.
_SHAREABLE = ("slot", "line", "fact")


def combine(
    services: Mapping[str, Service],
    *,
    store: str,
    locale: str = "en_US",
    gates: Gates | None = None,
    overrides: Mapping[str, str] | None = None,
    overrides_place: str = "lines",
) -> CheckedService:
    """`services` are by plugin name, and `overrides` are the store's own wording."""
    problems: list[Problem] = []
    places: dict[tuple[str, str], str] = {}

    def gather(noun: str, declared: Callable[[Service], Iterable[tuple[str, T]]]) -> dict[str, T]:
        found: dict[str, T] = {}
        for plugin, service in services.items():
            for name, thing in declared(service):
                place = f"plugin {plugin}, {noun} {name!r}"
                if name not in found:
                    found[name], places[noun, name] = thing, place
                elif not (noun in _SHAREABLE and found[name] == thing):
                    taken = f"the name is taken by {places[noun, name]}"
                    problems.append(Problem(place, taken, "Rename one, or use only one of them."))
        return found

    declared_lines = STOCK_LINES | gather("line", lambda service: service.lines.items())
    for name in overrides or {}:
        places["line", name] = f"{overrides_place}.{name}"
    facts = gather("fact", lambda service: service.facts.items())
    intents = gather("intent", lambda service: ((i.name, i) for i in service.intents))
    combined = CheckedService(
        intents=_with_parts_merged(intents),
        slots=gather("slot", lambda service: ((s.name, s) for s in service.slots)),
        tools=gather("tool", lambda service: ((t.name, t) for t in _tools(service))),
        lines={**declared_lines, **(overrides or {})},
        declared_lines=declared_lines,
        facts=plain_facts({"store": store, **facts}, locale),
        gates=gates or Gates(),
        locale=locale,
    )
    problems += problems_in(combined, places, declared_lines.keys())
    if problems:
        raise DefinitionError(problems)
    code = {CODE.name: CODE} if EMAIL in combined.slots else {}
    return replace(combined, slots={**combined.slots, **_slots_in_other_roles(combined), **code})


def _with_parts_merged(intents: Mapping[str, Intent]) -> dict[str, Intent]:
    merged = dict(intents)
    for part in intents.values():
        if part.part_of != part.name and (whole := merged.get(part.part_of)):
            examples = (*whole.examples, *merged.pop(part.name).examples)
            merged[whole.name] = replace(whole, examples=examples)
    return merged


def _tools(service: Service) -> list[Tool]:
    return [*service.tools, *map(as_tool, service.workflows)]


def _slots_in_other_roles(service: CheckedService) -> dict[str, Slot]:
    return {
        slot_for(step, name): replace(
            service.slots[name], name=slot_for(step, name), label=role, role="", keep=False
        )
        for step in service.steps
        if isinstance(step, Use)
        for name, role in step.roles.items()
    }
