"""`handrail import-orders`: load a shop's CSV export into a store."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click
from tqdm import tqdm

from handrail.cli.options import data_option
from handrail.desk.folders import store_data
from handrail.desk.plurals import counted
from handrail.importing.dates import DAY_FIRST, MONTH_FIRST
from handrail.importing.export import Export
from handrail.importing.sales import Sale
from handrail.importing.shelf import Packed, Shelf, pack
from handrail.service.problems import DefinitionError, Problem
from handrail.service.shop import BackEndError
from handrail.sheets import refusal

if TYPE_CHECKING:
    from handrail.desk.settings import StoreSettings


@click.command("import-orders")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--store", metavar="STORE", help="The folder with the store's store.toml.")
@data_option
@click.option("--dry-run", is_flag=True, help="Check the file and store nothing. Needs no store.")
@click.option("--json", "as_json", is_flag=True, help="Print one order a line.")
@click.option("--replace", is_flag=True, help="Also remove the orders that are not in FILE.")
@click.option(
    "--dates",
    type=click.Choice([DAY_FIRST, MONTH_FIRST]),
    help="How to read 03/04/2026, if no date in FILE shows it.",
)
@click.option("--currency", metavar="CODE", help="For a FILE without one. Default: the store's.")
def command(
    file: Path,
    store: str | None,
    data: Path,
    dry_run: bool,
    as_json: bool,
    replace: bool,
    dates: str | None,
    currency: str | None,
) -> None:
    """Load a Shopify or WooCommerce CSV export of orders.

    Orders that the store has already are updated. If FILE has a problem, nothing changes.
    """
    if not (store or dry_run):
        raise click.UsageError("Give --store, or --dry-run to check the file only.")
    folder, settings = _store(store) if store else (None, None)
    export = Export(file, dates, currency or (settings.currency if settings else None))
    notes: Counter[str] = Counter()
    printed: list[str] = []
    packed: list[Packed] = []
    count = 0
    for sale in _with_progress(export):
        count += 1
        notes.update(_notes(sale))
        if as_json:
            printed.append(json.dumps(sale.summary()))
        if settings and not dry_run:
            packed.append(pack(sale.order(settings.time_zone), sale.created))
    if not count:
        raise refusal(file, "it has only drafts and orders with no items", "Export their items.")
    orders = counted(count, f"{export.layout.shop} order")
    report = [f"Read {orders}. Nothing was stored."]
    if folder and settings and not dry_run:
        try:
            change = Shelf(store_data(data, folder)).put(packed, replace=replace)
        except BackEndError as error:
            raise click.ClickException(f"{error} Check --data.") from None
        done = f"{change.added:,} new, {count - change.added:,} updated"
        report = [f"Imported {orders}: {done}{f', {change.removed:,} removed' * replace}."]
        if "imported" not in settings.plugins:
            report += [f"To serve them, add [plugins.imported] to {folder / 'store.toml'}."]
    notes["Left out, as drafts or for having no items"] = export.left_out
    report += [f"{note}: {number:,}." for note, number in notes.most_common(10) if number]
    for line in printed:
        click.echo(line)
    click.echo("\n".join(report), err=as_json)


def _store(name: str) -> "tuple[Path, StoreSettings]":
    # Imported late, so that a dry run does not wait for the whole desk to load.
    from handrail.desk.settings import read_settings
    from handrail.desk.stores import SETTINGS_FILE, find_store

    folder = find_store(name)
    problems: list[Problem] = []
    settings = read_settings(folder / SETTINGS_FILE, problems)
    if problems:
        raise DefinitionError(problems)
    return folder, settings


def _with_progress(export: Export) -> Iterator[Sale]:
    """The bars show only in a terminal."""
    with tqdm(desc="Reading", unit=" rows", leave=False, disable=None) as bar:
        count = export.gather(bar.update)
    yield from tqdm(export.sales(), "Checking", count, leave=False, unit=" orders", disable=None)


def _notes(sale: Sale) -> Iterator[str]:
    if not sale.email:
        yield "With no email address, so that no customer can look them up"
    if sale.unknown_status:
        yield f"With the unknown status {sale.unknown_status[:40]!r}, so counted as {sale.state}"
