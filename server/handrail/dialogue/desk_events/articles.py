"""A search of the help articles, and the quoting of what it found."""

from dataclasses import dataclass
from typing import Literal

from handrail.dialogue.event_parts import Part, Versioned


@dataclass(frozen=True)
class Search:
    """What a turn yields for the caller to answer with `Searched`."""

    question: str


class Found(Part):
    id: str
    """The article's name and the passage's anchor, as in `returns#sale-items`."""
    title: str
    heading: str
    text: str
    link: str
    score: float
    likeness: float = 0
    """In meaning alone, which tells its subject and not whether it answers."""


class Searched(Versioned):
    """It holds the passages themselves, so the log stands when an article changes."""

    kind: Literal["searched"] = "searched"
    best: tuple[Found, ...]
    """The top k, whether or not they reach the minimum."""
    minimum: float
    milliseconds: float = 0

    @property
    def passages(self) -> tuple[Found, ...]:
        return tuple(each for each in self.best if each.score >= self.minimum)


class Quoted(Versioned):
    kind: Literal["quoted"] = "quoted"
    passage: str
    alone: bool = False
    """The message was only this question, so no request is to read its values from it."""
