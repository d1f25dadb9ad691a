"""`handrail db`"""

import asyncio
from pathlib import Path

import click
from sqlmodel import Session
from tqdm import tqdm

from handrail.cli.options import data_option
from handrail.storage import copying
from handrail.storage.database import DATABASE_FILE, open_database
from handrail.storage.engines import URL_VARIABLE


@click.group("db")
def command() -> None:
    """Manage the desk's database."""


@command.command()
@click.argument("url", envvar=URL_VARIABLE)
@data_option
def copy(url: str, data: Path) -> None:
    """Copy the SQLite desk in the data folder to the empty PostgreSQL database at URL.

    URL may be left to HANDRAIL_DATABASE_URL. Stop the server first, or what it stores meanwhile
    stays behind. The SQLite file is left as it is.
    """
    if not (data / DATABASE_FILE).exists():
        raise click.ClickException(f"There is no SQLite desk in {data}. Check --data.")

    async def run() -> int:
        async with open_database(data, "") as old, open_database(data, url) as new:
            loop = asyncio.get_running_loop()

            def read(source: Session) -> int:
                rows = sum(copying.count(source.connection(), x) for x in copying.all_tables())
                with tqdm(total=rows, unit="row", disable=None) as bar:
                    writing = new.write(
                        lambda target: copying.copy(
                            source.connection(), target.connection(), bar.update
                        )
                    )
                    asyncio.run_coroutine_threadsafe(writing, loop).result()
                return rows

            return await old.read(read)

    click.echo(f"Copied {asyncio.run(run()):,} rows. Now serve with {URL_VARIABLE} set.")
