"""Finds known names, such as products, in a message, through a plural or a typing slip."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from handrail.dialogue.patterns import Found

LETTERS_A_SLIP = 6
"""One slip is forgiven for so many letters, so that "test" is not taken for "tent"."""
_WORD = re.compile(r"[^\W_]+")


def find_names(names: Sequence[str], text: str) -> list[Found]:
    by_key, most_words = _index(tuple(names))
    words = list(_WORD.finditer(text))
    found: dict[range, Found] = {}
    # The longest first, so that "rain jacket" is not also "jacket".
    for length in range(most_words + 1, 0, -1):
        for first in range(len(words) - length + 1):
            span = range(first, first + length)
            if any(set(span) & set(taken) for taken in found):
                continue
            typed = text[words[first].start() : words[span[-1]].end()]
            if name := _closest(by_key, typed, length):
                found[span] = Found(name, typed)
    return [found[span] for span in sorted(found, key=min)]


def _closest(by_key: dict[str, str], typed: str, length: int) -> str | None:
    key = _key(typed)
    if key in by_key:
        return by_key[key]
    slips = min(len(key) // LETTERS_A_SLIP, 2)
    match = process.extractOne(key, list(by_key), scorer=OSA.distance, score_cutoff=slips)
    if match is None:
        return None
    name = by_key[match[0]]
    # A slip in a number is another product, and a stray word is no slip.
    same_digits = re.findall(r"\d", key) == re.findall(r"\d", match[0])
    return name if same_digits and length <= len(_WORD.findall(name)) else None


@lru_cache(maxsize=64)
def _index(names: tuple[str, ...]) -> tuple[dict[str, str], int]:
    return {_key(name): name for name in names}, max(len(_WORD.findall(name)) for name in names)


def _key(text: str) -> str:
    return "".join(_WORD.findall(text.casefold())).removesuffix("s")
