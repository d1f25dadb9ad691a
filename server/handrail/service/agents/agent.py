"""An agent, what can be attached for it to read, and an exchange with it."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fnmatch import fnmatchcase
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Agent:
    name: str
    instructions: str
    _: KW_ONLY
    description: str = ""
    """One line, for an agent that may delegate to it."""
    model: str | None = None
    """In place of the one that the store names."""
    allow: Sequence[str] = ("*",)
    deny: Sequence[str] = ()
    delegates: Sequence["Agent"] = ()
    tokens: int | None = None
    steps: int | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w-]{1,50}", self.name, re.ASCII):
            raise ValueError(f"Name an agent in up to 50 letters, digits or hyphens: {self.name!r}")
        if isinstance(self.allow, str) or isinstance(self.deny, str):
            raise TypeError(f"Give `allow` and `deny` of the agent {self.name} as lists of names")


def may_call(agent: Agent, tool: str) -> bool:
    allowed = any(fnmatchcase(tool, each) for each in agent.allow)
    return allowed and not any(fnmatchcase(tool, each) for each in agent.deny)


@dataclass(frozen=True)
class Chat:
    messages: Sequence[tuple[str, str]] | None = None
    """Each a speaker and a text. By default, those of the conversation in hand."""
    _: KW_ONLY
    last: int | None = None


Material: TypeAlias = str | Chat


@dataclass(frozen=True)
class Outcome:
    kind: Literal["answer", "question", "stop"]
    text: str
    """The answer as text, the question, or the reason for the stop."""
    value: Any = None


class Exchange(Protocol):
    async def ask(self, question: str, shape: type[T]) -> T:
        """Raises `ModelError` on anything but an answer."""

    async def confirm(self, question: str) -> bool:
        """Raises `ModelError` on anything but an answer."""

    async def order(self, task: str, shape: type[Any] | None = None) -> Outcome:
        """After a question back, answer it with another order."""


class Agents(Protocol):
    """Starts exchanges with the caller's identity already bound."""

    def talk_to(self, agent: Agent, *material: Material, context: str = "") -> Exchange: ...

    async def delegate(self, agent: Agent, task: str) -> str:
        """The agent sees only the task, and only its answer or its stop comes back."""


class NoAgents:
    def talk_to(self, agent: Agent, *material: Material, context: str = "") -> Exchange:
        raise RuntimeError("Only a tool's `run`, called by Handrail, can talk to an agent")

    async def delegate(self, agent: Agent, task: str) -> str:
        return (await self.talk_to(agent).order(task)).text
