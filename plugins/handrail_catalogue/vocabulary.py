"""Words as they are compared: without endings, with their synonyms, and with slips mended."""

import re
import tomllib
from collections.abc import Collection
from functools import lru_cache
from importlib.resources import files

import snowballstemmer
from rapidfuzz.distance import OSA

_LISTS = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
FILLER = frozenset(_LISTS["filler"].split())
COLOURS = frozenset(_LISTS["colours"].split())
ANY_SLIP_FROM, TWO_SLIPS_FROM = 6, 9
"""Letters. In a shorter word, a wrong letter more often makes another word: boats, boots."""


def words(text: str) -> list[str]:
    plain = re.sub("['\u2019]", "", text.casefold())
    return re.findall(r"\d+(?:\.\d+)?(?![^\W_])|[^\W_]+", plain)


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))


_SAME = [group.split() for group in _LISTS["same"]]
_KINDS = {stem(kind): members.split() for kind, members in _LISTS["kinds"].items()}
KNOWN = frozenset(word for group in _SAME for word in group)


@lru_cache(maxsize=1024)
def names_for(word: str) -> tuple[str, ...]:
    """The word, and the others that a shop may use for it."""
    same = (each for group in _SAME if stem(word) in map(stem, group) for each in group)
    return tuple(dict.fromkeys([word, *same, *_KINDS.get(stem(word), ())]))


def mend(word: str, known: Collection[str]) -> str:
    if len(word) < 4 or stem(word) in map(stem, known):
        return word
    slips = 1 if len(word) < TWO_SLIPS_FROM else 2
    for each in sorted(known):
        for form in (each, f"{each}s"):
            same_letters = set(word) == set(form)
            likely = same_letters or (len(word) >= ANY_SLIP_FROM and word[0] == form[0])
            if likely and OSA.distance(word, form) <= slips:
                return each
    return word
