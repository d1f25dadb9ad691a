"""Reads which of the values found in a text fills a slot, from the words around each."""

import re
from collections.abc import Iterator

import numpy as np

from handrail.dialogue.questions import NONE, Question
from handrail.reading.local.classifier import Probabilities, softmax
from handrail.reading.local.encoder import Encoder
from handrail.reading.local.negation import NEGATOR
from handrail.reading.local.text import fold, split_clauses, words

# A mention's score is in log odds against another's.
RULED_OUT, NO_VALUE, DOUBTED = -12.0, -7.0, -3.5
PREFERRED, NAMED, LATER_MESSAGE = 4.0, 4.0, 18.0
_MARK = "\ufffc"
_LINK = (
    r"(?:\s+(?:is|was|it|the|my|order|number|no|e-?mail|address|one|to|be|use|under"
    r"|for))*[\s#]*$"
)
_DENIED_BEFORE = re.compile(
    rf"(?:(?!no\b)(?:{NEGATOR.pattern})|\b(?:ignore|disregard|old|previous|former"
    rf"|used to|no longer|mistyped)\b){_LINK}"
)
_DENIED_AFTER = re.compile(
    r"^\s*(?:(?:is|was) (?:wrong|incorrect|a typo|a mistake|old|(?:my|the|an) (?:old|wrong)"
    r"(?: (?:one|number|order|e-?mail|address))?)|(?:is|was)(?: not|n'?t) (?:right|correct|it|mine"
    r"|the (?:right )?one)|by mistake)\W*$"
)
_PREFERRED = re.compile(
    r"\b(?:meant?|should (?:be|have)|actually|correct|right|new|current|now|use|try"
    r"|make (?:it|that)|used|ordered|rather|sorry|oops|it'?s|it is)\b"
)
_BARE_NUMBER = re.compile(r"\+?\d{5,}")
_OTHER_NUMBERS = (
    "phone number",
    "mobile number",
    "call me",
    "order number",
    "tracking number",
    "card number",
    "account number",
    "zip code",
    "price paid",
)


class Candidates:
    def __init__(self, encoder: Encoder) -> None:
        self._embed = encoder.embed

    def __call__(self, question: Question) -> Probabilities:
        keys = {fold(o.label): o.key for o in question.options if o.key != NONE}
        scores = dict.fromkeys(keys.values(), 0.0)
        subject = fold(question.subject)
        mentioning = [found for said in question.said if (found := [*_mentions(fold(said), keys)])]
        for position, mentions in enumerate(mentioning):
            for key, before, after in mentions:
                score = self._score(key, before, after, subject)
                scores[key] = score if score < 0 else score + position * LATER_MESSAGE
        shares = softmax(np.array([*scores.values(), NO_VALUE]))
        return dict(zip([*scores, NONE], shares.tolist(), strict=True))

    def _score(self, key: str, before: str, after: str, subject: str) -> float:
        if _DENIED_BEFORE.search(before) or _DENIED_AFTER.search(after):
            return RULED_OUT
        if re.search(rf"\bwrong{_LINK}", before):
            return DOUBTED
        preferred = _PREFERRED.search(before) or after.strip().startswith("instead")
        score = PREFERRED if preferred else 0.0
        # Words that stand before another value, as in "order 123 (a@b.c)", name that one.
        nearest = re.split(r"[\d@]\S*", before)[-1]
        naming = words(after if re.match(r"\s*is (?:my|the)\b", after) else nearest)[-4:]
        # An email can be nothing else, and "tracking for 123" does not say what 123 is.
        if "@" in key or not (naming and subject) or naming[-1] in ("for", "of", "about"):
            return score
        context, own = self._embed(" ".join(naming)), self._embed(subject)
        fit = float(context @ own)
        if not _BARE_NUMBER.fullmatch(key):
            return score + 3 * NAMED * max(fit - 0.2, 0)
        others = [self._embed(thing) for thing in _OTHER_NUMBERS]
        rival = max(float(context @ other) for other in others if other @ own < 0.6)
        if rival > max(0.5, fit + 0.15):
            return RULED_OUT
        return score + NAMED * (fit > max(0.4, rival))


def _mentions(text: str, keys: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    """Each candidate in a text, with the words of its clause before and after it."""
    if not keys:
        return
    labels = "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{labels})(?!\w)")
    text = text.replace(_MARK, "")
    found = iter(pattern.findall(text))
    for clause in split_clauses(pattern.sub(_MARK, text).replace(":", " ")):
        around = clause.split(_MARK)
        for at in range(len(around) - 1):
            yield keys[next(found)], around[at], around[at + 1]
