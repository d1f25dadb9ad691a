"""`handrail doctor`"""

import asyncio
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from handrail.cli import diagnoses
from handrail.cli.needed_secrets import missing_secrets
from handrail.cli.options import data_option
from handrail.desk.folders import store_data
from handrail.desk.stores import SETTINGS_FILE, find_store, load_store
from handrail.service.problems import DefinitionError, Problem
from handrail.service.shop import Finding


@click.command("doctor")
@click.argument("store")
@click.option("--order", metavar="NUMBER", help="Look up this order, with --email.")
@click.option("--email", metavar="ADDRESS", help="The address on that order.")
@data_option
def command(store: str, order: str | None, email: str | None, data: Path) -> None:
    """Try each of a store's connections and permissions, and say what to fix.

    It changes nothing in the shop and sends no mail. It fetches the local reader's model if that is
    missing, and a hosted reader gets one paid request. The exit code is 1 if anything fails.
    """
    if bool(order) != bool(email):
        raise click.UsageError("Give both --order and --email, or neither.")
    failures = 0
    for finding in _findings(find_store(store), data, order, email):
        mark = "ok" if not finding.fix else "note" if finding.optional else "FAIL"
        failures += mark == "FAIL"
        colour = {"ok": "green", "note": "yellow", "FAIL": "red"}[mark]
        click.echo(click.style(f"{mark:<6}", fg=colour) + finding.what)
        if finding.fix:
            click.echo(f"      {finding.fix}")
    if failures:
        raise click.ClickException(f"{failures} to fix. Run this again afterwards.")
    click.echo("\nNothing failed.")


def _findings(folder: Path, data: Path, order: str | None, email: str | None) -> Iterator[Finding]:
    try:
        # Only a store that has files already is given its folder, so that none is made here.
        store = load_store(folder, data if store_data(data, folder).is_dir() else None)
    except DefinitionError as error:
        yield from _why_it_cannot_start(folder, error)
        return
    yield Finding(f"{SETTINGS_FILE} is sound")
    yield from _failed(store.warnings)
    yield from asyncio.run(diagnoses.back_ends(store))
    if order and email:
        yield from asyncio.run(diagnoses.look_up(store, order, email))
    yield from asyncio.run(diagnoses.mail(store))
    yield from asyncio.run(diagnoses.widget(store))
    yield from diagnoses.readers(store)


def _why_it_cannot_start(folder: Path, error: DefinitionError) -> Iterator[Finding]:
    yield from _failed(error.problems)
    try:
        secrets, _ = missing_secrets(folder / SETTINGS_FILE)
    except DefinitionError:
        return
    for variable, what in secrets.items():
        if not any(variable in problem.fix for problem in error.problems):
            yield Finding(f"{variable} is not set", f"Put {what} in that environment variable.")


def _failed(problems: Iterable[Problem]) -> list[Finding]:
    return [Finding(f"{problem.place}: {problem.what}", problem.fix) for problem in problems]
