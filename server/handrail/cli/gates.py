"""`handrail gates`: what moving a gate would have changed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from handrail.cli.database import with_database
from handrail.desk.folders import DATA, DATA_VARIABLE, store_id
from handrail.desk.plurals import counted
from handrail.measuring import gates
from handrail.measuring.history import PastReading, latest_conversations, stored_readings
from handrail.service.gates import Gates
from handrail.storage.database import Database, has_database


def _levels(_: click.Context, __: click.Parameter, given: Sequence[str]) -> list[tuple[str, float]]:
    levels = []
    for each in given:
        name, _equals, level = map(str.strip, each.partition("="))
        try:
            levels.append((name, getattr(Gates.model_validate({name: level}), name)))
        except ValueError:
            raise click.BadParameter(
                f"{each!r} should be a gate and a level from 0 to 1, such as intent=0.8. "
                f"The gates are {', '.join(Gates.model_fields)}."
            ) from None
    return levels


@click.command("gates")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=DATA,
    envvar=DATA_VARIABLE,
    show_default=True,
    metavar="DIR",
    help="The folder that holds the database.",
)
@click.option("--store", metavar="STORE", help="Only this store's chats: its id or its folder.")
@click.option(
    "--gate",
    "levels",
    metavar="NAME=LEVEL",
    multiple=True,
    callback=_levels,
    help="List the messages that would flip with this gate at this level.",
)
@click.option(
    "--last",
    type=click.IntRange(1, 1_000_000),
    default=2000,
    show_default=True,
    metavar="N",
    help="How many of the latest conversations to read.",
)
def command(data: Path, store: str | None, levels: list[tuple[str, float]], last: int) -> None:
    """Show what moving a gate would have changed in stored conversations.

    Each stored reading is held against other levels. It is safe beside a running server.
    """
    if not has_database(data):
        demo = data / "demo"
        hint = f" The demo's are in {demo}." if has_database(demo) else ""
        raise click.ClickException(
            f"No conversations are stored in {data}. Give --data the folder that serve uses.{hint}"
        )
    store = store and store_id(Path(store).resolve())
    readings = with_database(data, lambda db: _read(db, store, last))
    if not readings:
        whose = f" for the store {store!r}" if store else ""
        click.echo(f"No readings are stored in {data}{whose} yet. They come with typed messages.")
        return
    by_gate = {g: [r for r in readings if r.reading.gate == g] for g in Gates.model_fields}
    chats = counted(len({past.conversation for past in readings}), "conversation")
    click.echo(f"{counted(len(readings), 'reading')} in {chats}.")
    sections = [gates.flipped_messages(name, level, by_gate[name]) for name, level in levels]
    for lines in sections or [gates.levels_table(*each) for each in by_gate.items() if each[1]]:
        click.echo("\n".join(["", *lines]))
    if not levels:
        click.echo("\nThe guesses are those that would flip, where the customer's next move tells.")
        click.echo("To see their messages, add --gate NAME=LEVEL.")


async def _read(db: Database, store: str | None, last: int) -> list[PastReading]:
    readings: list[PastReading] = []
    for each in await db.read(partial(latest_conversations, store=store, most=last)):
        readings += await db.read(partial(stored_readings, conversation=each))
    return readings
