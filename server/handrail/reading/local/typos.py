"""Mends typing slips, since a misspelt word means something else to the model."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from handrail.reading.local.encoder import Encoder
from handrail.reading.local.text import KEPT, words

TWO_SLIPS_FROM = 7
"""Letters. A shorter word is forgiven one slip."""


class Typos:
    def __init__(self, encoder: Encoder, examples: Iterable[str], keep_first: bool = False) -> None:
        """`keep_first` trusts a word's first letter, so that "mend" is no slip for "send"."""
        self._encoder, self._keep_first = encoder, keep_first
        self._counts = Counter(word for example in examples for word in words(example))
        # Of two words that are as close, the commoner wins.
        self._words = [word for word, _ in self._counts.most_common()]
        self._mend = lru_cache(KEPT)(self._closest)

    def __contains__(self, word: object) -> bool:
        """Whether it is a word of the examples, or a slip for one."""
        return self._mend(str(word)) in self._counts

    def mend(self, text: str) -> str:
        """Each word that neither the model nor the examples know becomes the examples' closest."""
        return re.sub(r"(?<![\w'])[a-z]{4,}(?![\w'])", lambda match: self._mend(match[0]), text)

    def _closest(self, word: str) -> str:
        if word in self._counts or self._encoder.knows(word):
            return word
        slips = 1 if len(word) < TWO_SLIPS_FROM else 2
        among = [x for x in self._words if x[0] == word[0]] if self._keep_first else self._words
        closest = process.extractOne(word, among, scorer=OSA.distance, score_cutoff=slips)
        return closest[0] if closest else word
