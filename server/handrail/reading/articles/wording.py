"""The words of a question or a passage, and what each means where it stands."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import snowballstemmer

from handrail.reading.local.cache import Array
from handrail.reading.local.encoder import TOKEN_LIMIT, Encoder
from handrail.reading.local.text import fold, words

_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a about after all also am an and any anything are as at be been but by can cant could
        did do does doesnt dont for from get got guys had has have hello hey hi how i id if ill im
        in into is it its ive just know like me much my need no not of ok okay on one or our out
        please question quick should so some something still tell than thank thanks that the their
        them then there these they thing things this those to u up us want was way we were what
        whats when where which who why will with wondering would you your""",
    )
)


@dataclass(frozen=True)
class Wording:
    words: list[str]
    vectors: Array

    def without_filler(self) -> "Wording":
        """All of it, if it has nothing else."""
        kept = [at for at, word in enumerate(self.words) if word not in _FILLER]
        return Wording([self.words[at] for at in kept], self.vectors[kept]) if kept else self

    def found_in(self, other: "Wording") -> Array:
        """For each word, its likeness to the closest of the other's."""
        return np.asarray((self.vectors @ other.vectors.T).max(axis=1, initial=0))


def wording_of(encoder: Encoder, text: str) -> Wording:
    parts = re.findall(r"[^\W_]+(?:'[a-z]+)?|\S", fold(text))[:TOKEN_LIMIT]
    vectors = encoder.embed_in_context(parts)
    kept = [at for at, part in enumerate(parts) if part[0].isalnum() and vectors[at].any()]
    return Wording([parts[at].replace("'", "") for at in kept], vectors[kept])


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    # A stemmer for each call, since one cannot be shared between threads.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def stems(text: str) -> set[str]:
    return {stem(word) for word in words(fold(text)) if word not in _FILLER}
