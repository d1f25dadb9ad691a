"""Reads the reply to a closed question: a read-back, a yes or no, "anything else?"."""

from handrail.dialogue.questions import NONE, Question
from handrail.reading.local.bank import all_as, bank
from handrail.reading.local.classifier import Classifier, Group, Probabilities
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.text import tidy

# For each kind of question, the answer that each group of answers.toml gives.
_MEANINGS = {
    "confirm": {"yes": "yes", "no": "no", "correction": "correction", "unclear": "unclear"},
    "yes_no": {
        "yes": "yes",
        "worked": "yes",
        "no": "no",
        "failed": "no",
        "correction": "no",
        "unclear": NONE,
    },
    "more": {"done": "done", "more": "more"},
}
_OTHERWISE = {"confirm": "unclear", "yes_no": NONE, "more": "more"}


class Replies:
    def __init__(self, encoder: Encoder, kind: str) -> None:
        answers, otherwise = bank("answers"), _OTHERWISE[kind]
        groups = [Group(answer, answers[name].texts) for name, answer in _MEANINGS[kind].items()]
        self._classifier = Classifier(encoder, [*groups, *all_as(otherwise, "topics")], otherwise)

    def __call__(self, question: Question) -> Probabilities:
        return self._classifier.read(tidy("\n".join(question.said)))
