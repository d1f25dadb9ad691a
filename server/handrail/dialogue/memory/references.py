"""Tells when a message refers to an earlier chat, and to which days."""

import re
from datetime import date, timedelta
from typing import Literal

Reference = Literal["chat", "order", "request"]

_WHEN = (
    r"(yesterday|earlier|before|previously|recently|the other (day|week)|this morning|\w+ ago"
    r"|(last|this) (time|night|week(end)?|month)|(mon|tues|wednes|thurs|fri|satur|sun)day)"
)
_TOLD = (
    r"(asked|requested|reported|mentioned|discussed|raised|contacted|messaged|chatted|spoke"
    r"|talked|told you|wrote to you|got in touch|reached out|(was|were) (asking|talking|chatting))"
)
_WE = r"(i|we)('ve|'d| have| had)?( already| just)?"
_SAME_CLAUSE = r"((?!\b(and|but|because|so|when)\b)[^.?!,;]){0,50}"
_FORMS: dict[Reference, str] = {
    "order": rf"same (order|one|parcel|package) (as|from)\b[^.?!]{{0,30}}\b{_WHEN}"
    r"|order from (the |my |our )?(last|previous) (time|chat|conversation)",
    "chat": r"(last|previous|earlier|prior|past|other|old|\w+day'?s) (chat|conversation)s?"
    rf"|(my|our|the|that) (chat|conversation) (\w+ ){{0,4}}{_WHEN}"
    rf"|last time {_WE} {_TOLD}|did (i|we) (ask|talk|discuss|chat)\b[^.?!]{{0,30}}\b{_WHEN}",
    "request": rf"{_WE} {_TOLD}\b{_SAME_CLAUSE}\b{_WHEN}|{_WHEN},? {_WE} {_TOLD}"
    rf"|(my|the) request (from|of) (\w+ ){{0,2}}{_WHEN}",
}


def reference_in(text: str) -> Reference | None:
    """A time alone is not one: "I ordered it last week" says nothing of a chat."""
    plain = " ".join(text.lower().replace("\u2019", "'").split())
    return next((kind for kind, form in _FORMS.items() if re.search(rf"\b({form})\b", plain)), None)


def days_meant(text: str, today: date, locale: str) -> tuple[date, date] | None:
    """The first and the last."""
    from handrail.dialogue.dates import find_dates  # Slow to load, and seldom needed.

    if days := [date.fromisoformat(each.value) for each in find_dates(text, today, "past", locale)]:
        return min(days), max(days)
    monday, first = today - timedelta(today.weekday()), today.replace(day=1)
    day = timedelta(1)
    spans = {
        "last week": (monday - 7 * day, monday - day),
        "last month": ((first - day).replace(day=1), first - day),
        "last night": (today - day, today),
    }
    return next((span for words, span in spans.items() if words in text.lower()), None)
