"""Finds the common question, if any, that a customer is putting in their own words."""

import tomllib
from functools import cache
from importlib.resources import files

import numpy as np

from handrail.reading.local.encoder import Encoder
from handrail.reading.local.text import tidy

ALIKE = (0.35, 0.6)
"""From the first likeness a question begins to count as the common one, and at the second it is."""


class CommonQuestions:
    def __init__(self, encoder: Encoder) -> None:
        bank = tomllib.loads((files(__package__) / "common_questions.toml").read_text("utf-8"))
        self._encoder, self._plain = encoder, [tidy(question) for question in bank]
        groups = [[tidy(text) for text in (question, *ways)] for question, ways in bank.items()]
        self._ways = encoder.embed_examples([text for group in groups for text in group])
        self._starts = np.cumsum([0, *map(len, groups[:-1])])
        sums = np.add.reduceat(self._ways, self._starts)
        self._centres = sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def nearest(self, text: str) -> tuple[str, float]:
        """As a help page would put it, and how surely it is the same question, from 0 to 1."""
        vector = self._encoder.embed(text)
        closest_way = np.maximum.reduceat(self._ways @ vector, self._starts)
        alike = (self._centres @ vector + closest_way) / 2
        return self._plain[alike.argmax()], float(np.interp(alike.max(), ALIKE, (0, 1)))


common_questions = cache(CommonQuestions)
