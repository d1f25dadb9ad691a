"""What tells a passage that answers a question from one that is only on its subject."""

import math
from typing import NamedTuple


class Signals(NamedTuple):
    meaning: float
    """The question's likeness to the passage and to its closest sentence."""
    lead: float
    """How far it is ahead of the best passage that says something else."""
    covered: float
    """The share of the question's words that it has a word like. Rare ones weigh most."""
    gap: float
    """How much of the question's meaning lies in one word that it has nothing like."""
    echo: float
    """The share of words that it has to the letter, which make `meaning` look better than it is."""
    common: float
    """How surely the question is a common one, and this the passage that was written for it."""
    other: float
    """How much closer the question is to another common one than to that of the passage."""


# From tests/benchmarks/fit_articles.py. Run it again when a signal changes.
WEIGHTS = Signals(
    meaning=2.2, lead=2.64, covered=1.4, gap=-5.22, echo=-2.06, common=1.84, other=-6.25
)
BIAS = -0.94


def score(signals: Signals) -> float:
    """About the chance that the passage answers the question."""
    total = BIAS + sum(weight * each for weight, each in zip(WEIGHTS, signals, strict=True))
    return 1 / (1 + math.exp(-total))
