"""`handrail publish`"""

from pathlib import Path

import click

from handrail.cli.options import data_option
from handrail.cli.replaying import print_replay
from handrail.cli.versioning import agent_option, environment_option, transact
from handrail.desk.stores import load_store
from handrail.desk.versions.publishing import publish_file
from handrail.dialogue.desk_events.versions import Environment


@click.command("publish")
@click.argument("store")
@click.option("--note", required=True, metavar="TEXT", help="What changed, and why.")
@click.option("--no-replay", is_flag=True, help="Do not replay conversations against it first.")
@environment_option
@agent_option
@data_option
def command(
    store: str, note: str, no_replay: bool, environment: Environment, agent: str, data: Path
) -> None:
    """Publish STORE's store.toml as a new version. A running server takes it up by itself."""
    loaded = load_store(store, None)
    if not no_replay:
        print_replay(loaded, data, agent, environment)
    version = transact(
        data,
        lambda session: publish_file(session, loaded.id, loaded.text, note, environment, agent),
        create=True,
    )
    click.echo(f"Published version {version.number} of {loaded.id} to {environment}.")
