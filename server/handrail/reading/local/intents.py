"""Reads which of a store's intents a message has, if any.

Three things have to hold: it is nearer to the store's intents than to the other things that
customers write; it is as like the examples as they are like each other; and it is this intent
rather than that one. Kindred intents share their wording, so they count as one until the last.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from handrail.dialogue.questions import NONE, Question
from handrail.reading.local import languages
from handrail.reading.local.bank import all_as, bank, small_talk
from handrail.reading.local.cache import Arrays, cached
from handrail.reading.local.classifier import (
    SETTINGS,
    Classifier,
    Group,
    Probabilities,
    softmax,
    within_limit,
)
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.families import Families
from handrail.reading.local.identifier import load_identifier
from handrail.reading.local.text import KEPT, clauses, tidy, words
from handrail.reading.local.typos import Typos
from handrail.service.slots import Option

BALANCE = 0.15
"""How far an intent is made up for having fewer examples than the others."""
FAMILIAR_ABOVE, FAMILIAR_SLOPE = 0.62, 15
"""A message is familiar from this share of the score that the examples usually get."""
RELATED_ABOVE, RELATED_SLOPE = 0.36, 25
"""Under this cosine with every example, a message is about something else altogether."""
TOPIC_CLAIMED, SMALL_TALK_CLAIMED = 0.04, 0.4
"""A group is the store's own business once this share of an intent's examples falls in it."""
FEW_EXAMPLES = 11
"""Ten and the label. Among more, a lone example in a group is a stray, and claims nothing."""
_SMALL_TALK = ""
_LEAD_IN = re.compile(
    r"^(?:(?:oh|so|yes|and|also|but|plus|then|btw|by the way|(?:hi|hello|hey)(?: there)?"
    r"|good (?:morning|afternoon|evening)|my name is \w+(?: \w+)?(?=[,.!]| and))[,.!]* )+"
)


class Intents:
    def __init__(self, encoder: Encoder, options: Sequence[Option]) -> None:
        own = [
            Group.of(option.key, [option.label.replace("_", " "), *option.examples])
            for option in options
            if option.key != NONE
        ]
        own = within_limit([group for group in own if group.texts])
        self._keys = [group.answer for group in own]
        self._typos = Typos(encoder, (text for group in own for text in group.texts))
        self._read_message = lru_cache(KEPT)(self._read_with_gist)
        if languages.INTENT in self._keys:
            load_identifier()
        if own:
            self._which = Classifier(encoder, own, NONE)
            self._whether = Classifier(encoder, [*own, *_foreign(encoder, own)], NONE)
            sizes = np.array([len(group.texts) for group in own])
            self._weights = (sizes.mean() / sizes) ** BALANCE
            self._families = Families([option for option in options if option.key in self._keys])

    def __call__(self, question: Question) -> Probabilities:
        said = "\n".join(question.said)
        if languages.INTENT in self._keys and languages.is_foreign(said, self._typos):
            return {languages.INTENT: 1.0}
        return self._read_message(tidy(said))

    def _read_with_gist(self, message: str) -> Probabilities:
        text = _LEAD_IN.sub("", self._typos.mend(message))
        if not self._keys or not words(text):
            return {NONE: 1.0}
        whole = self._read(text)
        # Greetings and contact details dilute a request. Without them it may be surer, not other.
        parts = clauses(text)
        gist = [part for part in parts if self._whether.read(part).get(_SMALL_TALK, 0) < 0.8]
        if not 0 < len(gist) < len(parts):
            return whole
        likeliest = max(self._keys, key=whole.__getitem__)
        return max(whole, self._read(", ".join(gist)), key=lambda reading: reading[likeliest])

    def _read(self, text: str) -> Probabilities:
        scores = self._which.scores(text) * self._weights
        usual = self._families.scores(scores).max() / max(self._which.usual_score, 0.1)
        # An unfamiliar wording is a reason to ask, so by itself it takes away half at most.
        familiar = 0.5 + 0.5 * _rising(FAMILIAR_SLOPE * (usual - FAMILIAR_ABOVE))
        related = _rising(RELATED_SLOPE * (self._which.nearest(text) - RELATED_ABOVE))
        whether = self._whether.read(text)
        in_scope = familiar * related * max(1 - whether[NONE] - whether.get(_SMALL_TALK, 0), 0)
        shares = in_scope * self._families.shares(scores * self._which.sharpness)
        return dict(zip(self._keys, shares.tolist(), strict=True)) | {NONE: 1 - in_scope}


def _rising(x: float) -> float:
    return float(1 / (1 + np.exp(-x)))


def _foreign(encoder: Encoder, intents: Sequence[Group]) -> list[Group]:
    """The groups of the bank that none of a store's intents lays claim to."""
    for_staff = [bank("escalation")[name] for name in ("request", "legal", "payment_issue")]
    topics = [*all_as(NONE, "topics"), *(Group(NONE, group.texts) for group in for_staff)]
    groups = [*topics, *(Group(_SMALL_TALK, group.texts) for group in small_talk())]
    texts = [[group.texts for group in each] for each in (intents, groups)]
    source = [SETTINGS, FEW_EXAMPLES, encoder.digest, texts]
    claims = cached(source, lambda: _claims(encoder, intents, groups))["claims"]
    return [
        group
        for group, claim in zip(groups, claims, strict=True)
        if claim < (TOPIC_CLAIMED if group.answer == NONE else SMALL_TALK_CLAIMED)
    ]


def _claims(encoder: Encoder, intents: Sequence[Group], groups: Sequence[Group]) -> Arrays:
    """For each group, the largest share of one intent's examples that falls in it."""
    # Each answers with its own number, to be told from the rest.
    sorter = Classifier(encoder, [Group(str(n), g.texts) for n, g in enumerate(groups)], NONE)
    claims = np.zeros(len(groups))
    for intent in intents:
        examples = zip(intent.texts, encoder.embed_examples(intent.texts), strict=True)
        scores = np.stack([sorter.scores_of(*example) for example in examples])
        counts = (softmax(scores * sorter.sharpness) > 0.5).sum(axis=0)
        if len(intent.texts) > FEW_EXAMPLES:
            counts[counts == 1] = 0
        claims = np.maximum(claims, counts / len(intent.texts))
    return {"claims": claims}
