"""Finds values of a given shape in a message, however they were spaced, cased or punctuated."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.numbers import get_decimal_symbol
from email_validator import EmailNotValidError, validate_email
from phonenumbers import PhoneNumberFormat, PhoneNumberMatcher, format_number
from phonenumbers.phonenumbermatcher import Leniency
from price_parser import Price

MOST_GROUPS = 12
"""How many spaced groups one value may be typed in."""

_EMAIL = re.compile(
    r"(?<![\w.%+'-])[\w.%+'-]{1,64}(?: ?@ ?(?:[\w-]+\.)+| at (?:[\w-]+ dot )+)[^\W\d_]{2,}",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*(?!\w)")
_GROUP = re.compile(r"[^\W_]+")
_GAP = re.compile(r"[ ./#-]{1,3}")
_POSTCODES = {
    "US": r"\d{5}(-\d{4})?",
    "GB": r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}",
    "CA": r"[A-Z]\d[A-Z] \d[A-Z]\d",
    "IE": r"[A-Z]\d[\dW] [A-Z\d]{4}",
    "NL": r"\d{4} [A-Z]{2}",
}


class Found(NamedTuple):
    value: str
    typed: str


def find(pattern: str, text: str, locale: str) -> list[Found]:
    if pattern == "email":
        return list(_emails(text))
    # The digits in an address of email are no number of any kind.
    text = _EMAIL.sub("@", text)
    region = _region_of(locale)
    match pattern:
        case "phone":
            matches = PhoneNumberMatcher(text, region, Leniency.POSSIBLE)
            return [
                Found(format_number(match.number, PhoneNumberFormat.E164), match.raw_string)
                for match in matches
            ]
        case "amount" | "number":
            return list(_numbers(text, locale))
        case "postcode":
            pattern = _POSTCODES.get(region or "", r"\d{4,6}")
    return _shaped(re.compile(pattern), text)


@cache
def _region_of(locale: str) -> str | None:
    return Locale.parse(locale).territory


def _emails(text: str) -> Iterator[Found]:
    for match in _EMAIL.finditer(text):
        typed = match[0].lstrip(".'")
        spelled = re.sub(" dot ", ".", re.sub(" at ", "@", typed.lower())).replace(" ", "")
        try:
            address = validate_email(spelled, check_deliverability=False, test_environment=True)
        except EmailNotValidError:
            continue
        yield Found(address.normalized.lower(), typed)


def _numbers(text: str, locale: str) -> Iterator[Found]:
    for match in _NUMBER.finditer(text):
        # Only "1,234" and "1.234" can be read two ways; the store's locale settles them.
        ambiguous = re.fullmatch(r"\d{1,3}[.,]\d{3}", match[0])
        separator = get_decimal_symbol(locale) if ambiguous else None
        amount = Price.fromstring(match[0], decimal_separator=separator).amount
        if amount is not None:
            yield Found(str(amount), match[0])


def _shaped(shape: re.Pattern[str], text: str) -> list[Found]:
    spans = {
        match.span(): match[0]
        for match in shape.finditer(text)
        if match[0] and not _touches_a_word(text, *match.span())
    }
    for start, end in _runs(text):
        if not any(start < taken_end and taken < end for taken, taken_end in spans):
            spellings = _spellings(text[start:end])
            if value := next(filter(shape.fullmatch, spellings), None):
                spans[start, end] = value
    return [
        Found(unicodedata.normalize("NFKC", value), text[start:end])
        for (start, end), value in sorted(spans.items())
    ]


def _touches_a_word(text: str, start: int, end: int) -> bool:
    return text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()


def _runs(text: str) -> Iterator[tuple[int, int]]:
    """Spans of neighbouring groups that hold a digit, the longest from each group first."""
    groups = list(_GROUP.finditer(text))

    def joined(left: int) -> bool:
        inside = 0 <= left < len(groups) - 1
        return inside and bool(_GAP.fullmatch(text, groups[left].end(), groups[left + 1].start()))

    def cuts_a_number(left: int) -> bool:
        return joined(left) and groups[left][0].isdigit() and groups[left + 1][0].isdigit()

    for first in range(len(groups)):
        last = first
        while last - first < MOST_GROUPS - 1 and joined(last):
            last += 1
        for end in range(last, first - 1, -1):
            span = groups[first].start(), groups[end].end()
            whole = first == end or not (cuts_a_number(first - 1) or cuts_a_number(end))
            if whole and re.search(r"\d", text[slice(*span)]):
                yield span


def _spellings(typed: str) -> Iterator[str]:
    groups = _GROUP.findall(typed)
    bare = "".join(groups)
    parted = re.findall(r"\d+|\D+", bare)
    forms = [bare, f"#{bare}", "-".join(groups), " ".join(groups), "-".join(parted)]
    forms += [" ".join(parted), f"{bare[:-3]} {bare[-3:]}"]
    for form in forms:
        yield from (form.upper(), form.lower())
    # "order#123" and "no123" glue a word to the value.
    if len(groups) == 1 and len(parted) == 2 and parted[0].lower() in ("order", "no", "id", "nr"):
        yield from _spellings(parted[1])
