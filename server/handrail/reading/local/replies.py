"""Reads the reply to a closed question, such as a read-back or "anything else?"."""

from handrail.dialogue.questions import NONE, Question
from handrail.reading.local.bank import bank
from handrail.reading.local.classifier import Classifier, Group, Probabilities
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.text import tidy

# For each kind of question, the answer that each group of answers.toml gives.
_MEANINGS = {
    "confirm": {"yes": "yes", "no": "no", "correction": "correction", "unclear": "unclear"},
    "yes_no": {
        "yes": "yes",
        "agrees": "yes",
        "worked": "yes",
        "no": "no",
        "failed": "no",
        "correction": "no",
        "unclear": NONE,
    },
    "fixed": {
        "trying": NONE,
        "yes": "yes",
        "worked": "yes",
        "no": "no",
        "failed": "no",
        "unclear": NONE,
    },
    "more": {"done": "done", "more": "more"},
}
_OTHERWISE = {"confirm": "unclear", "yes_no": NONE, "fixed": NONE, "more": "more"}


class Replies:
    def __init__(self, encoder: Encoder, kind: str) -> None:
        answers, otherwise = bank("answers"), _OTHERWISE[kind]
        groups: list[Group] = []
        for name, answer in _MEANINGS[kind].items():
            # An example in two groups, such as "ok", belongs to the earlier one.
            taken = {text for group in groups for text in group.texts}
            groups.append(Group(answer, tuple(t for t in answers[name].texts if t not in taken)))
        # A request is no answer, except that to describe the fault again says the fix failed.
        for name, topic in bank("topics").items():
            failed = kind == "fixed" and name == "site-trouble"
            groups.append(Group("no" if failed else otherwise, topic.texts))
        self._classifier = Classifier(encoder, groups, otherwise)

    def __call__(self, question: Question) -> Probabilities:
        return self._classifier.read(tidy("\n".join(question.said)))
