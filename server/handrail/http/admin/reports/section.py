"""What a section of the reports is. The page, its chart and its CSV are all drawn from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Literal

from sqlmodel import Session

from handrail.desk.reports.scope import Scope
from handrail.desk.stores import Store

Cell = str | int | Decimal | date


@dataclass(frozen=True)
class Section:
    title: str
    about: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    """The first cell names the row."""
    series: Mapping[str, str]
    """The columns to draw, stacked, each with its colour: a class in reports.css."""
    empty: str
    """Shown when there is nothing to draw."""
    chart: Literal["bars", "shares", "timeline"] = "bars"
    """`shares` draws each row to its own scale, for rows that cannot be compared."""
    headlines: Mapping[str, str] = field(default_factory=dict)
    terms: Mapping[str, str] = field(default_factory=dict)

    @property
    def peak(self) -> float:
        return max(map(self._total, self.rows), default=0)

    def stack(self, row: Sequence[Cell], top: float) -> list[tuple[str, float, float]]:
        """The colour, start and length of each part of a row's bar, in percent of `top`."""
        whole = self._total(row) if self.chart == "shares" else top
        parts, start = [], 0.0
        for colour, value in zip(self.series.values(), self._values(row), strict=True):
            if value > 0:
                parts.append((colour, round(start, 2), round(length := 100 * value / whole, 2)))
                start += length
        return parts

    @property
    def axis_top(self) -> Decimal:
        """A round number at or above the peak, whose half is round too."""
        peak = Decimal(str(self.peak))
        steps = (
            Decimal(step).scaleb(peak.adjusted() - 1)
            for step in (10, 12, 16, 20, 30, 40, 50, 60, 80, 100)
        )
        counts = isinstance(self.rows[0][self.columns.index(next(iter(self.series)))], int)
        return next(top for top in steps if top >= peak and not (counts and top % 2))

    def _values(self, row: Sequence[Cell]) -> list[float]:
        return [float(str(row[self.columns.index(name)])) for name in self.series]

    def _total(self, row: Sequence[Cell]) -> float:
        return sum(self._values(row))


Build = Callable[[Session, Scope, Store], Section]
