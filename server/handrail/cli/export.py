"""`handrail export`"""

from pathlib import Path

import click
from sqlmodel import Session

from handrail.cli.options import data_option
from handrail.cli.versioning import agent_option, environment_option, transact
from handrail.desk.folders import store_id
from handrail.desk.refusals import Refused
from handrail.desk.settings import read_text
from handrail.desk.stores import SETTINGS_FILE, find_store
from handrail.desk.versions.building import with_connections
from handrail.desk.versions.publishing import agent_of
from handrail.dialogue.desk_events.versions import Environment
from handrail.storage.versions import Version


@click.command("export")
@click.argument("store")
@environment_option
@agent_option
@click.option("--write", is_flag=True, help="Replace STORE's store.toml, and print nothing.")
@data_option
def command(store: str, environment: Environment, agent: str, write: bool, data: Path) -> None:
    """Print the active version as a store.toml, to keep in git."""
    folder = find_store(store)
    name, file = store_id(folder), folder / SETTINGS_FILE

    def read(session: Session) -> str:
        number = getattr(agent_of(session, name, agent), environment)
        if (version := session.get(Version, (name, number or 0))) is None:
            raise Refused(f"That agent has no version in {environment}.")
        return version.text

    text, own = transact(data, read), read_text(file)
    # A shell empties the file before `export > store.toml` starts.
    text = with_connections(text, own) if own.strip() else text
    if write:
        file.write_text(text, "utf-8")
    else:
        click.echo(text, nl=False)
