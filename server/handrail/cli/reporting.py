"""The options and output that the measures of `handrail eval` share."""

import json
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from handrail.measuring import plot
from handrail.measuring.report import Report

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)

cases_option = click.option(
    "--cases", type=FILE, multiple=True, required=True, help="The cases. Repeat it to pool files."
)
plot_option = click.option(
    "--plot", "plot_file", type=_OUTPUT, help="Also draw the plot in this .svg file."
)


def reported(measure: Callable[..., Report]) -> Callable[..., None]:
    """Makes a command's body of a function that gives a report, adding the output options."""

    @click.option("--predictions", type=_OUTPUT, help="Write one JSON line a case, in order.")
    @click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
    @wraps(measure)
    def run(
        predictions: Path | None, as_json: bool, plot_file: Path | None = None, **options: Any
    ) -> None:
        if plot_file and plot_file.suffix.lower() != ".svg":
            raise click.UsageError("The plot is drawn as SVG, so end its name in .svg.")
        for output in filter(None, [predictions, plot_file]):
            _check_output(output, options)
        report = measure(**options)
        click.echo(json.dumps(report.as_json()) if as_json else "\n".join(report.lines()))
        if report.curve and not as_json:
            click.echo(f"\n{plot.for_terminal(report)}")
        if predictions:
            _write(predictions, "".join(f"{json.dumps(each)}\n" for each in report.predictions))
        if plot_file and not report.curve:
            raise click.ClickException("There is nothing to plot: no gate acts on a case in scope.")
        if plot_file:
            _write(plot_file, plot.as_svg(report))

    return run


def _check_output(output: Path, options: dict[str, Any]) -> None:
    """Before the measuring, which may take minutes and cost money."""
    given = [each for v in options.values() for each in (v if isinstance(v, tuple) else [v])]
    if not output.exists():
        if not (output.parent.is_dir() and os.access(output.parent, os.W_OK)):
            raise click.UsageError(f"Cannot write {output}: its folder is missing or read-only.")
    elif any(isinstance(each, Path) and output.samefile(each) for each in given):
        raise click.UsageError(f"{output} is one of the inputs. Write to another file.")


def _write(file: Path, text: str) -> None:
    try:
        file.write_text(text, "utf-8")
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
