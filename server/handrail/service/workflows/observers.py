"""Those who watch a run, and what they are told."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

NodeStatus = Literal["running", "done", "failed", "skipped", "stopped"]


@dataclass(frozen=True, kw_only=True)
class Observation:
    workflow: str
    node: str
    status: NodeStatus
    milliseconds: float = 0
    content: Mapping[str, Any] | None = None
    """The node's update, or its `error`, for an observer that asked."""


@dataclass(frozen=True)
class Observer:
    tell: Callable[[Observation], object]
    _: KW_ONLY
    content: bool = False
