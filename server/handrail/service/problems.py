"""What is wrong with a definition, where, and how to fix it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True)
class Problem:
    place: str
    what: str
    fix: str

    def __str__(self) -> str:
        return f"{self.place}: {self.what}. {self.fix}"


class DefinitionError(Exception):
    """Every problem found in a store or its services."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def unknown(place: str, noun: str, name: str, known: Iterable[str]) -> Problem:
    names = sorted(known)
    if close := get_close_matches(name, names, n=1):
        fix = f"Did you mean {close[0]!r}?"
    elif names:
        fix = f"Use one of: {', '.join(names)}."
    else:
        fix = "Remove it."
    return Problem(place, f"unknown {noun} {name!r}", fix)
