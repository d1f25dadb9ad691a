"""Reads an amount of money as a person types it into a box."""

import re
from contextlib import suppress
from decimal import Decimal

from babel import numbers

from handrail.service.money import Money

# Both ways of writing decimals are understood everywhere, beside the store's own.
CONVENTIONS = ("en", "de")
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[\s'\u2019](?=\d{3}\b)")


def read_amount(typed: str, currency: str, locale: str) -> Money:
    """Raises `ValueError`, with a message for the one who typed it."""
    example = Money(Decimal("12.5"), currency)
    digits = _SPACED_THOUSANDS.sub("", _without_currency(typed.strip(), currency, locale))
    places = numbers.get_currency_precision(currency)
    readings = _readings(digits, locale) if re.fullmatch(r"[\d.,]{1,20}", digits) else set()
    if not readings:
        raise ValueError(f"Type an amount in {currency}, such as {example}.")
    if len(readings) > 1 and places == 0:
        readings = {max(readings)}
    elif len(readings) > 1 and places == 3 and numbers.get_decimal_symbol(locale) in digits:
        readings = {min(readings)}
    if len(readings) > 1:
        either = " or ".join(f"{each.normalize():f}" for each in sorted(readings))
        raise ValueError(f"That could be {either}. Type it with no thousands separator.")
    money = Money(readings.pop(), currency)
    if Decimal(str(money)) != money.amount:
        raise ValueError(f"That has too many decimals for {currency}.")
    if not money.amount:
        raise ValueError("The amount must be above zero.")
    return money


def _without_currency(typed: str, currency: str, locale: str) -> str:
    symbol = numbers.get_currency_symbol(currency, locale)
    signs = re.findall(r"[^\w\s.]", symbol)  # The $ of CA$.
    names = (numbers.get_currency_name(currency, count, locale).split()[-1] for count in (1, 2))
    mark = "|".join(map(re.escape, (currency, symbol, *signs, *names)))
    return re.sub(rf"^({mark})\s*|\s*({mark})$", "", typed, flags=re.IGNORECASE)


def _readings(digits: str, locale: str) -> set[Decimal]:
    found = set()
    for convention in (locale, *CONVENTIONS):
        with suppress(numbers.NumberFormatError):
            found.add(numbers.parse_decimal(digits, convention, strict=True))
    return found
