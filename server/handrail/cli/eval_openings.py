"""`handrail eval openings`."""

from collections.abc import Sequence
from pathlib import Path

import click

from handrail.cli.reporting import cases_option, reported
from handrail.desk.stores import load_store
from handrail.measuring import openings
from handrail.measuring.report import Report


@click.command()
@cases_option
@click.option(
    "--store", metavar="STORE", default="outdoor", show_default=True, help="Use this store's agent."
)
@reported
def openings_command(cases: Sequence[Path], store: str) -> Report:
    """Open a chat with each message, and count how it is met.

    Cases need only `text`. One is taken up by a procedure, an article or a tagged handoff.
    Whether that was the right one is for you to judge, from --predictions.
    """
    return openings.measure(load_store(store, data=None), cases)
