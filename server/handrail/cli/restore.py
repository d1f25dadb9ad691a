"""`handrail restore`"""

from pathlib import Path

import click

from handrail.cli.options import data_option
from handrail.storage.backups.restoring import restore
from handrail.storage.engines import shared_url


@click.command("restore")
@click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def command(archive: Path, data: Path) -> None:
    """Bring a desk back from ARCHIVE, which `handrail backup` made.

    The data folder must be new or empty, and so must the database in HANDRAIL_DATABASE_URL if
    that is set. Stop the server first.
    """
    files = restore(archive, data, shared_url())
    click.echo(f"Restored {files:,} files. Now serve with --data {data}")
