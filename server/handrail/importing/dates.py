"""Reads dates as a spreadsheet may have respelled them."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from dateutil import parser

from handrail.sheets import BadRow

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
_YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?![\d:])\.?(.*)")
_ISO = re.compile(r"(\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?) ?([-+]\d\d:?\d\d|Z)?")
_SERIAL = re.compile(r"[2-7]\d{4}([.,]\d+)?")
_SERIAL_ZERO = datetime.fromisoformat("1899-12-30")
# A date that leaves out its day, month or year reads differently against these two.
_DEFAULTS = [datetime.fromisoformat(day) for day in ("2000-01-01", "2004-03-02")]


class Dates:
    """One file's. Whether 03/04/2026 is in March is settled by the other dates in it."""

    def __init__(self, order: str | None) -> None:
        self._given = order
        self._shown_on: dict[str, int] = {}

    def notice(self, text: str, line: int) -> None:
        if found := _YEAR_LAST.match(text):
            first, second = int(found[1]), int(found[2])
            if (first > 12) != (second > 12):
                self._shown_on.setdefault(DAY_FIRST if first > 12 else MONTH_FIRST, line)

    def read(self, text: str, column: str) -> datetime:
        with suppress(ValueError, ArithmeticError, Warning):
            if 1990 <= (moment := self._parse(text, column)).year < 2100:
                return moment
        kind = f"a {self._given} date" if self._given else "a date"
        raise BadRow(f"its {column} is {text[:40]!r}, not {kind}", "Write it as 2026-11-20 09:15.")

    def _parse(self, text: str, column: str) -> datetime:
        if found := _ISO.fullmatch(text):
            return datetime.fromisoformat(found[1] + (found[2] or ""))
        if _SERIAL.fullmatch(text):
            return _SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
        if len(text) == 10 and text.isdecimal():
            return datetime.fromtimestamp(int(text), UTC)
        if found := _YEAR_LAST.fullmatch(text):
            month, day = found[1], found[2]
            if int(month) != int(day) and self._order(text, column) == DAY_FIRST:
                month, day = day, month
            year = found[3] if len(found[3]) == 4 else f"20{found[3]}"
            text = f"{year}-{month:0>2}-{day:0>2}{found[4]}"
            datetime.fromisoformat(text[:10])  # dateutil would swap an impossible month and day.
        with warnings.catch_warnings(action="error"):
            one, other = (parser.parse(text[:100], default=each) for each in _DEFAULTS)
        if one != other:
            raise ValueError
        return one

    def _order(self, text: str, column: str) -> str:
        if self._given or len(self._shown_on) == 1:
            return self._given or next(iter(self._shown_on))
        if self._shown_on:
            lines = " and ".join(f"line {n} is {order}" for order, n in self._shown_on.items())
            raise BadRow(f"its {column} is {text}, but {lines}", "Write all dates one way.")
        what = f"its {column} is {text}, and no date in the file shows if the day or month is first"
        raise BadRow(what, f"Say which, with --dates {DAY_FIRST} or --dates {MONTH_FIRST}.")
