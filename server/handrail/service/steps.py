"""The steps that a procedure is made of."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeAlias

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
]


@dataclass(frozen=True)
class Use:
    """Collect a tool's needs, read them back if it changes something, and call it."""

    tool: str


@dataclass(frozen=True)
class Say:
    """Say a line with the next message."""

    line: str


@dataclass(frozen=True)
class Rule:
    """One branch of a `Choose`."""

    then: "Step"
    _: KW_ONLY
    when: Callable[[Mapping[str, Any]], bool] | None = None
    """A quick, pure test of the slots and facts by name. Left out, the rule always applies."""
    needs: Sequence[str] = field(default=())
    """Slots to collect first. They are asked for only if no earlier rule applies."""


@dataclass(frozen=True)
class Choose:
    """Take the first rule that applies. After a declined offer, choose again among the rest."""

    rules: Sequence[Rule]
    _: KW_ONLY
    otherwise: str | None = None
    """The line that tells the customer why, when no rule applies."""


Step: TypeAlias = Use | Say | Choose


def walk(steps: Sequence[Step]) -> Iterator[Step]:
    """Every step, nested ones included."""
    for step in steps:
        yield step
        if isinstance(step, Choose):
            yield from walk([rule.then for rule in step.rules])
