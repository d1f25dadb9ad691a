"""Scores passages against a question, by their meaning and by their words."""

import math
import re
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

import numpy as np
import snowballstemmer

from handrail.reading.articles.article import Article, Base, Passage
from handrail.reading.articles.common import common_questions
from handrail.reading.local.cache import Array
from handrail.reading.local.encoder import load_encoder
from handrail.reading.local.model_files import find_model
from handrail.reading.local.text import fold, tidy, words

WORDS = 0.3
"""The share of a score that comes from the words in common. The rest is from the meaning."""
REWORDED = 0.7
"""How far a score may rise towards that of the plain wording of a common question."""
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


class Index:
    def __init__(self, articles: tuple[Article, ...], model_folder: Path | None) -> None:
        self._encoder = load_encoder(*find_model(model_folder))
        self._entries = [(article, each) for article in articles for each in article.passages]
        self._holding: dict[str, list[int]] = defaultdict(list)
        self._common = common_questions(self._encoder)
        # An article at a time, so that a change to one leaves the others in the cache.
        rows = [
            self._encoder.embed_examples([_whole(article, each) for each in article.passages])
            for article in articles
        ]
        self._vectors = np.concatenate(rows) if rows else np.empty(0)
        for at, entry in enumerate(self._entries):
            for stem in _stems(_whole(*entry)):
                self._holding[stem].append(at)

    def search(
        self, question: str, bases: tuple[Base, ...], most: int
    ) -> list[tuple[float, Article, Passage]]:
        text = tidy(question)
        if not (self._entries and words(text)):
            return []
        plain, sureness = self._common.nearest(text)
        scores = self._scores(text)
        scores += REWORDED * sureness * np.maximum(self._scores(plain) - scores, 0)
        order: list[int] = np.argsort(-scores).tolist()
        ranked = [at for at in order if self._entries[at][0].base in bases]
        return [(round(max(float(scores[at]), 0), 3), *self._entries[at]) for at in ranked[:most]]

    def _scores(self, text: str) -> Array:
        meaning = self._vectors @ self._encoder.embed(text)
        return np.asarray((1 - WORDS) * meaning + WORDS * self._words_shared(text))

    def _words_shared(self, text: str) -> Array:
        """The share of its words that each passage holds. The rarer a word, the more it weighs.

        So one that no article has counts most, and holds back a question that is only near.
        """
        shared, total = np.zeros(len(self._entries)), 0.0
        for stem in _stems(text):
            holding = self._holding.get(stem, [])
            weight = math.log(1 + (len(self._entries) + 1) / (len(holding) + 1))
            shared[holding] += weight
            total += weight
        return shared / (total or 1)


@lru_cache(maxsize=4)
def index_of(articles: tuple[Article, ...], model_folder: Path | None) -> Index:
    return Index(articles, model_folder)


def _whole(article: Article, passage: Passage) -> str:
    return f"{article.title}. {passage.heading}. {passage.text}"


def _stems(text: str) -> list[str]:
    kept = [word for word in words(fold(text)) if word not in _FILLER]
    return sorted(set(map(_stem, kept)))


@lru_cache(maxsize=2048)
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))
