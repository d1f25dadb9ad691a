"""Reads what any message may carry: a call for staff, an instruction, a move."""

from handrail.dialogue.questions import NONE, Question
from handrail.reading.local.bank import all_as, bank, small_talk
from handrail.reading.local.classifier import Classifier, Probabilities
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.text import clauses, holds_value, pieces, tidy

TRIGGER_BAR = 0.25
"""Higher than usual: every clause of every message is a chance of a false alarm."""


class Triggers:
    """Finds a trigger wherever in a message it stands."""

    def __init__(self, encoder: Encoder, kind: str) -> None:
        groups = [*bank(kind).values(), *all_as(NONE, "topics"), *small_talk()]
        self._classifier = Classifier(encoder, groups, NONE, TRIGGER_BAR)

    def __call__(self, question: Question) -> Probabilities:
        parts = pieces(tidy("\n".join(question.said)))
        return min(map(self._classifier.read, parts), key=lambda reading: reading[NONE])


class Moves:
    """A move has to be all that a message does, except that a never mind may lead on."""

    def __init__(self, encoder: Encoder) -> None:
        groups = [*bank("move").values(), *all_as(NONE, "topics", "replies")]
        self._classifier = Classifier(encoder, groups, NONE)

    def __call__(self, question: Question) -> Probabilities:
        said = "\n".join(question.said)
        text = tidy(said)
        whole = self._classifier.read(text)
        parts = [(part, self._classifier.read(part)) for part in clauses(text)]
        dropping = max([whole, *(reading for _, reading in parts)], key=lambda r: r["never-mind"])
        if dropping["never-mind"] > 0.85:
            return dropping
        if holds_value(said):
            return {NONE: 1.0}
        # A word or two, such as "sorry" or "yes", is too little to be a request of its own.
        longer = [reading for part, reading in parts if len(part.split()) > 2]
        return max([whole, *longer], key=lambda reading: reading[NONE])
