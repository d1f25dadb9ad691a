"""Finds dates as people write them.

dateutil knows the names and the calendar. What it lacks is here: telling a date from the other
numbers and words of a message, leaning past or future, and giving both readings of "next Saturday".
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from babel.dates import get_date_format
from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from handrail.dialogue import date_words as w
from handrail.dialogue.patterns import Found

Lean = Literal["past", "future"]
_NAMES = parserinfo()
_WEEK = timedelta(7)


@dataclass(frozen=True)
class _Calendar:
    """Each method gives the readings of one way to write a date."""

    today: date
    lean: Lean
    day_first: bool

    def in_figures(self, parts: dict[str, str]) -> list[date]:
        first, second = int(parts["first"]), int(parts["second"])
        month, day = (second, first) if self.day_first else (first, second)
        if month > 12:
            month, day = day, month
        return self._in_month(month, day, parts)

    def named_month(self, parts: dict[str, str]) -> list[date]:
        month = _NAMES.month(parts["month"][:3]) or int(parts["month"])
        return self._in_month(month, w.number(parts["day"]), parts)

    def day_of_month(self, parts: dict[str, str]) -> list[date]:
        shifts = [w.SHIFTS[parts["which"]]] if "which" in parts else range(-3, 4)
        months = [self.today + relativedelta(months=shift) for shift in shifts]
        days = [day for m in months for day in _real(m.year, m.month, w.number(parts["day"]))]
        return self._nearest(days, parts)

    def weekday(self, parts: dict[str, str]) -> list[date]:
        weekday, which = _weekday(parts), w.SHIFTS.get(parts.get("which", ""))
        this_week = self.today + timedelta(weekday - self.today.weekday())
        coming = this_week if this_week > self.today else this_week + _WEEK
        gone = this_week if this_week < self.today else this_week - _WEEK
        if "week" in parts:
            return [this_week + w.SHIFTS[parts["week"]] * _WEEK]
        if parts.get("which") in ("coming", "upcoming", "past"):
            return [gone if parts["which"] == "past" else coming]
        if which:
            # To some it is the nearest such day, and to others the one in the neighbouring week.
            return [coming if which > 0 else gone, this_week + which * _WEEK]
        leaning = coming if self.lean == "future" else gone
        if this_week == self.today:
            return [self.today] if which == 0 else [self.today, leaning]
        return [leaning]

    def near_today(self, parts: dict[str, str]) -> list[date]:
        days = -1 if "before" in parts else 1 if "after" in parts else 0
        return [self.today + timedelta(days * (2 if "twice" in parts else 1))]

    def counted(self, parts: dict[str, str]) -> list[date]:
        count = w.number(parts["count"]) * (-1 if "ago" in parts else 1)
        unit = {
            "day": relativedelta(days=1),
            "week": relativedelta(weeks=1),
            "fortnight": relativedelta(weeks=2),
            "month": relativedelta(months=1),
        }[parts["unit"]]
        start = self.today + timedelta("after" in parts) - timedelta("before" in parts)
        return [start + unit * count]

    def _in_month(self, month: int, day: int, parts: dict[str, str]) -> list[date]:
        this = self.today.year
        years: Sequence[int] = range(this - 4, this + 5)
        if "year" in parts:
            year = int(parts["year"])
            years = [year if year > 99 else this + 20 - (this + 20 - year) % 100]
        elif "which" in parts:
            years = [this + w.SHIFTS[parts["which"]]]
        return self._nearest([each for year in years for each in _real(year, month, day)], parts)

    def _nearest(self, days: Sequence[date], parts: dict[str, str]) -> list[date]:
        """The closest on the side that it leans to. A weekday that disagrees adds a reading."""

        def distance(day: date) -> int:
            return abs((day - self.today).days)

        leaning = [d for d in days if d == self.today or (d > self.today) == (self.lean != "past")]
        found = sorted(leaning or days, key=distance)[:1]
        if "weekday" in parts and found and found[0].weekday() != _weekday(parts):
            agreeing = [d for d in days if d.weekday() == _weekday(parts) and distance(d) < 45]
            beside = found[0] + timedelta((_weekday(parts) - found[0].weekday() + 3) % 7 - 3)
            found.append(min(agreeing, key=distance, default=beside))
        return found


def _real(year: int, month: int, day: int) -> Iterator[date]:
    with suppress(ValueError):
        yield date(year, month, day)


def _weekday(parts: dict[str, str]) -> int:
    return _NAMES.weekday(parts["weekday"][:3]) or 0


_Reads = Callable[[_Calendar, dict[str, str]], list[date]]
# A longer form comes before any that could match a part of it.
_FORMS: list[tuple[str, _Reads]] = [
    (w.YEAR_FIRST, _Calendar.named_month),
    (w.DAY_MONTH, _Calendar.named_month),
    (w.MONTH_DAY, _Calendar.named_month),
    (w.FIGURES_WITH_YEAR, _Calendar.in_figures),
    (w.FIGURES, _Calendar.in_figures),
    (w.DAY_OF_WHICH_MONTH, _Calendar.day_of_month),
    (w.WHICH_MONTH_DAY, _Calendar.day_of_month),
    (w.DAY_ALONE, _Calendar.day_of_month),
    (w.COUNTED_FROM, _Calendar.counted),
    (w.COUNTED_IN, _Calendar.counted),
    (w.WEEK_WEEKDAY, _Calendar.weekday),
    (w.WEEKDAY_WEEK, _Calendar.weekday),
    (w.WEEKDAY_ALONE, _Calendar.weekday),
    (w.NEAR_TODAY, _Calendar.near_today),
]


def find_dates(text: str, today: date, lean: Lean, locale: str) -> list[Found]:
    """In the order written. The readings of an ambiguous date share their `typed`."""
    order = get_date_format("short", locale).pattern
    calendar = _Calendar(today, lean, day_first=order.index("d") < order.index("M"))
    rest = re.sub(w.NOT_DATES, _blank, text)
    found: list[tuple[int, Found]] = []
    for form, read in _FORMS:
        for match in re.finditer(form, rest):
            parts = {name: part.lower() for name, part in match.groupdict().items() if part}
            typed = text[match.start() : match.end()]
            days = dict.fromkeys(read(calendar, parts))
            found += [(match.start(), Found(day.isoformat(), typed)) for day in days]
        rest = re.sub(form, _blank, rest)
    return [each for _, each in sorted(found, key=lambda placed: placed[0])]


def _blank(match: re.Match[str]) -> str:
    return "~" * len(match[0])
