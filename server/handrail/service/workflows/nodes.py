"""Nodes, their routes, and what a node is given to work with."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypeVar

from handrail.service.agents.agent import Agent, Agents, Material
from handrail.service.receipts import Receipt
from handrail.service.tools import Result

State = TypeVar("State", covariant=True)
T = TypeVar("T")
Update: TypeAlias = Mapping[str, Any]
Database: TypeAlias = Path | Callable[[], Any]
"""An SQLite file, or a function that opens a new connection."""


class Work(Protocol[State]):
    @property
    def state(self) -> State:
        """A copy, as it was when the node started."""

    @property
    def failed(self) -> Mapping[str, str]:
        """The nodes that have failed or were skipped so far, each with why."""

    async def call(self, tool: str, /, **values: Any) -> tuple[Result, Receipt]:
        """Needs that are not given are taken from the state."""

    async def query(self, sql: str, *values: object) -> tuple[Result, Receipt]:
        """Read the node's own database. The rows are the result's `data`."""

    async def ask(self, question: str, shape: type[T], *material: Material) -> tuple[T, Receipt]:
        """Ask the store's model. Raises `ModelError` on anything but an answer."""

    @property
    def agents(self) -> Agents:
        """They reach only this node's tools."""


@dataclass(frozen=True)
class Route:
    """Go on to another node."""

    to: str
    _: KW_ONLY
    when: Callable[[Any], bool] | None = None
    on_error: bool = False
    most: int | None = None
    """How often it may be taken in one run. Every loop needs a route that has this."""


@dataclass(frozen=True)
class Deliver:
    """End the run with a field of the state."""

    field: str
    _: KW_ONLY
    when: Callable[[Any], bool] | None = None
    on_error: bool = False


@dataclass(frozen=True)
class Node:
    name: str
    run: Callable[[Work[Any]], Update | Awaitable[Update]] | Agent
    _: KW_ONLY
    description: str = ""
    requires: Sequence[str] = ()
    provides: Sequence[str] = ()
    after: Sequence[str] = ()
    """Nodes to wait for, whether they succeed or not."""
    routes: Sequence[Route | Deliver] = ()
    tools: Sequence[str] = ()
    """The only ones that it can call."""
    database: Database | None = None
    progress: str | None = None
    """The line that the customer sees when it starts."""
