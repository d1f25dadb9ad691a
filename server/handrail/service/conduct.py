"""How long a store's agent keeps trying, and where a chat goes when it stops."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

HandedTo = Literal["inbox", "slack", "nowhere"]


@dataclass(frozen=True, kw_only=True)
class Conduct:
    retries: int = 2
    history: int = 6
    step_limit: int = 25
    handoffs: Mapping[str, HandedTo] = field(default_factory=dict)
    """By reason. One that is left out goes to the inbox."""
    ignored: frozenset[str] = frozenset()
    """Reasons that are not acted on when they are read in a customer's words."""

    @property
    def most_misses(self) -> int:
        return self.retries + 1

    @property
    def most_unclear(self) -> int:
        """For a single value or a yes or no, where asking again helps less."""
        return max(2, self.retries)

    def place_for(self, reason: str) -> HandedTo:
        return self.handoffs.get(reason, "inbox")
