"""The steps that a procedure is made of."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeAlias

from handrail.service.cards import Card
from handrail.service.tools import Need, Tool, slots_in

HandoffReason = Literal[
    "request",
    "frustration",
    "payment_issue",
    "legal",
    "safety",
    "low_confidence",
    "missing_value",
    "tool_failed",
    "approval",
    "outcome_unknown",
    "out_of_scope",
    "unverified",
    "staff_only",
]


@dataclass(frozen=True)
class Use:
    """Collect a tool's needs, read them back if it changes something, and call it."""

    tool: str
    _: KW_ONLY
    values: Mapping[str, str] = field(default_factory=dict)
    """Values by slot that are fixed here, and so never asked for."""
    needs: Sequence[Need] | None = None
    """What to collect here, in place of the tool's own needs."""
    roles: Mapping[str, str] = field(default_factory=dict)
    """Slots that mean something else here, such as `{"email": "new email address"}`."""


@dataclass(frozen=True)
class Together:
    """Read several changes back on one card. A failure stops the rest."""

    changes: Sequence[Use]
    _: KW_ONLY
    only: Callable[[Mapping[str, Any]], Collection[str]] | None = None
    """Names the tools that apply, from the slots and facts. Quick and pure."""


@dataclass(frozen=True)
class Say:
    """Say a line with the next message."""

    line: str
    _: KW_ONLY
    card: Callable[[Mapping[str, Any]], Card] | None = None
    """Fills a card to show after it, from the slots and facts by name. Quick and pure."""


@dataclass(frozen=True)
class Rule:
    """One branch of a `Choose`."""

    then: "Step"
    _: KW_ONLY
    when: Callable[[Mapping[str, Any]], bool] | None = None
    """A quick, pure test of the slots and facts by name. Left out, the rule always applies."""
    needs: Sequence[str] = field(default=())
    """Slots to collect first. They are asked for only if no earlier rule applies."""
    listens: Sequence[str] = field(default=())
    """Slots to fill from what the customer has said, and never to ask for."""


@dataclass(frozen=True)
class Choose:
    """Take the first rule that applies. After a declined offer, choose again among the rest."""

    rules: Sequence[Rule]
    _: KW_ONLY
    otherwise: str | None = None
    """The line that tells the customer why, when no rule applies. Empty, to say nothing."""
    policy: str = ""
    """A written procedure. With one, a reader picks by it among the rules that apply."""
    offer_when_unsure: bool = True
    """Whether a change that the reader only leans to is offered, if `authorize` allows it."""


@dataclass(frozen=True)
class Try:
    """Take fixes in turn, asking after each whether it worked. If none did, hand off."""

    fixes: Sequence["Step"]


@dataclass(frozen=True)
class Repeat:
    """Build a menu slot's records over many messages, until the customer is done."""

    slot: str
    _: KW_ONLY
    total: str | None = None
    """A system slot to fill with what the records cost."""
    after_each: Sequence["Step"] = ()
    """Steps to take again after each edit. Edits can be undone, so none may be a change."""


@dataclass(frozen=True)
class HandOff:
    """Leave the rest to staff."""

    note: str
    """The line that tells them what to do."""
    _: KW_ONLY
    say: str = "handoff.task"
    tags: Sequence[str] = ()


Step: TypeAlias = Use | Together | Say | Choose | Try | Repeat | HandOff


def needs_left(step: Use, tool: Tool) -> list[Need]:
    """What there is to collect."""
    needs = tool.needs if step.needs is None else step.needs
    return [need for need in needs if not set(slots_in([need])) & set(step.values)]


def slot_for(step: Use, name: str) -> str:
    """A slot in another role is a slot of its own, so that both values can be held."""
    return f"{name}/{step.roles[name]}" if name in step.roles else name


def walk(steps: Sequence[Step]) -> Iterator[Step]:
    """Every step, nested ones included."""
    for step in steps:
        yield step
        yield from walk(_within(step))


def outline(steps: Sequence[Step]) -> str:
    names = (step.tool if isinstance(step, Use) else type(step).__name__ for step in steps)
    return " ".join(
        f"{name}({outline(_within(step))})" for name, step in zip(names, steps, strict=True)
    )


def _within(step: Step) -> Sequence[Step]:
    match step:
        case Choose():
            return [rule.then for rule in step.rules]
        case Together(inner) | Try(inner) | Repeat(after_each=inner):
            return inner
    return ()
