"""Likeness in wording: TF-IDF over words, pairs of words and runs of letters.

It catches what the embedding misses: typos, a shop's own names, and small words such as "not".
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from handrail.reading.local.cache import Array, Arrays
from handrail.reading.local.text import words


class Index:
    """For each gram, the texts that hold it. It is needed only while learning."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._size = len(texts)
        hashes, counts = zip(*map(_grams, texts), strict=True)
        rows = np.repeat(np.arange(len(texts)), [len(each) for each in hashes])
        grams, gram_of, self._holders = np.unique(
            np.concatenate(hashes), return_inverse=True, return_counts=True
        )
        # The last rarity is that of a gram that no text holds.
        rarities = 1 + np.log((1 + len(texts)) / (1 + np.append(self._holders, 0)))
        self._known = {"grams": grams, "rarities": rarities.astype(np.float32)}
        weights = np.concatenate(counts) * rarities[gram_of]
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        order = np.argsort(gram_of, kind="stable")
        self._rows, self._weights = rows[order], weights[order]
        self._starts = self._holders.cumsum() - self._holders

    def likeness(self, text: str) -> Array:
        """The cosine between a text and each of the indexed ones."""
        at, weights = _weigh(self._known, text)
        holders = self._holders[at]
        firsts = self._starts[at] - (holders.cumsum() - holders)
        entries = np.repeat(firsts, holders) + np.arange(holders.sum())
        products = self._weights[entries] * np.repeat(weights, holders)
        return np.bincount(self._rows[entries], products, minlength=self._size)

    def times(self, coefficients: Array) -> Arrays:
        """What `scores` needs to give `likeness(text) @ coefficients` from a text's grams alone."""
        effects = [
            np.add.reduceat(self._weights * column[self._rows], self._starts)
            for column in coefficients.T
        ]
        return self._known | {"effects": np.stack(effects, axis=1, dtype=np.float32)}


def scores(learned: Arrays, text: str) -> Array:
    at, weights = _weigh(learned, text)
    return np.asarray(np.einsum("i,ij->j", weights, learned["effects"].take(at, axis=0)))


def _weigh(known: Arrays, text: str) -> tuple[Array, Array]:
    """The places of a text's grams among the known ones, and their weights in the text."""
    hashes, counts = _grams(text)
    at = known["grams"].searchsorted(hashes)
    found = known["grams"].take(at, mode="clip") == hashes
    weights = counts * known["rarities"][np.where(found, at, -1)]
    return at[found], weights[found] / np.sqrt(weights @ weights)


@lru_cache(maxsize=64)
def _grams(text: str) -> tuple[Array, Array]:
    """The hash of each gram in a text, and its weight there."""
    found = words(text) + ["?"] * ("?" in text)
    hashes = [crc32(f"{a}+{b}".encode()) for a, b in pairwise(["^", *found, "$"])]
    for word in found:
        hashes += _grams_of_word(word)
    counts = Counter(hashes)
    return np.array(list(counts), np.uint32), 1 + np.log(list(counts.values()), dtype=np.float32)


@lru_cache(maxsize=1024)
def _grams_of_word(word: str) -> "array[int]":
    edged = f" {word} "
    runs = [edged[at : at + n] for n in (2, 3, 4) for at in range(len(edged) - n + 1)]
    return array("I", [crc32(gram.encode()) for gram in (f"={word}", *runs)])
