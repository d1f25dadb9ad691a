"""Likeness in wording: TF-IDF over words, pairs of words and runs of letters.

It catches what the embedding misses: typos, a shop's own names, and small words such as "not".
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np

from handrail.reading.local.cache import Array, Arrays
from handrail.reading.local.text import words


@lru_cache(maxsize=256)
def _grams(text: str) -> tuple[Array, Array]:
    """The hash of each gram in a text, and its weight there."""
    found = words(text) + ["?"] * ("?" in text)
    grams = [f"={word}" for word in found] + [f"{a}+{b}" for a, b in pairwise(["^", *found, "$"])]
    for word in found:
        edged = f" {word} "
        grams += [edged[at : at + n] for n in (2, 3, 4) for at in range(len(edged) - n + 1)]
    counts = Counter(crc32(gram.encode()) for gram in grams)
    return np.array(list(counts), np.uint32), 1 + np.log(list(counts.values()))


def build_index(texts: Sequence[str]) -> Arrays:
    """For each gram, the texts that hold it."""
    hashes, counts = zip(*map(_grams, texts), strict=True)
    rows = np.repeat(np.arange(len(texts), dtype=np.int32), [len(each) for each in hashes])
    grams, gram_of, holders = np.unique(
        np.concatenate(hashes), return_inverse=True, return_counts=True
    )
    weights = np.concatenate(counts) * _rarity(holders, len(texts))[gram_of]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    order = np.argsort(gram_of, kind="stable")
    return {
        "grams": grams,
        "starts": np.concatenate([[0], np.cumsum(holders)]),
        "rows": rows[order],
        "weights": weights[order].astype(np.float32),
    }


def likeness(index: Arrays, size: int, text: str) -> Array:
    """The cosine between a text and each of the `size` indexed ones."""
    hashes, counts = _grams(text)
    at = np.searchsorted(index["grams"], hashes).clip(max=len(index["grams"]) - 1)
    starts = index["starts"][at]
    holders = np.where(index["grams"][at] == hashes, index["starts"][at + 1] - starts, 0)
    weights = counts * _rarity(holders, size)
    weights /= np.linalg.norm(weights)
    entries = np.repeat(starts - (holders.cumsum() - holders), holders) + np.arange(holders.sum())
    products = index["weights"][entries] * np.repeat(weights, holders)
    return np.bincount(index["rows"][entries], products, minlength=size)


def _rarity(holders: Array, size: int) -> Array:
    return np.asarray(1 + np.log((1 + size) / (1 + holders)))
