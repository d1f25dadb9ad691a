"""Draws accuracy against coverage. Each library loads only when it is used."""

from io import StringIO
from math import floor

from handrail.measuring.report import Point, Report

TITLE = "Accuracy against coverage, as the gate moves"
COVERAGE, ACCURACY = "Acted on, %", "Right, %"


def for_terminal(report: Report) -> str:
    import plotext

    figure, here = plotext.figure, _at_gate(report)
    figure.clear()
    plotext.terminal.limit(False, False)
    figure.plot_size(76, 18)
    figure.draw(figure.signal(*zip(*map(_percent, report.curve), strict=True)).lines())
    figure.draw(figure.signal(*zip(_percent(here), strict=True), marker="X"))
    lowest = _lowest(report)
    figure.ruler("x").lim(0, 100).ticks(_ticks(0))
    figure.ruler("y").lim(lowest, 100).ticks(_ticks(lowest))
    figure.label(f"{COVERAGE} (X is the gate at {here.gate:g})")
    drawn = figure.build().string(colorless=True).splitlines()
    return "\n".join([TITLE, ACCURACY, *map(str.rstrip, drawn)])


def as_svg(report: Report) -> str:
    import leather

    chart, here = leather.Chart(TITLE), _at_gate(report)
    chart.add_x_scale(0, 100)
    chart.add_y_scale(_lowest(report), 100)
    chart.add_x_axis(ticks=_ticks(0), name=COVERAGE)
    chart.add_y_axis(ticks=_ticks(_lowest(report)), name=ACCURACY)
    chart.add_line(list(map(_percent, report.curve)), name="Gates from 0 to 1")
    chart.add_dots([_percent(here)], name=f"The gate at {here.gate:g}", radius=6)
    drawn = StringIO()
    chart.to_svg(drawn, width=800, height=500)
    return drawn.getvalue()


def _ticks(lowest: int) -> list[int]:
    step = 1 if lowest >= 95 else 5 if lowest >= 70 else 20
    return list(range(100, lowest - 1, -step))


def _at_gate(report: Report) -> Point:
    return min(report.curve, key=lambda point: abs(point.gate - report.gate))


def _percent(point: Point) -> tuple[float, float]:
    return round(100 * point.coverage, 2), round(100 * point.accuracy, 2)


def _lowest(report: Report) -> int:
    return min(95, 5 * floor(20 * min(point.accuracy for point in report.curve)))
