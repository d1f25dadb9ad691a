"""Learns to tell groups of examples apart, and how sure it may be.

Kernel ridge regression over meaning and spelling. Its scores fall to zero far from every example,
and what it would have said of each example without having seen it has a closed form, so it is
calibrated on its own examples at no extra cost.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from tqdm import tqdm

from handrail.reading.local import spelling
from handrail.reading.local.cache import Array, Arrays, cached
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.inverse import invert_in_place
from handrail.reading.local.text import KEPT, tidy, words

METHOD = 3
"""Raise it with any change to how learning works, so that nothing stale is read from the cache."""
SPELLING_SHARE = 0.35
FALL_OFF = 1.5
RIDGE = 0.05
USUAL_SHARPNESS = 14.0
SETTINGS = (METHOD, SPELLING_SHARE, FALL_OFF, RIDGE, USUAL_SHARPNESS)
EXAMPLE_LIMIT = 3000
"""For one question. Learning takes memory by the square of the number of examples."""

Probabilities = dict[str, float]


@dataclass(frozen=True)
class Group:
    """Examples of one thing. Several groups may give the same answer."""

    answer: str
    texts: tuple[str, ...]

    @classmethod
    def of(cls, answer: str, examples: Sequence[str]) -> "Group":
        return cls(answer, tuple(dict.fromkeys(filter(None, map(tidy, examples)))))


def within_limit(groups: list[Group]) -> list[Group]:
    """The largest groups thinned evenly, if together they pass the limit."""
    sizes = np.array([len(group.texts) for group in groups])
    if sizes.sum() <= EXAMPLE_LIMIT:
        return groups
    cap = bisect(range(sizes.max()), EXAMPLE_LIMIT, key=lambda n: np.minimum(sizes, n).sum()) - 1
    kept = [np.linspace(0, size - 1, min(size, max(cap, 1)), dtype=int) for size in sizes]
    return [
        Group(group.answer, tuple(group.texts[at] for at in places))
        for group, places in zip(groups, kept, strict=True)
    ]


class Classifier:
    def __init__(
        self, encoder: Encoder, groups: Sequence[Group], otherwise: str, bar: float = 0.15
    ) -> None:
        """`otherwise` is the answer for a text that scores under `bar` with every group."""
        self._encoder, self._bar = encoder, bar
        groups = [group for group in groups if group.texts]
        self._answers = [*(group.answer for group in groups), otherwise]
        source = [SETTINGS, bar, encoder.digest, self._answers, [g.texts for g in groups]]
        self._learned = cached(source, lambda: self._learn(groups))
        self.sharpness = float(self._learned["sharpness"])
        self.usual_score = float(self._learned["usual_score"])
        """The median best score of an example when it is left out."""
        self.read = lru_cache(KEPT)(self._read)

    def scores(self, text: str) -> Array:
        """For each group, about 1 for one of its examples and about 0 for an unrelated text."""
        return self.scores_of(text, self._encoder.embed(text))

    def scores_of(self, text: str, vector: Array) -> Array:
        meaning = _meaning(self._learned["vectors"], vector)
        by_meaning = np.vecdot(self._learned["coefficients"], meaning)
        return np.asarray(by_meaning + spelling.scores(self._learned, text))

    def nearest(self, text: str) -> float:
        """The cosine with the example that is closest in meaning."""
        return float(np.vecdot(self._learned["vectors"], self._encoder.embed(text)).max())

    def _read(self, text: str) -> Probabilities:
        """The probability of each answer, for a tidied text."""
        probabilities = dict.fromkeys(self._answers, 0.0)
        if not words(text):
            return probabilities | {self._answers[-1]: 1.0}
        shares = softmax(np.append(self.scores(text), self._bar) * self.sharpness)
        for answer, share in zip(self._answers, shares.tolist(), strict=True):
            probabilities[answer] += share
        return probabilities

    def _learn(self, groups: Sequence[Group]) -> Arrays:
        texts = [text for group in groups for text in group.texts]
        progress = tqdm(groups, "Learning from examples", leave=False, delay=1, disable=None)
        vectors = np.concatenate([self._encoder.embed_examples(group.texts) for group in progress])
        index = spelling.Index(texts)
        group_of = np.repeat(np.arange(len(groups)), [len(group.texts) for group in groups])
        targets = np.eye(len(groups), dtype=np.float32)[group_of]

        gram = np.empty((len(texts), len(texts)), np.float32)
        for row, text, vector in zip(gram, texts, vectors, strict=True):
            row[:] = (1 - SPELLING_SHARE) * _meaning(vectors, vector)
            row += SPELLING_SHARE * index.likeness(text)
        gram[np.diag_indices_from(gram)] += RIDGE
        inverse = invert_in_place(gram)
        coefficients = inverse @ targets
        unseen_scores = targets - coefficients / inverse.diagonal()[:, None]
        answers = np.array(self._answers)
        with_bar = np.column_stack([unseen_scores, np.full(len(texts), self._bar)])
        return index.times(SPELLING_SHARE * coefficients) | {
            "vectors": vectors,
            "coefficients": np.ascontiguousarray((1 - SPELLING_SHARE) * coefficients.T),
            "sharpness": _calibrate(with_bar, answers[group_of, None] == answers),
            "usual_score": np.array(np.median(unseen_scores.max(axis=1))),
        }


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def _meaning(examples: Array, vector: Array) -> Array:
    """How like each example a text is in meaning, from 0 to 1."""
    # Not `@`, for which BLAS wakes threads that then spin on every core.
    cosines = np.vecdot(examples, vector)
    return np.asarray(cosines * np.exp(FALL_OFF * (cosines - 1)))


def _calibrate(scores: Array, right: Array) -> Array:
    """The factor on scores that best predicts unseen examples; with few, near the usual one."""

    def loss(sharpness: float) -> float:
        likelihoods = (softmax(scores * sharpness) * right).sum(axis=1)
        return float(
            10 * np.log(sharpness / USUAL_SHARPNESS) ** 2 - np.log(likelihoods + 1e-3).sum()
        )

    return np.array(min(np.geomspace(4, 40, 50), key=loss))
