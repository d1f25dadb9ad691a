"""`handrail backup`"""

from pathlib import Path

import click
from tqdm import tqdm

from handrail.cli.options import data_option
from handrail.desk.plurals import counted
from handrail.storage.backups.saving import back_up
from handrail.storage.engines import shared_url


@click.command("backup")
@click.argument("archive", type=click.Path(dir_okay=False, resolve_path=True, path_type=Path))
@data_option
def command(archive: Path, data: Path) -> None:
    """Save the database and the data folder to the new zip file ARCHIVE.

    The server may be running. The archive is not encrypted, and holds customers' messages.
    """
    files = back_up(data, shared_url(), archive)
    size = tqdm.format_sizeof(archive.stat().st_size, "B")
    click.echo(f"Saved {counted(files, 'file')} to {archive} ({size}).")
