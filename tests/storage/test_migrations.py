import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from handrail.storage.copying import all_tables
from handrail.storage.database import DATABASE_FILE, StorageError, open_database
from handrail.storage.migrations import LATEST
from handrail.storage.tables import Row
from support.desk import sql
from support.postgres import sqlite_only

pytestmark = pytest.mark.usefixtures("database")


async def open_and_close(data):
    async with open_database(data):
        pass


async def test_the_migration_builds_exactly_the_declared_tables(tmp_path):
    tables = all_tables()

    def differences(session):
        # SQLite makes the full-text index's tables itself.
        options = {"include_name": lambda name, *_: not (name or "").startswith("search_index")}
        context = MigrationContext.configure(session.connection(), opts=options)
        return compare_metadata(context, Row.metadata)

    def keys(session):
        from_database = type(Row.metadata)()
        from_database.reflect(session.connection())
        return primary_keys(from_database)

    def primary_keys(metadata):
        return {x.name: metadata.tables[x.name].primary_key.columns.keys() for x in tables}

    async with open_database(tmp_path) as db:
        assert await db.read(differences) == []
        # Alembic does not compare these, and the promises rest on them.
        assert await db.read(keys) == primary_keys(Row.metadata)


@sqlite_only
async def test_a_new_folder_can_be_opened_several_times_at_once(tmp_path):
    data = tmp_path / "new folder 100%?"
    await asyncio.gather(*(open_and_close(data) for _ in range(3)))
    assert (data / DATABASE_FILE).stat().st_mode & 0o077 == 0


async def test_the_revision_that_needs_no_migrating_is_the_last(tmp_path):
    def revision(session):
        return MigrationContext.configure(session.connection()).get_current_revision()

    async with open_database(tmp_path) as db:
        assert await db.read(revision) == LATEST


async def test_a_newer_database_is_refused(tmp_path):
    await open_and_close(tmp_path)
    sql(tmp_path, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Handrail"):
        await open_and_close(tmp_path)


@sqlite_only
async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (file := tmp_path / DATABASE_FILE).write_text("shopping list " * 100)
    with pytest.raises(StorageError, match=r"handrail\.db: file is not a database"):
        await open_and_close(tmp_path)
    assert file.read_text() == "shopping list " * 100
