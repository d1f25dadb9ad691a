"""Writes the generated parts of this release's folder. `make freeze` runs it."""

import asyncio
import json
import shutil
import sys
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import click
from sqlalchemy import select

from handrail.dialogue.events import Event
from handrail.storage import log
from handrail.storage.backups.restoring import restore
from handrail.storage.copying import all_tables, count
from handrail.storage.database import open_database
from handrail.storage.tables import StoredEvent, now
from releases import stories
from releases.contents import chat_in, found_by, reports_of
from releases.folders import ARCHIVE, CONTENTS, HERE, SURFACE, plugins_of, stores_of
from releases.surface import surface

LARGEST = 200_000
OF_ONE_PROCESS = {"allowances", "rooms"}


@click.command()
@click.option("--again", is_flag=True, help="Replace what is there. Never for a released version.")
def freeze(again):
    release = HERE / ".".join(version("handrail").split(".")[:2])
    if not (release / "stores").is_dir():
        raise click.ClickException(f"Give {release} its stores and its plugin first.")
    if (release / ARCHIVE).exists() and not again:
        advice = "For a new release, raise the version in pyproject.toml."
        raise click.ClickException(f"{release.name} is frozen already. {advice}")
    with TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        _install_plugins(release, scratch)
        asyncio.run(stories.play(release, scratch / "played", archive := scratch / ARCHIVE))
        if (size := archive.stat().st_size) > LARGEST:
            raise click.ClickException(f"The archive has {size:,} bytes. Play fewer chats.")
        restore(archive, scratch / "restored", "")
        contents, offered = asyncio.run(_contents(release, scratch / "restored")), surface()
        shutil.copyfile(archive, release / ARCHIVE)
    _write(release / CONTENTS, contents)
    _write(release / SURFACE, offered)
    click.echo(f"Froze {release.name}: {len(contents['chats'])} chats in {size:,} bytes.")


def _install_plugins(release, site):
    for name, module in plugins_of(release).items():
        (metadata := site / f"{module}-1.0.dist-info").mkdir()
        (metadata / "METADATA").write_text(f"Name: {module}\nVersion: 1.0\n")
        (metadata / "entry_points.txt").write_text(f"[handrail]\n{name} = {module}\n")
    sys.path += [str(site), str(release / "plugin")]


async def _contents(release, data):
    stores = stores_of(release, data)
    days = [str(now().date() + timedelta(each)) for each in (-1, 1)]

    def read(session):
        rows = {table.name: count(session.connection(), table) for table in all_tables()}
        kinds = {kind.model_fields["kind"].default for kind in get_args(Event)}
        missing = {
            "Tables with no row": {name for name in rows if not rows[name]} - OF_ONE_PROCESS,
            "Kinds of event not played": kinds - set(session.scalars(select(StoredEvent.kind))),
        }
        for what, names in missing.items():
            click.echo(f"{what}: {', '.join(sorted(names)) or 'none'}")
        searches = {query: found_by(session, query) for query in stories.SEARCHES}
        assert all(searches.values()), searches
        return stories.LEFT_OPEN | {
            "days": days,
            "rows": rows,
            "searches": searches,
            "reports": {name: reports_of(session, each, *days) for name, each in stores.items()},
            "chats": {each: chat_in(session, each) for each in log.conversation_ids(session)},
        }

    async with open_database(data, "") as db:
        return await db.read(read)


def _write(file, record):
    """A line for each entry, so that a search finds it whole."""

    def text(value, depth):
        if not (depth and isinstance(value, dict)):
            return json.dumps(value, ensure_ascii=False)
        lines = (f"{json.dumps(key)}: {text(each, depth - 1)}" for key, each in value.items())
        return "{\n" + ",\n".join(lines) + "\n}"

    file.write_text(text(record, 2 if file.name == CONTENTS else 1) + "\n", "utf-8")


if __name__ == "__main__":
    freeze()
