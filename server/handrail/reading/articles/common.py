"""The questions that any shop is asked, as a bridge from a customer's words to a help page's."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from handrail.reading.local.cache import Array
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.text import tidy

ALIKE = (0.35, 0.6)
"""From the first likeness a question begins to count as the common one, and at the second it is."""
ANSWERS = (0.3, 0.55)
"""The same, for a passage as the answer to a common question."""
TOO_CLOSE_TO_CALL = 0.05
OUTDONE = 0.15
"""A pair is none if question and passage between them have partners that are this much closer."""
REWORDED = 0.7
"""How far a passage's likeness to a question may rise towards that to the common one."""


class Bridge(NamedTuple):
    """A number for each passage. The last two are `Signals`."""

    likeness: Array
    common: Array
    other: Array


class CommonQuestions:
    def __init__(self, encoder: Encoder) -> None:
        bank = tomllib.loads((files(__package__) / "common_questions.toml").read_text("utf-8"))
        groups = [[tidy(text) for text in (question, *ways)] for question, ways in bank.items()]
        self._ways = encoder.embed_examples([text for group in groups for text in group])
        self._starts = np.cumsum([0, *map(len, groups[:-1])])
        sums = np.add.reduceat(self._ways, self._starts)
        self.centres: Array = sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def bridge(self, question: Array, likeness: Array, answers: Array) -> Bridge:
        """`likeness` is the question's to each passage, and `answers` that of each centre."""
        closest_way = np.maximum.reduceat(self._ways @ question, self._starts)
        alike = (self.centres @ question + closest_way) / 2
        sureness = np.interp(alike.max(), ALIKE, (0, 1))
        shares = np.exp((alike - alike.max()) / TOO_CLOSE_TO_CALL)
        shares /= shares.sum()
        outdone = answers.max(axis=0) + answers.max(axis=1, keepdims=True) - 2 * answers
        paired = np.interp(outdone, (0, OUTDONE), (1, 0)) * np.interp(answers, ANSWERS, (0, 1))
        return Bridge(
            likeness + REWORDED * sureness * np.maximum(shares @ answers - likeness, 0),
            sureness * shares @ paired,
            sureness * (alike.max() - alike[answers.argmax(axis=0)]),
        )


common_questions = cache(CommonQuestions)
