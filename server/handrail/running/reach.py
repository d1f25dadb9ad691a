"""What a workflow or an agent can touch."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from handrail.running.agents.written import Written
from handrail.service.agents.models import Model
from handrail.service.receipts import Receipt
from handrail.service.services import CheckedService
from handrail.service.tools import Result, Tool

ChatSource = Callable[[], Awaitable[Sequence[tuple[str, str]]]]


@dataclass(frozen=True)
class Reach:
    """The world outside, with the caller's identity already bound."""

    service: CheckedService
    tools: Mapping[str, Tool]
    call: Callable[[str, dict[str, Any]], Awaitable[tuple[Result, Receipt]]]
    hide: Callable[[str], str]
    """Takes the caller's secrets out of a text that will be logged or sent to a model."""
    model: Model
    by_staff: bool
    chat: ChatSource | None = None
    written: Written = field(default_factory=Written)
    depth: int = 0
    """How many calls this is inside."""
    fixed: Mapping[str, Any] = field(default_factory=dict)
    """Values of slots that code has settled, and an agent cannot choose."""
