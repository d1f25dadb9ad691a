"""Reads which of a tool's records is meant, by name or by meaning."""

import re
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np

from handrail.dialogue.questions import NONE, Question
from handrail.reading.local.bank import read_examples
from handrail.reading.local.classifier import Probabilities, softmax
from handrail.reading.local.counts import read_count
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.negation import split_denial
from handrail.reading.local.text import clauses, tidy, words

PHRASE_LIMIT = 40
SHARPNESS = 25
NAMED_ABOVE, NAMED_ABOVE_WHEN_ASKED = 0.62, 0.4
WHOLE_NAME, WORD_OF_NAME, OTHER_NAME = 1.0, 0.85, 0.78
_KEEPING = re.compile(r"\bkeep(?:ing)?\b")
_DONE_WITH = re.compile(
    r"\bno longer (?:need|want) (?!to\b)|n['o]?t (?:need|want) (?!to\b).* any ?(?:more|longer)\b"
)
"""It denies wanting the item, and so names the one that is meant."""
_FINE = re.compile(r"(?:\b(?:is|are|was|were)|'s) (?:fine|great|ok|okay|good|perfect)\b")
_FILLER = frozenset(
    """a about actually all also am an and any are arrived as at back be because been bought but by
    came can could did do does email for from get got had has have hello hi i id if im in is it item
    items its ive just like me meant money my need no not number of on one or order ordered please
    refund return send sent so some sorry thanks that the them these they thing this those to up
    want was we were what when which with would yes you your""".split()  # noqa: SIM905
)


class Records:
    def __init__(self, encoder: Encoder) -> None:
        self._embed = encoder.embed
        things = read_examples("things")
        self._synonyms = [set(names) for names in things["same"]]
        self._kinds = things["kinds"]

    def __call__(self, question: Question) -> Probabilities:
        names = {o.key: tidy(o.label) for o in question.options if o.key != NONE}
        if all(name.isdecimal() and len(name) < 4 for name in names.values()):
            return read_count(question)
        denied: set[str] = set()
        best: Probabilities = {NONE: 1.0}
        for age, message in enumerate(reversed(question.said)):
            wanted, unwanted = _sort_phrases(tidy(message))
            fits = {key: self._match(name, wanted) for key, name in names.items()}
            denied |= {
                key
                for key, name in names.items()
                if self._match(name, unwanted) > max(fits[key], NAMED_ABOVE)
            }
            scores = [0 if key in denied else fit for key, fit in fits.items()]
            bar = NAMED_ABOVE_WHEN_ASKED if question.asked and not age else NAMED_ABOVE
            shares = softmax(SHARPNESS * np.array([*scores, bar]))
            reading = dict(zip([*names, NONE], shares.tolist(), strict=True))
            if reading[NONE] < 0.5:
                return reading
            best = min(best, reading, key=lambda each: each[NONE])
        return best

    def _match(self, name: str, phrases: list[str]) -> float:
        """How well the best of the phrases names a record, from 0 to 1."""
        own = words(name)
        synonyms = {word for names in self._synonyms if names & {*own} for word in names}

        def match(phrase: str) -> float:
            if _spelt_alike(phrase, name):
                return WHOLE_NAME
            members = self._kinds.get(phrase, ())
            if any(_spelt_alike(phrase, word) or word in members for word in own):
                return WORD_OF_NAME
            if phrase in synonyms:
                return OTHER_NAME
            if any(names & {*phrase.split()} for names in self._synonyms):
                return 0.0
            return min(float(self._embed(phrase) @ self._embed(name)), OTHER_NAME)

        return max(map(match, phrases), default=0.0)


def _spelt_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() > 0.82


def _sort_phrases(text: str) -> tuple[list[str], list[str]]:
    """The phrases that may name what is wanted, and those that name what is not."""
    wanted, unwanted = [], []
    for clause in clauses(text):
        denial = None if _DONE_WITH.search(clause) else split_denial(clause)
        before, covered, after = denial or (clause, "", "")
        if not covered and (keeping := _KEEPING.search(clause)):
            before, covered = clause[: keeping.start()], clause[keeping.end() :]
        elif not covered and _FINE.search(clause):
            before, covered = "", clause
        wanted += _phrases(before) + _phrases(after)
        unwanted += _phrases(covered)
    return wanted[-PHRASE_LIMIT:], unwanted[-PHRASE_LIMIT:]


def _phrases(text: str) -> list[str]:
    found = words(text)
    pairs = [" ".join(pair) for pair in pairwise(found) if _FILLER.isdisjoint(pair)]
    return [word for word in found if word not in _FILLER] + pairs
