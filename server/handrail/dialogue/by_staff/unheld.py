"""Finds the amounts in a draft that no receipt holds, however they are spelled."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel import Locale, numbers
from text_to_num import alpha2digit  # type: ignore[import-untyped]

from handrail.dialogue import events as e
from handrail.dialogue import patterns
from handrail.dialogue.desk_events.runs import MODEL

_NUMBER = r"(?:\d{1,3}(?:[ ']\d{3}(?!\d))+|\d+)(?:[.,]\d+)*|(?<=[$€£])\.\d+"
_SCALES = {"k": 1000, "grand": 1000, "thousand": 1000, "1000": 1000, "million": 10**6}
_CENTS = r"(?:cents?|pence|penny|pennies|p)\b|¢"
_SLANG = {"buck": "dollar", "quid": "pound"}
_NAMES = "dollar euro pound yen franc krona krone peso rupee"
_PAYING = re.compile(
    r"\b(refund|credit|pa[yi]|reimburs|compensat|discount|voucher|goodwill|owe|charg|cost|fee"
    r"|price|total|amount|worth)\w*:?(\s+[^\W\d]+){0,4}\s+$",
    re.I,
)
_PAID = re.compile(
    r"\s+(back|off|refund|credit|discount|voucher|goodwill|(in |as )?store credit)", re.I
)
_CLAUSE_ENDS = re.compile(r"\s*($|[.,;!?)](?!\d)|(to|for|on|in|as|and|today|now|from)\b)", re.I)
_NAMES_A_THING = re.compile(r"\b(order|section|policy|on|by|within|in|at|the|this|that)\s+$", re.I)
_MEASURE = re.compile(r"\s?(%|percent|[ap]\.?m\b|(kg|lbs?|cm|oz|hours?|days?)\b|\.\d)", re.I)


class Amount(NamedTuple):
    value: Decimal
    foreign: bool
    written: str


class Holdings:
    """The amounts that a conversation's receipts hold."""

    def __init__(self, currency: str, locale: str) -> None:
        self._currency, self._locale = currency, locale
        self._held: set[tuple[Decimal, bool]] = set()
        self._calls: dict[str, e.CallStarted] = {}
        self._unread: list[Iterator[object]] = []
        """Most chats have no draft, so receipts are read only once there is one."""

    def take(self, event: e.Event) -> None:
        match event:
            case e.CallStarted():
                self._calls[event.key] = event
            case e.CallFinished() if call := self._calls.pop(event.key, None):
                self._unread.append(_findings(call, event))

    def unheld_in(self, draft: str) -> list[str]:
        for text in _texts(self._unread):
            self._held |= {each[:2] for each in amounts_in(text, *self._store)}
        self._unread.clear()
        found = amounts_in(draft, *self._store)
        return list(dict.fromkeys(each.written for each in found if each[:2] not in self._held))

    @property
    def _store(self) -> tuple[str, str]:
        return self._currency, self._locale


def amounts_in(text: str, currency: str, locale: str) -> Iterator[Amount]:
    text = _in_digits(text, locale)
    own, pattern = _marks(currency, locale)
    for match in pattern.finditer(text):
        mark = (match["before"] or match["after"] or "").lower()
        if not (mark or match["small"] or _is_bare_amount(match, text)):
            continue
        digits = re.sub(r"^\.", "0.", re.sub("[ ']", "", match["n"]))
        for found in patterns.find("amount", digits, locale):
            value = Decimal(found.value) * _SCALES.get((match["scale"] or "").lower(), 1)
            value = value / 100 if match["small"] else value + Decimal(match["cents"] or 0) / 100
            name = mark.removesuffix("s")
            foreign = bool(mark) and not {mark, name, _SLANG.get(name)} & own
            yield Amount(value, foreign, match[0].strip())


def _is_bare_amount(match: re.Match[str], text: str) -> bool:
    """With no currency, it takes two decimals or a word of paying to make a number money."""
    before, after = text[max(0, match.start() - 80) : match.start()], text[match.end() :][:40]
    if re.search(r"[\w#/:.-]$", before) or re.match(r"\w|[/:-]\w", after) or _MEASURE.match(after):
        return False
    if re.search(r"[.,]\d\d$", match["n"]) or _PAID.match(after):
        return True
    paying = _PAYING.search(before) and not _NAMES_A_THING.search(before)
    return bool(paying and _CLAUSE_ENDS.match(after))


def _in_digits(text: str, locale: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("\u2019", "'")
    text = "".join(c for c in plain if unicodedata.category(c) != "Cf" and c not in "*_`")
    units = "|".join([*_NAMES.split(), *_SLANG, "cent"])
    text = re.sub(rf"-(?=({units})s?\b)", " ", text, flags=re.I)
    for language in dict.fromkeys([Locale.parse(locale).language, "en"]):
        with suppress(ValueError):  # It knows only a few languages.
            text = alpha2digit(text, language, 0)
    return re.sub(rf"\ban? (?=({units}|grand)\b)", "1 ", text, flags=re.I)


@cache
def _marks(currency: str, locale: str) -> tuple[frozenset[str], re.Pattern[str]]:
    """The store's own marks of money, and the pattern of an amount in any currency."""
    symbol = numbers.get_currency_symbol(currency, locale)
    names = [numbers.get_currency_name(currency, n, at) for n in (1, 2) for at in (locale, "en")]
    own = {currency, symbol, *re.findall(r"[^\w\s.]", symbol), *(n.split()[-1] for n in names)}
    codes = "|".join([*map(re.escape, own), "USD", "EUR", "GBP", "CAD", "AUD", "CHF", "JPY"])
    sign = rf"[$€£¥₹]|(?<![^\W\d])(?:{codes})(?![^\W\d])"
    words = "|".join([*_NAMES.split(), *_SLANG])
    pattern = (
        rf"(?:(?P<before>{sign})\s?)?(?P<n>{_NUMBER})(?:\s?(?P<scale>{'|'.join(_SCALES)})\b)?"
        rf"(?:[\s-]?(?P<small>{_CENTS})|[\s-]?(?:US )?(?P<after>(?:{words})s?\b|(?:{sign})(?!\d))"
        rf"(?:,?(?: and)? (?P<cents>\d\d?)(?: ?(?:{_CENTS})|(?=[.,!?](?!\d)|$)))?)?"
    )
    return frozenset(each.lower() for each in own), re.compile(pattern, re.I)


def _findings(call: e.CallStarted, finished: e.CallFinished) -> Iterator[object]:
    """What a system reported or carried out. What was only asked of it proves nothing."""
    if run := finished.run:
        calls = [each for node in run.nodes for each in node.calls if each.name != MODEL]
        yield [each.note for each in calls if each.receipt.status == "ok"]
    if finished.receipt.status == "ok":
        yield finished.model_dump(include={"values", "records", "facts", "card"})
        # A model must not vouch for its own figure.
        yield "" if run and run.used_a_model else finished.note
        yield call.values if call.changes and not call.probe else {}


def _texts(found: object) -> Iterator[str]:
    if isinstance(found, str):
        yield found
    elif isinstance(found, dict | list | tuple | Iterator):
        for each in found.values() if isinstance(found, dict) else found:
            yield from _texts(each)
