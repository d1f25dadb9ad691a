"""Weighs kindred intents together, so that adding one to a store takes nothing from its kin."""

from collections.abc import Sequence

import numpy as np

from handrail.reading.local.cache import Array
from handrail.reading.local.classifier import softmax
from handrail.service.slots import Option


class Families:
    def __init__(self, intents: Sequence[Option]) -> None:
        """An intent without kin is a family of its own."""
        members: dict[str | int, list[int]] = {}
        for at, intent in enumerate(intents):
            members.setdefault(intent.kin or at, []).append(at)
        self._members = list(members.values())

    def scores(self, scores: Array) -> Array:
        """The classifier is linear, so a sum is the score of the members learned as one.

        Telling members apart can push some under zero, which is not held against the best.
        """
        return np.array([max(scores[each].sum(), scores[each].max()) for each in self._members])

    def shares(self, scores: Array) -> Array:
        """For each intent, the probability of its family times its own within that."""
        shares = np.zeros(len(scores))
        for each, share in zip(self._members, softmax(self.scores(scores)), strict=True):
            shares[each] = share * softmax(scores[each])
        return shares
