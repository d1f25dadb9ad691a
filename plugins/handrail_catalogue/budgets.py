"""Reads how much a customer wants to spend."""

import re
from dataclasses import dataclass
from decimal import Decimal

from price_parser import Price

LEEWAY = Decimal("1.2")
"""So that "about 100" reaches 120."""
_NUMBER = r"\d{1,9}(?:[.,]\d{1,3}){0,3}(?!\d)"
_UNIT = r"(?:[$€£¥]|(?:dollars?|bucks|euros?|pounds|quid|usd|eur|gbp)\b)"
_MEASURE = r"\s?(?:k?g|grams?|lbs?|oz|l|lit\w+|c?m|inch\w*|people|persons?|days?|degrees?)\b"
_SUM = rf"{_UNIT}?\s?({_NUMBER})(?![.,]\d|{_MEASURE})\s?{_UNIT}?"
_RANGE = re.compile(rf"(?:between |(?=[$€£¥])){_SUM}\s?(?:and|to|-)\s?{_SUM}")
_AT_MOST = re.compile(
    r"(?:<|\b(?:under|below|(?:less|cheaper) than|up to|at most|max(?:imum)?|within|budget|spend"
    rf"|(?:no|not|nothing)(?: \w+){{0,3}} (?:more than|over|above))(?: is| of|:)?) ?{_SUM}"
    rf"|{_SUM} ?(?:or (?:less|under)|max|tops|at most|budget|to spend)"
)
_ABOUT = re.compile(
    rf"(?:~|\b(?<!what )(?<!how )(?:about|around|roughly|approx\w*)) ?{_SUM}|{_SUM} ?(?:ish|or so)"
)
_AT_LEAST = re.compile(rf"\b(?:over|above|more than|at least) {_SUM}")
_PRICED = re.compile(rf"{_UNIT}\s?({_NUMBER})|({_NUMBER})\s?{_UNIT}")


@dataclass(frozen=True)
class Budget:
    least: Decimal = Decimal(0)
    most: Decimal = Decimal("Infinity")
    aim: Decimal | None = None

    def allows(self, amount: Decimal) -> bool:
        return self.least <= amount <= self.most


def split_budget(text: str) -> tuple[Budget | None, str]:
    """The budget, and the text without it."""
    text = text.casefold()
    for pattern in (_RANGE, _AT_MOST, _ABOUT, _AT_LEAST, _PRICED):
        if match := pattern.search(text):
            sums = sorted(Price.fromstring(x).amount or Decimal(0) for x in match.groups() if x)
            if pattern is _RANGE:
                budget = Budget(sums[0], sums[1])
            elif pattern is _ABOUT:
                budget = Budget(most=sums[0] * LEEWAY, aim=sums[0])
            else:
                budget = Budget(least=sums[0]) if pattern is _AT_LEAST else Budget(most=sums[0])
            return budget, f"{text[: match.start()]}, {text[match.end() :]}"
    return None, text
