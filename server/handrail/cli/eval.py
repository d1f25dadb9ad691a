"""`handrail eval`: measure the agent on labelled messages."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

import click

from handrail.cli.reporting import FILE, cases_option, plot_option, reported
from handrail.desk.stores import load_store
from handrail.dialogue.dates import Lean
from handrail.measuring import anything_else, articles, dates, intents, openings, orders, read_backs
from handrail.measuring.cases import Prediction, read_cases
from handrail.measuring.report import Report

DEFAULT_STORE = "outdoor"

_store_option = click.option(
    "--store",
    metavar="STORE",
    help="Use this store's reader, gates and locale. By default those of the outdoor example: "
    "the local reader, the default gates and en_US.",
)
_store_with_default = partial(
    click.option, "--store", metavar="STORE", default=DEFAULT_STORE, show_default=True
)


@click.group("eval")
def command() -> None:
    """Measure how well the agent reads labelled messages.

    A file is JSON Lines, or CSV with a header. The cases go through the same reader, gates and
    decisions as a live chat. Each figure comes with its count and 95% Wilson interval.
    """


@command.command("intents")
@click.option("--examples", type=FILE, multiple=True, help="What to learn: one for each --cases.")
@cases_option
@_store_option
@plot_option
@reported
def intents_command(examples: Sequence[Path], cases: Sequence[Path], store: str | None) -> Report:
    """Sort opening messages into intents.

    Both files have `text` and `label`. An empty label means out of scope. With --store and no
    --examples, the store's own intents are measured.
    """
    if not (examples or store):
        raise click.UsageError("Give --examples to learn from, or a --store with its own.")
    if examples and len(examples) != len(cases):
        raise click.UsageError("Give one --examples for each --cases, in the same order.")
    base = load_store(store or DEFAULT_STORE, data=None)
    stores = [intents.with_examples(base, file) for file in examples] or [base] * len(cases)
    sets = list(zip(cases, stores, map(read_cases, cases), strict=True))
    by_file: dict[str, list[Prediction]] = {}
    for file, shop, labelled in sets:
        for problem in intents.unknown_labels(shop, labelled):
            click.echo(f"Warning: {problem} Its cases count as wrong.", err=True)
        by_file.setdefault(str(file), []).extend(intents.predict(shop, labelled))
    return intents.report(by_file, base.service.gates.intent)


@command.command("read-backs")
@cases_option
@_store_option
@plot_option
@reported
def read_backs_command(cases: Sequence[Path], store: str | None) -> Report:
    """Take typed replies to a read-back.

    Cases have `text` and a `label` of yes, no, correction or unclear. Those that have a `source`
    are also reported by it.
    """
    return read_backs.measure(load_store(store or DEFAULT_STORE, data=None), cases)


@command.command("anything-else")
@cases_option
@_store_option
@plot_option
@reported
def anything_else_command(cases: Sequence[Path], store: str | None) -> Report:
    """Go on or say goodbye after "anything else?".

    Cases have `text` and a `label` of more or done.
    """
    return anything_else.measure(load_store(store or DEFAULT_STORE, data=None), cases)


@command.command("dates")
@cases_option
@_store_option
@click.option(
    "--today",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The day that the messages were written. By default, the store's today.",
)
@click.option(
    "--lean",
    type=click.Choice(["future", "past"]),
    default="future",
    show_default=True,
    help='Which way to take a date that does not say, such as "Friday".',
)
@reported
def dates_command(
    cases: Sequence[Path], store: str | None, today: datetime | None, lean: Lean
) -> Report:
    """Find the dates in messages.

    Cases have `text` and `dates`, each as year-month-day. A message is right when the candidates
    are exactly its dates.
    """
    loaded = load_store(store or DEFAULT_STORE, data=None)
    day = today.date() if today else loaded.today()
    return dates.measure(cases, day, lean, loaded.service.locale)


@command.command("openings")
@cases_option
@_store_with_default(help="Use this store's agent.")
@reported
def openings_command(cases: Sequence[Path], store: str) -> Report:
    """Open a chat with each message, and count how it is met.

    Cases need only `text`. One is taken up by a procedure, an article or a tagged handoff.
    Whether that was the right one is for you to judge, from --predictions.
    """
    return openings.measure(load_store(store, data=None), cases)


@command.command("articles")
@cases_option
@_store_with_default(help="Use this store's agent, and the articles in its folder.")
@reported
def articles_command(cases: Sequence[Path], store: str) -> Report:
    """Open a chat with each question, and see which passage is quoted.

    Cases have `text` and `label`: the article's name and the passage's anchor, as in
    returns#sale-items, or nothing if no article answers it.
    """
    return asyncio.run(articles.measure(load_store(store, data=None), cases))


@command.command("orders")
@click.option(
    "--menu",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    required=True,
    metavar="DIR",
    help="The folder of the PIZZA data set's catalogues.",
)
@cases_option
@_store_with_default(
    help="Use this store's reader and gates. It needs a repeat step.", default="pizzeria"
)
@reported
def orders_command(menu: Path, cases: Sequence[Path], store: str) -> Report:
    """Take whole orders from single messages.

    Cases have `text` and `exr`, the order as the PIZZA data set writes it. An order is right when
    every item, quantity and modifier is.
    """
    return orders.measure(load_store(store, data=None), menu, cases)
