"""Finds the passages closest to a question in meaning, and then reads them word by word."""

import re
from collections import Counter
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from handrail.reading.articles.article import Article, Base, Match, Passage
from handrail.reading.articles.common import common_questions
from handrail.reading.articles.signals import Signals, score
from handrail.reading.articles.wording import Wording, stem, stems, wording_of
from handrail.reading.local.cache import Array
from handrail.reading.local.encoder import load_encoder
from handrail.reading.local.model_files import find_model
from handrail.reading.local.text import fold, tidy, words
from handrail.reading.local.typos import Typos

SHORTLIST = 5
WORDS = 0.4
"""The share of a passage's standing on the shortlist that comes from its words."""
ALSO_RAN = 0.3
"""The standing to beat when there is no other passage, or only poor ones."""
CLEAR_LEAD = 0.1
"""More counts for little: to be alone on its subject does not make a passage the answer."""
SAYS_THE_SAME = 0.75
"""The likeness from which two passages are not rivals, so that neither costs the other its lead."""
COVERS = (0.2, 0.6)
"""From the first likeness one word begins to stand for another, and at the second it does."""
MOST_SENTENCES = 8


class Index:
    def __init__(self, articles: tuple[Article, ...], model_folder: Path | None) -> None:
        self._encoder = encoder = load_encoder(*find_model(model_folder))
        self._entries = [(article, each) for article in articles for each in article.passages]
        if not self._entries:
            return
        self._wholes = [_whole(*entry) for entry in self._entries]
        self._wording = lru_cache(maxsize=64)(partial(wording_of, encoder))
        self._holding = Counter(each for whole in self._wholes for each in stems(whole))
        self._typos = Typos(encoder, map(fold, self._wholes), keep_first=True)
        # An article at a time, so that a change to one leaves the others in the cache.
        self._vectors = np.concatenate(
            [encoder.embed_examples([_whole(a, each) for each in a.passages]) for a in articles]
        )
        self._sentences = np.concatenate(
            [
                encoder.embed_examples([text for each in a.passages for text in _sentences(each)])
                for a in articles
            ]
        )
        self._starts = np.cumsum([0, *(len(_sentences(each)) for _, each in self._entries[:-1])])
        self._common = common_questions(encoder)
        self._answers = self._likeness(self._common.centres.T).T

    def search(self, question: str, bases: tuple[Base, ...], most: int) -> list[Match]:
        found = sorted(self.read(question, bases, most), key=lambda each: -score(each[0]))
        return [
            Match(round(score(signals), 3), article, passage, round(signals.meaning, 3))
            for signals, article, passage in found[:most]
        ]

    def read(
        self, question: str, bases: tuple[Base, ...], least: int = 0
    ) -> list[tuple[Signals, Article, Passage]]:
        """The shortlist, made as long as `least`."""
        among = np.flatnonzero([article.base in bases for article, _ in self._entries])
        if not (among.size and words(text := tidy(question))):
            return []
        text = self._typos.mend(text)
        vector, asked = self._encoder.embed(text), wording_of(self._encoder, text).without_filler()
        if not asked.words:
            return []
        meaning = self._likeness(vector)[among]
        bridge = self._common.bridge(vector, meaning, self._answers[:, among])
        best = np.argsort(-bridge.likeness)[: max(least, SHORTLIST)]
        listed = among[best]
        alike = np.array([asked.found_in(self._wording(self._wholes[at])) for at in listed])
        standing = (1 - WORDS) * bridge.likeness[best] + WORDS * alike.mean(axis=1)
        columns = (
            meaning[best],
            self._leads(listed, standing),
            *self._by_words(asked, vector, listed, np.interp(alike, COVERS, (0, 1))),
            bridge.common[best],
            bridge.other[best],
        )
        rows = zip(listed, np.column_stack(columns).tolist(), strict=True)
        return [(Signals(*row), self._entries[at][0], self._entries[at][1]) for at, row in rows]

    def _likeness(self, vectors: Array) -> Array:
        closest_sentence = np.maximum.reduceat(self._sentences @ vectors, self._starts)
        return np.asarray((self._vectors @ vectors + closest_sentence) / 2)

    def _leads(self, listed: Array, standing: Array) -> Array:
        """The parts of one section are no rivals either."""
        entries = (self._entries[at] for at in listed)
        sections = np.array([f"{a.name}#{each.heading or each.anchor}" for a, each in entries])
        rivals = self._vectors[listed] @ self._vectors[listed].T < SAYS_THE_SAME
        rivals &= sections != sections[:, None]
        ahead = standing - (rivals * standing).max(axis=1, initial=ALSO_RAN)
        return np.asarray(np.tanh(ahead / CLEAR_LEAD))

    def _by_words(
        self, asked: Wording, vector: Array, listed: Array, covered: Array
    ) -> tuple[Array, Array, Array]:
        """`covered`, `gap` and `echo`, from how well each passage covers each word."""
        roots = [stem(word) for word in asked.words]
        holding = np.array([self._holding[root] for root in roots])
        rarity = np.log(1 + (len(self._entries) + 1) / (holding + 1))
        # A word that alone means much the same as the whole question is what it is about.
        weight = np.array([self._encoder.embed(word) @ vector for word in asked.words]).clip(0.01)
        spelled = np.array([np.isin(roots, [*stems(self._wholes[at])]) for at in listed])
        return (
            np.average(covered, axis=1, weights=rarity),
            ((1 - covered) * weight).max(axis=1),
            np.average(spelled, axis=1, weights=weight**2),
        )


@lru_cache(maxsize=4)
def index_of(articles: tuple[Article, ...], model_folder: Path | None) -> Index:
    return Index(articles, model_folder)


def _whole(article: Article, passage: Passage) -> str:
    return f"{article.title}. {passage.heading}. {passage.text}"


def _sentences(passage: Passage) -> list[str]:
    """Each under its heading. Past the limit, the rest stays together as the last."""
    sentences = re.split(r"(?<=[.!?])\s+|\n", passage.text, maxsplit=MOST_SENTENCES - 1)
    return [f"{passage.heading}. {sentence}" for sentence in sentences]
