"""A service as a plugin declares it, and as a store runs it once checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from zlib import crc32

from handrail.service.agents.models import Model, NoModel
from handrail.service.conduct import Conduct
from handrail.service.gates import Gates
from handrail.service.intents import Intent
from handrail.service.slots import Slot
from handrail.service.steps import Choose, Repeat, Step, Use, outline, walk
from handrail.service.tools import Fact, Tool, slots_in
from handrail.service.workflows.workflow import Workflow


@dataclass(frozen=True, kw_only=True)
class Service:
    intents: Sequence[Intent] = ()
    slots: Sequence[Slot] = ()
    tools: Sequence[Tool] = ()
    workflows: Sequence[Workflow] = ()
    lines: Mapping[str, str] = field(default_factory=dict)
    """Jinja templates by name. A store can override each."""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    """Facts that hold in every conversation, such as the return window."""


@dataclass(frozen=True, kw_only=True, eq=False)
class CheckedService:
    """All of a store's services as one, by name. `combining.combine` makes it."""

    intents: Mapping[str, Intent]
    slots: Mapping[str, Slot]
    tools: Mapping[str, Tool]
    lines: Mapping[str, str]
    facts: Mapping[str, str | int | bool | None]
    gates: Gates
    locale: str
    model: Model = field(default_factory=NoModel)
    conduct: Conduct = field(default_factory=Conduct)
    tools_off: Mapping[str, Tool] = field(default_factory=dict)
    """Those that the store has turned off. They are not in `tools`, so nothing can call them."""
    declared_lines: Mapping[str, str] = field(default_factory=dict)
    """As they were before the store reworded any."""

    def tool(self, name: str) -> Tool:
        """Whether it is on or off."""
        return self.tools.get(name) or self.tools_off[name]

    @cached_property
    def staff_slots(self) -> set[str]:
        """Those that only staff's own tools need, which the agent does not listen for."""
        needed: dict[bool, set[str]] = {True: set(), False: set()}
        for tool in (*self.tools.values(), *self.tools_off.values()):
            needed[tool.staff_only].update(slots_in(tool.needs))
        for step in self.steps:
            if isinstance(step, Use):
                needed[False].update(slots_in(step.needs or ()))
            elif isinstance(step, Choose):
                needed[False].update(
                    name for rule in step.rules for name in (*rule.needs, *rule.listens)
                )
        return needed[True] - needed[False]

    @cached_property
    def shapes(self) -> dict[str, str]:
        """For each intent, a checksum of which steps stand where."""
        return {
            name: f"{crc32(outline(each.procedure).encode()):x}"
            for name, each in self.intents.items()
        }

    @cached_property
    def repeats(self) -> tuple[tuple[Intent, Repeat], ...]:
        steps = ((each, step) for each in self.intents.values() for step in walk(each.procedure))
        return tuple((intent, step) for intent, step in steps if isinstance(step, Repeat))

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Every step of every procedure."""
        return tuple(step for intent in self.intents.values() for step in walk(intent.procedure))
