"""What the commands on versions share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click
from sqlmodel import Session

from handrail.cli.database import with_database
from handrail.desk.stores import MAIN
from handrail.desk.versions.publishing import ENVIRONMENTS
from handrail.storage.database import has_database

T = TypeVar("T")
agent_option = click.option(
    "--agent", default=MAIN, show_default=True, help="Which of the store's agents."
)
environment_option = click.option(
    "--environment", type=click.Choice(ENVIRONMENTS), default="production", show_default=True
)


def transact(data: Path, work: Callable[[Session], T], *, create: bool = False) -> T:
    if not (create or has_database(data)):
        raise click.ClickException(f"Nothing has been published in {data}. Check --data.")
    return with_database(data, lambda db: db.write(work))
