"""A service as a plugin declares it, and as a store runs it once checked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from handrail.service.gates import Gates
from handrail.service.intents import Intent
from handrail.service.slots import Slot
from handrail.service.steps import Step, walk
from handrail.service.tools import Fact, Tool


@dataclass(frozen=True, kw_only=True)
class Service:
    intents: Sequence[Intent] = ()
    slots: Sequence[Slot] = ()
    tools: Sequence[Tool] = ()
    lines: Mapping[str, str] = field(default_factory=dict)
    """Jinja templates by name. A store can override each."""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    """Facts that hold in every conversation, such as the return window."""


@dataclass(frozen=True, kw_only=True)
class CheckedService:
    """All of a store's services as one, by name. `combining.combine` makes it."""

    intents: Mapping[str, Intent]
    slots: Mapping[str, Slot]
    tools: Mapping[str, Tool]
    lines: Mapping[str, str]
    facts: Mapping[str, str | int | bool | None]
    gates: Gates
    locale: str

    def steps(self) -> Iterator[Step]:
        """Every step of every procedure."""
        for intent in self.intents.values():
            yield from walk(intent.procedure)
