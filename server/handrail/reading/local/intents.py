"""Reads which of a store's intents a message has, if any."""

from collections.abc import Sequence

import numpy as np

from handrail.dialogue.questions import NONE, Question
from handrail.reading.local.bank import all_as, bank, small_talk
from handrail.reading.local.classifier import Classifier, Group, Probabilities
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.text import tidy
from handrail.service.slots import Option


class Intents:
    def __init__(self, encoder: Encoder, options: Sequence[Option]) -> None:
        own = [
            Group.of(option.key, [option.label.replace("_", " "), *option.examples])
            for option in options
            if option.key != NONE
        ]
        staff = [Group(NONE, g.texts) for key, g in bank("escalation").items() if key != NONE]
        topics = [*all_as(NONE, "topics"), *staff, *small_talk()]
        foreign = [topic for topic in topics if not _collides(encoder, topic, own)]
        self._classifier = Classifier(encoder, [*own, *foreign], NONE)

    def __call__(self, question: Question) -> Probabilities:
        return self._classifier.read(tidy("\n".join(question.said)))


def _collides(encoder: Encoder, topic: Group, intents: Sequence[Group]) -> bool:
    """Whether the store's examples cover a topic nearly as well as the topic's own do."""
    vectors = encoder.embed_examples(topic.texts)
    among_own = np.sort(vectors @ vectors.T, axis=1)[:, -2]
    theirs = np.concatenate([encoder.embed_examples(g.texts) for g in intents if g.texts])
    return bool(np.mean((vectors @ theirs.T).max(axis=1) > np.maximum(among_own, 0.7)) > 0.4)
