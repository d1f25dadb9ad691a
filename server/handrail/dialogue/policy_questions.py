"""Tells a question about how the shop works from a request about the customer's own order."""

import re
from collections.abc import Iterable

from handrail.dialogue import phrasing

_LEAD = r"\W*((hi|hey|hello|ok|okay|oh|so|and|but|also|wait|btw|actually|just|first)\W+)*"
_ASKS_HOW_THINGS_ARE = re.compile(
    _LEAD + r"(how (long|much|many|soon|often|quick\w*|fast|late|does|is|are)|what'?s?|which|who"
    r"|why (do|does|is|are)|when (do|does|is|are)|where (do|does|can)|do|does|is|are|am"
    r"|will(?! (you|u)\b))\b",
    re.IGNORECASE,
)
_ASKS = re.compile(
    _LEAD + r"(how|when|where'?s?|why|can|could|may|should|would|will|any|i was wondering)\b",
    re.IGNORECASE,
)
_OWN_ORDER = re.compile(
    r"\b(my|our|this|that|the) (\w+ )?(order|parcel|package|shipment|purchase|delivery(?! \w))\b"
    r"|\b(when|till|until|before) (\w+ )?(my|our) (\w+ ){1,4}(arrives?|delivered|gets? here)\b"
    r"|\b(is it too late|is it possible|is there (a|any) (way|chance)|do you mind|are you able)\b",
    re.IGNORECASE,
)
_OWN_THING = re.compile(r"\b(my|mine|our|this|these|those|it|them|me)\b", re.IGNORECASE)
_IT = re.compile(r"\bit\b(?! (takes?|costs?|ok|okay|free|true|worth)\b)", re.IGNORECASE)
_WHAT_IF = re.compile(r"\b(if|policy)\b", re.IGNORECASE)


def question_in(text: str) -> str:
    """From the clause that opens a question to the end of its sentence. Empty if none does."""
    for sentence in re.split(r"(?<=[.?!])\s+|\n", text):
        for clause in phrasing.clauses(sentence):
            if _ASKS_HOW_THINGS_ARE.match(clause) or _ASKS.match(clause):
                return sentence[sentence.index(clause) :]
        if sentence.endswith("?"):
            return sentence
    return ""


def about_own_order(question: str) -> bool:
    return bool(_OWN_ORDER.search(question)) and not _WHAT_IF.search(question)


def asks_how_things_are(question: str) -> bool:
    """As "how long do I have?" does, and "can I send it back?" does not."""
    return bool(_ASKS_HOW_THINGS_ARE.match(question)) and not about_own_order(question)


def speaks_of_it(question: str) -> bool:
    """As "is it out for delivery?" does, and "does it cost anything?" does not."""
    return bool(_IT.search(question)) and not _WHAT_IF.search(question)


def in_general(question: str) -> bool:
    return not _OWN_THING.search(question) or bool(_WHAT_IF.search(question))


def goes_beyond(question: str, passage: str, examples: Iterable[str]) -> bool:
    """Whether the passage takes up a word of the question that an intent's examples never use.

    That tells "can I return sale items?" from "can I return an item?".
    """
    return bool((_roots(question) & _roots(passage)) - _roots(" ".join(examples)))


def _roots(text: str) -> set[str]:
    return {word.removesuffix("s") for word in phrasing.words(text) if len(word) > 3}
