"""What an agent needs from a model's provider."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Protocol


class ModelError(Exception):
    """No answer was had. The message says why, in a sentence for staff."""


@dataclass(frozen=True, kw_only=True)
class Reply:
    text: str = ""
    """JSON that follows the prompt's schema, unless there are calls."""
    calls: Sequence[tuple[str, Mapping[str, Any]]] = ()
    """Each a tool's name and its values."""
    tokens: int = 0
    """In and out together."""
    cost: Decimal = Decimal(0)
    fault: str = ""
    """Why a reply that was paid for is of no use, such as "the model refused"."""
    raw: Any = field(default=None, repr=False)
    """Whatever the provider wants back with later prompts."""


@dataclass(frozen=True, kw_only=True)
class Prompt:
    agent: str
    instructions: str
    turns: Sequence[tuple[str, ...] | Reply]
    """Texts and replies by turns. After a reply with calls, each text is the result of one."""
    tools: Sequence[Mapping[str, Any]]
    """Each with a `name`, a `description` and an `input_schema`."""
    schema: Mapping[str, Any]
    max_tokens: int
    model: str | None = None


class Model(Protocol):
    async def reply(self, prompt: Prompt) -> Reply:
        """Raises `ModelError` if no reply comes."""


@dataclass(frozen=True)
class NoModel:
    why: str = "This needs a model. Add a [model] table to store.toml, and set ANTHROPIC_API_KEY."

    async def reply(self, prompt: Prompt) -> Reply:
        raise ModelError(self.why)
