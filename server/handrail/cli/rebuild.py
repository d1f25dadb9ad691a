"""`handrail rebuild`"""

import asyncio
from pathlib import Path

import click

from handrail.cli.options import data_option
from handrail.desk.rebuilding import rebuild
from handrail.storage.database import has_database, open_database


@click.command("rebuild")
@data_option
def command(data: Path) -> None:
    """Derive the inbox, search, the review queue and reports afresh from the log.

    The server may go on running.
    """
    if not has_database(data):
        raise click.ClickException(f"There is no database in {data}. Check --data.")

    async def run() -> int:
        async with open_database(data) as db:
            return await rebuild(db)

    count = asyncio.run(run())
    click.echo(f"Rebuilt {count:,} conversation{'' if count == 1 else 's'}.")
