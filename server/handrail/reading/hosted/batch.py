"""A batch of questions as a hosted model gets it: the store's words apart from everyone else's."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from handrail.dialogue.questions import NONE, Question, ReaderError, Utterance
from handrail.service.slots import Option

UTTERANCE_LENGTH = 1000
EXAMPLES_SENT = 5
_FOUND_AT_RUN_TIME = ("candidate", "record")
"""Kinds whose options a customer typed or a back end reported, which makes them data too."""

Stated = Mapping[str, Mapping[str, float]]
"""Probabilities as a model gave them, by question name and label."""


@dataclass(frozen=True)
class Item:
    """One question. Nothing here but the values of `keys` comes from the conversation."""

    prompt: str
    passage: str
    """The name of the part of the data that it is about."""
    options: dict[str, str]
    """Descriptions by label."""
    keys: dict[str, str]
    """Option keys by label."""


class Batch:
    def __init__(self, transcript: Sequence[Utterance], questions: Sequence[Question]) -> None:
        self._conversation = [
            {"speaker": each.speaker, "text": each.text[:UTTERANCE_LENGTH]} for each in transcript
        ]
        self._passages: dict[str, dict[str, Any]] = {}
        self.items = {f"q{n}": self._item(question) for n, question in enumerate(questions, 1)}

    @property
    def data(self) -> dict[str, Any]:
        return {"conversation": self._conversation, "passages": self._passages}

    def probabilities(self, stated: Stated) -> list[dict[str, float]]:
        """For each question in order, by option key. Raises `ReaderError`."""
        return [_checked(item, stated.get(name, {})) for name, item in self.items.items()]

    def _item(self, question: Question) -> Item:
        options, keys, values = {}, {}, {}
        for number, option in enumerate(question.options, 1):
            if question.kind in _FOUND_AT_RUN_TIME and option.key != NONE:
                label = f"value{number}"
                values[label] = list(dict.fromkeys([option.label, option.key]))
                options[label] = f"The one listed as {label} under the passage's values"
            else:
                label = option.key
                options[label] = _describe(option)
            keys[label] = option.key
        parts = {"said": list(question.said), "known": list(question.known), "values": values}
        passage = self._name({part: content for part, content in parts.items() if content})
        asked = " The agent has just asked for it." if question.asked else ""
        return Item(question.prompt + asked, passage, options, keys)

    def _name(self, passage: dict[str, Any]) -> str:
        """Most questions are about the same words, which are sent once."""
        names = (name for name, each in self._passages.items() if each == passage)
        name = next(names, f"p{len(self._passages) + 1}")
        self._passages[name] = passage
        return name


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _describe(option: Option) -> str:
    examples = option.examples[:EXAMPLES_SENT]
    parts = [option.label, option.description, f"Examples: {as_json(examples)}" if examples else ""]
    return ". ".join(part.rstrip(".") for part in parts if part)


def _checked(item: Item, stated: Mapping[str, float]) -> dict[str, float]:
    # What the model wrote is never quoted: a customer may have dictated it.
    if not stated.keys() <= item.keys.keys():
        raise ReaderError("it picked an option that was not offered")
    if not all(0 <= probability <= 1 for probability in stated.values()):
        raise ReaderError("it gave a probability outside 0 to 1")
    total = sum(stated.values())
    if not total:
        raise ReaderError("it left a question unanswered")
    # Scaling a shortfall up would turn a lone 0.3 into a certainty, so it is spread evenly.
    spare = max(0, 1 - total) / len(item.keys)
    return {key: stated.get(label, 0) / max(1, total) + spare for label, key in item.keys.items()}
