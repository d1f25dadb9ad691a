"""Tells a question about how the shop works from a request about the customer's own order."""

import re
from collections.abc import Iterable

from handrail.dialogue import phrasing

_AS_A_RULE = "usually|typically|normally|generally|in general|on average"
_LEAD = (
    r"\W*((hi|hey|hello|there|ok|okay|oh|so|and|but|also|wait|btw|actually|just|first|roughly"
    rf"|quick question|{_AS_A_RULE})\W+)*"
)
_ASKS_HOW_THINGS_ARE = re.compile(
    _LEAD + r"(how (long|much|many|soon|often|quick\w*|fast|late|does|do(?! (i|we)\b)|is|are)"
    r"|what'?s?|which|who|why (do|does|is|are)|when (do|does|is|are)|where (do|does|can)"
    r"|do|does|is|are|am|will(?! (you|u)\b))\b",
    re.IGNORECASE,
)
_ASKS = re.compile(
    _LEAD + r"(how|when|where'?s?|why|can|could|may|should|would|will|any|(i was )?wondering)\b",
    re.IGNORECASE,
)
_SUPPOSES = re.compile(
    _LEAD + r"if\b.*\b((do|does|can|will|would|am|is|are) (i|you|it|that)|how (many|much|long))\b",
    re.IGNORECASE,
)
_WANTS_TO_KNOW = re.compile(
    _LEAD + r"i('d| would)? (just )?(like|want(ed)?|need) to (know|find out|see) "
    r"(how (much|long)|what (your|the)|(your|the) (price|cost))\b",
    re.IGNORECASE,
)
_RELATIVE = re.compile(r"\W*(which|who)\b", re.IGNORECASE)
_WHAT_NOW = re.compile(
    _LEAD + r"(what (do|can|should) (i|we|you) do|what now|can (you|u|someone) help( me)?)"
    r"( (now|please|about (it|this|that)|with (it|this|that)))*\W*",
    re.IGNORECASE,
)
_OWN_ORDER = re.compile(
    r"\b(my|our|this|that|the) (\w+ )?(order|parcel|package|shipment|purchase|delivery(?! \w))\b"
    r"|\b(when|till|until|before) (\w+ )?(my|our) (\w+ ){1,4}(arrives?|delivered|gets? here)\b"
    r"|\bis it too late\b",
    re.IGNORECASE,
)
_OWN_ACCOUNT = re.compile(
    r"\b(my|our) (\w+ )?(account|subscription|membership|bill|balance|order)\b", re.IGNORECASE
)
_POLITE = re.compile(
    r"\b(is it possible|is there (a|any) (way|chance)|do you mind|are you able)\b", re.IGNORECASE
)
_OWN_THING = re.compile(r"\b(my|mine|our|this|these|those|it|them|me)\b", re.IGNORECASE)
_THEIRS = re.compile(r"\b(my|our)\b(?! (bank|card|account)\b)", re.IGNORECASE)
_ABOUT_GOODS = re.compile(
    _LEAD + r"((what \w+ )?(is|are) (the|this|your)|which)\b"
    r"|.*\b((you|u) (have|got|sell|stock|carry|recommend)|how much|in stock|comes? (in|with))\b",
    re.IGNORECASE,
)
_IT = re.compile(r"\bit\b(?! (takes?|costs?|ok|okay|free|true|worth)\b)", re.IGNORECASE)
_WHAT_IF = re.compile(rf"\b(if|policy|{_AS_A_RULE})\b", re.IGNORECASE)
_WENT_WRONG = re.compile(
    r"\b((is|are|was|were|does|did|has|have|wo|ca|could)n['\u2019]?t|not|cannot|never|why|wrong"
    r"|invalid|error|declined|rejected|expired|forgot|missing|(was|been|got|you) charged|still)\b",
    re.IGNORECASE,
)
_ASKS_STAFF_TO_ACT = re.compile(
    r"\b((can|could|would|will) (you|u|someone)|please|pls)\b.*\b(my|me|our)\b", re.IGNORECASE
)


def question_in(text: str) -> str:
    """From the clause that opens a question to the end of its sentence. Empty if none does."""
    for sentence in re.split(r"(?<=[.?!])\s+|\n", text):
        for place, clause in enumerate(phrasing.clauses(sentence)):
            if place and _RELATIVE.match(clause) and not sentence.endswith("?"):
                continue  # It says more of a thing that was just named.
            if any(each.match(clause) for each in (_ASKS_HOW_THINGS_ARE, _ASKS, _WANTS_TO_KNOW)):
                return sentence[sentence.index(clause) :]
        if sentence.endswith("?") or _SUPPOSES.match(sentence):
            return sentence
    return ""


def asks_what_now(question: str) -> bool:
    """As "what do I do?" does, which leaves the story before it a request."""
    return bool(_WHAT_NOW.fullmatch(question))


def tells_of_their_own(text: str) -> bool:
    return _in_fact(_THEIRS, text)


def about_own_order(question: str) -> bool:
    return _in_fact(_OWN_ORDER, question)


def asks_how_things_are(question: str) -> bool:
    """As "how long do I have?" does, and "can I send it back?" does not."""
    request = about_own_order(question) or _in_fact(_POLITE, question)
    return bool(_ASKS_HOW_THINGS_ARE.match(question)) and not request


def about_their_account(text: str) -> bool:
    """As "when is my membership due?" is, which no article can know."""
    return bool(_OWN_ACCOUNT.search(text))


def speaks_of_it(question: str) -> bool:
    """As "is it out for delivery?" does, and "does it cost anything?" does not."""
    return _in_fact(_IT, question)


def in_general(question: str) -> bool:
    return not _OWN_THING.search(question) or bool(_WHAT_IF.search(question))


def about_goods(question: str) -> bool:
    """As "is the coat warm?" and "do you sell coats?" are, and "can a coat be washed?" is not."""
    return bool(_ABOUT_GOODS.match(question))


def needs_staff(text: str) -> bool:
    """As "why won't my code work?" does, and "where does my code go?" does not."""
    return _in_fact(_WENT_WRONG, text) or bool(_ASKS_STAFF_TO_ACT.search(text))


def goes_beyond(question: str, passage: str, examples: Iterable[str]) -> bool:
    """Whether the passage takes up a word of the question that an intent's examples never use.

    That tells "can I return sale items?" from "can I return an item?".
    """
    return bool((_roots(question) & _roots(passage)) - _roots(" ".join(examples)))


def _in_fact(pattern: re.Pattern[str], text: str) -> bool:
    """Whether the text says so, and not as a supposition or of things in general."""
    return bool(pattern.search(text)) and not _WHAT_IF.search(text)


def _roots(text: str) -> set[str]:
    return {word.removesuffix("s") for word in phrasing.words(text) if len(word) > 3}
