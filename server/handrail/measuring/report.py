"""The figures of a measure, as text and as JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import Any

PAIRS_SHOWN = 8
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Figure:
    name: str
    """Its key in JSON."""
    title: str
    count: int
    total: int

    @classmethod
    def of(cls, name: str, title: str, trials: Iterable[bool]) -> "Figure":
        outcomes = list(trials)
        return cls(name, title, sum(outcomes), len(outcomes))

    @property
    def share(self) -> float | None:
        return self.count / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        if not self.total:
            return 0, 1
        middle = self.count + _Z**2 / 2
        spread = _Z * sqrt(self.count * (self.total - self.count) / self.total + _Z**2 / 4)
        weight = self.total + _Z**2
        return max(0, (middle - spread) / weight), min(1, (middle + spread) / weight)

    def cells(self) -> list[str]:
        if self.share is None:
            return [self.title, "-", "0 of 0", ""]
        low, high = self.interval
        counted = f"{self.count:,} of {self.total:,}"
        return [self.title, f"{self.share:.1%}", counted, f"{low:.1%} to {high:.1%}"]

    def as_json(self) -> dict[str, Any]:
        counted = {"count": self.count, "total": self.total}
        return counted | {"share": self.share, "interval": self.interval}


@dataclass(frozen=True)
class Point:
    """With the gate here, the share of cases acted on, and of those the share that is right."""

    gate: float
    coverage: float
    accuracy: float


@dataclass(frozen=True, kw_only=True)
class Report:
    title: str
    figures: Sequence[Figure]
    predictions: Sequence[Mapping[str, Any]]
    """One for each case, in order."""
    parts: Mapping[str, Sequence[Figure]] = field(default_factory=dict)
    """The figures again, for each file or source."""
    mistakes: Sequence[tuple[str, str]] = ()
    """The label and what it was read as, for each case that was misread."""
    curve: Sequence[Point] = ()
    gate: float = 0

    @property
    def confused(self) -> list[tuple[str, str, int]]:
        counts = Counter(sorted(self.mistakes)).most_common(PAIRS_SHOWN)
        return [(label, read_as, count) for (label, read_as), count in counts]

    def lines(self) -> Iterator[str]:
        yield from (self.title, "")
        rows = [["", "Share", "Count", "95% interval"], *(f.cells() for f in self.figures)]
        for part, figures in self.parts.items():
            rows += [[""], [part], *([f"  {f.title}", *f.cells()[1:]] for f in figures)]
        yield from table(rows)
        if self.mistakes:
            pairs = ([f"  {label} -> {read}", str(n)] for label, read, n in self.confused)
            yield from ("", "Most confused (label -> read as)", *table(list(pairs)))

    def as_json(self) -> dict[str, Any]:
        return {
            "figures": _by_name(self.figures),
            "parts": {part: _by_name(figures) for part, figures in self.parts.items()},
            "confused": [{"label": a, "read_as": b, "count": n} for a, b, n in self.confused],
            "curve": [asdict(point) for point in self.curve],
        }


def _by_name(figures: Iterable[Figure]) -> dict[str, Any]:
    return {figure.name: figure.as_json() for figure in figures}


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first column is set left and the others right. A lone cell is a heading."""
    full = [row for row in rows if len(row) > 1]
    widths = [max(map(len, column)) for column in zip(*full, strict=True)]
    for first, *rest in rows:
        cells = (cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=False))
        yield "   ".join([first.ljust(widths[0]), *cells]).rstrip()
