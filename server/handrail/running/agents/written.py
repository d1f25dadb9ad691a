"""Remembers the phrases that a model wrote, so that none is passed to a customer by accident."""

import re
from collections.abc import Iterator, Mapping

from pydantic_core import to_jsonable_python

PHRASE = 4
"""Words in a row. A shorter text of two words or more counts whole."""


class Written:
    def __init__(self) -> None:
        self._phrases: set[tuple[str, ...]] = set()

    def add(self, answer: object, given: object) -> None:
        """What it only repeats of what it was `given`, such as a date, is not its own."""
        own = {
            words[at : at + PHRASE]
            for words in _texts(answer)
            for at in range(max(1, len(words) - PHRASE + 1))
            if len(words) > 1
        }
        self._phrases |= own - set(_runs(given))

    def shows_in(self, value: object) -> bool:
        return bool(self._phrases) and not self._phrases.isdisjoint(_runs(value))


def _runs(value: object) -> Iterator[tuple[str, ...]]:
    for words in _texts(value):
        for length in range(2, PHRASE + 1):
            yield from (words[at : at + length] for at in range(len(words) - length + 1))


def _texts(value: object) -> Iterator[tuple[str, ...]]:
    ahead = [to_jsonable_python(value, fallback=str)]
    while ahead:
        if isinstance(each := ahead.pop(), str):
            yield tuple(re.findall(r"\w+", each.casefold()))
        elif isinstance(each, Mapping | list):
            ahead += each.values() if isinstance(each, Mapping) else each
