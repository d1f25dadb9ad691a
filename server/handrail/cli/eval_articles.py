"""`handrail eval articles`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import click

from handrail.cli.reporting import cases_option, reported
from handrail.desk.stores import load_store
from handrail.measuring import articles
from handrail.measuring.report import Report


@click.command()
@cases_option
@click.option(
    "--store",
    metavar="STORE",
    default="outdoor",
    show_default=True,
    help="Use this store's agent, and the articles in its folder.",
)
@reported
def articles_command(cases: Sequence[Path], store: str) -> Report:
    """Open a chat with each question, and see which passage is quoted.

    Cases have `text` and `label`: the article's name and the passage's anchor, as in
    returns#sale-items, or nothing if no article answers it.
    """
    return asyncio.run(articles.measure(load_store(store, data=None), cases))
