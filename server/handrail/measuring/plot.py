"""Draws accuracy against coverage. Each library loads only when it is used."""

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
    figure.ruler("x").lim(0, 100).ticks(list(range(0, 101, 20)))
    step = 1 if lowest >= 95 else 5 if lowest >= 70 else 20
    figure.ruler("y").lim(lowest, 100).ticks(list(range(100, lowest - 1, -step)))
    figure.label(f"{COVERAGE} (X is the gate at {here.gate:g})")
    drawn = figure.build().string(colorless=True).splitlines()
    return "\n".join([TITLE, ACCURACY, *map(str.rstrip, drawn)])


def as_svg(report: Report) -> str:
    import pygal
    from pygal.style import CleanStyle

    chart = pygal.XY(
        title=TITLE,
        x_title=COVERAGE,
        y_title=ACCURACY,
        xrange=(0, 100),
        range=(_lowest(report), 100),
        style=CleanStyle(background="white", font_family="sans-serif"),
        height=480,
        legend_at_bottom=True,
        js=[],  # By default the file would load a script from the web.
    )
    here = _at_gate(report)
    chart.add("Gates from 0 to 1", list(map(_percent, report.curve)), show_dots=False)
    chart.add(f"The gate at {here.gate:g}", [_percent(here)], dots_size=6)
    return str(chart.render(is_unicode=True))


def _at_gate(report: Report) -> Point:
    return min(report.curve, key=lambda point: abs(point.gate - report.gate))


def _percent(point: Point) -> tuple[float, float]:
    return round(100 * point.coverage, 2), round(100 * point.accuracy, 2)


def _lowest(report: Report) -> int:
    return min(95, 5 * floor(20 * min(point.accuracy for point in report.curve)))
