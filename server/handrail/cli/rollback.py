"""`handrail rollback`"""

from pathlib import Path

import click
from sqlmodel import Session

from handrail.cli.options import data_option
from handrail.cli.versioning import agent_option, environment_option, transact
from handrail.desk.folders import store_id
from handrail.desk.settings import read_text
from handrail.desk.stores import SETTINGS_FILE, find_store, load_store
from handrail.desk.trail import COMMAND_LINE
from handrail.desk.versions.building import with_connections
from handrail.desk.versions.publishing import agent_of, roll_back
from handrail.dialogue.desk_events.versions import Environment


@click.command("rollback")
@click.argument("store")
@click.argument("number", type=int)
@environment_option
@agent_option
@data_option
def command(store: str, number: int, environment: Environment, agent: str, data: Path) -> None:
    """Point an environment at version NUMBER. Open chats finish on the version they began with."""
    folder = find_store(store)

    def point(session: Session) -> None:
        version = roll_back(
            session, agent_of(session, store_id(folder), agent), number, COMMAND_LINE, environment
        )
        # If today's plugins refuse it, this undoes the rollback.
        load_store(
            folder, None, text=with_connections(version.text, read_text(folder / SETTINGS_FILE))
        )

    transact(data, point)
    click.echo(f"{environment.capitalize()} is now on version {number}.")
