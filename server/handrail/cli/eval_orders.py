"""`handrail eval orders`."""

from collections.abc import Sequence
from pathlib import Path

import click

from handrail.cli.reporting import cases_option, reported
from handrail.desk.stores import load_store
from handrail.measuring import orders
from handrail.measuring.report import Report


@click.command()
@click.option(
    "--menu",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    required=True,
    metavar="DIR",
    help="The folder of the PIZZA data set's catalogues.",
)
@cases_option
@click.option(
    "--store",
    metavar="STORE",
    default="pizzeria",
    show_default=True,
    help="Use this store's reader and gates. It needs a repeat step.",
)
@reported
def orders_command(menu: Path, cases: Sequence[Path], store: str) -> Report:
    """Take whole orders from single messages.

    Cases have `text` and `exr`, the order as the PIZZA data set writes it. An order is right when
    every item, quantity and modifier is.
    """
    return orders.measure(load_store(store, data=None), menu, cases)
