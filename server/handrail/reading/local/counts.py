"""Reads how many are meant, where a question's records are whole numbers."""

import re

from handrail.dialogue.questions import NONE, Question
from handrail.reading.local.classifier import Probabilities
from handrail.reading.local.text import tidy

SURE = 0.98
_SPELT = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNT = rf"(\d+|{'|'.join(_SPELT)}|both|all|everything)"
_NO_SPAN = r"\b(?! (?:days?|weeks?|months?)\b)"
_ANSWERED = re.compile(rf"(?<!the )(?<!that )\b{_COUNT}{_NO_SPAN}")
# Unasked, a number may as well be how many they bought, or how long ago.
_VOLUNTEERED = re.compile(
    rf"\b(?:just|only|return(?:ing)?|refund|make (?:it|that)) {_COUNT}{_NO_SPAN}"
    rf"|\b{_COUNT} (?:out )?of (?:the|them|these|those|my)\b"
)


def read_count(question: Question) -> Probabilities:
    keys = [option.key for option in question.options if option.key != NONE]
    for age, message in enumerate(reversed(question.said)):
        pattern = _ANSWERED if question.asked and not age else _VOLUNTEERED
        counts = {_count(each, keys) for each in _found(pattern, tidy(message))}
        if counts:
            shares = dict.fromkeys(counts & set(keys), SURE / len(counts))
            return shares | {NONE: 1 - sum(shares.values())}
    return {NONE: 1.0}


def _found(pattern: re.Pattern[str], text: str) -> list[str]:
    """In "two of the three" and "two, not three", the count is two."""
    text = re.sub(rf"\b(of (?:the|my)|out of|of) {_COUNT}\b", r"of them", text)
    text = re.sub(rf"\b(?:not|instead of|rather than) {_COUNT}\b(?: of)?", "", text)
    return [next(filter(None, match.groups())) for match in pattern.finditer(text)]


def _count(word: str, keys: list[str]) -> str:
    if word in ("all", "everything"):
        return max(keys, key=int)
    return "2" if word == "both" else str(_SPELT.index(word) + 1) if word in _SPELT else word
