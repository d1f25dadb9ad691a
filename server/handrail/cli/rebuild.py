"""`handrail rebuild`"""

from pathlib import Path

import click

from handrail.cli.database import with_database
from handrail.cli.options import data_option
from handrail.desk.plurals import counted
from handrail.desk.rebuilding import rebuild
from handrail.storage.database import has_database


@click.command("rebuild")
@data_option
def command(data: Path) -> None:
    """Derive the inbox, search, the review queue and reports afresh from the log.

    The server may go on running.
    """
    if not has_database(data):
        raise click.ClickException(f"There is no database in {data}. Check --data.")
    click.echo(f"Rebuilt {counted(with_database(data, rebuild), 'conversation')}.")
