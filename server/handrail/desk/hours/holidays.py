"""Reads holidays such as "25 December" and "2027-03-26 to 2027-03-29"."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time

from dateutil import parser

EXAMPLE = 'Write a date such as "25 December" or "2027-03-26", or two with "to" between them'
# Leap years with long months, and unlike in every part, to show which parts were typed.
_STAND_INS = datetime(2000, 1, 1), datetime(2004, 3, 2)  # noqa: DTZ001


@dataclass(frozen=True)
class Holiday:
    first: date
    last: date
    yearly: bool

    def covers(self, day: date) -> bool:
        if not self.yearly:
            return self.first <= day <= self.last
        first, last, asked = ((each.month, each.day) for each in (self.first, self.last, day))
        return first <= asked <= last if first <= last else not last < asked < first


def read_holidays(typed: object) -> tuple[Holiday, ...]:
    """From one or a list. Raises `ValueError` with what to change."""
    entries = typed if isinstance(typed, list | tuple) else [typed]
    return tuple(_holiday(text) for entry in entries if (text := str(entry).strip()))


def _holiday(text: str) -> Holiday:
    ends = re.split(
        r"\s+(?:to|through|until|-)\s+|\s*(?:[\u2013\u2014]|\.\.)\s*", text, maxsplit=1, flags=re.I
    )
    (first, yearly), (last, last_yearly) = _day(ends[0]), _day(ends[-1])
    if yearly != last_yearly:
        raise ValueError(f"{text!r} has a year at one end only. Give both a year, or neither")
    if not yearly and last < first:
        raise ValueError(f"{text!r} ends before it starts")
    return Holiday(first, last, yearly)


def _day(text: str) -> tuple[date, bool]:
    """The date, and whether it came without a year."""
    try:
        one, other = (parser.parse(text, default=each, ignoretz=True) for each in _STAND_INS)
        day_first = parser.parse(text, default=_STAND_INS[0], ignoretz=True, dayfirst=True)
    except (ValueError, OverflowError):
        raise ValueError(f"{text!r} is not a date. {EXAMPLE}") from None
    yearly = one.year != other.year
    # "Dec 24-26" would otherwise pass for one day in 2026.
    whole = (one.month, one.day) == (other.month, other.day) and one.time() == time()
    if not (whole and (yearly or str(one.year) in text)):
        raise ValueError(f"{text!r} is not one whole date. {EXAMPLE}")
    if day_first != one and not text.startswith(str(one.year)):
        raise ValueError(f"{text!r} could be day first or month first. Spell out the month")
    return one.date(), yearly
