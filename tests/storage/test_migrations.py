import asyncio
import importlib
import pkgutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_mock_engine

from handrail import storage
from handrail.storage.database import DATABASE_FILE, StorageError, open_database
from handrail.storage.tables import Row

for module in pkgutil.iter_modules(storage.__path__):
    importlib.import_module(f"{storage.__name__}.{module.name}")


async def open_and_close(data):
    async with open_database(data):
        pass


async def test_the_migration_builds_exactly_the_declared_tables(tmp_path):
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
        tables = Row.metadata.tables
        return {name: metadata.tables[name].primary_key.columns.keys() for name in tables}

    async with open_database(tmp_path) as db:
        assert await db.read(differences) == []
        # Alembic does not compare these, and the promises rest on them.
        assert await db.read(keys) == primary_keys(Row.metadata)


def test_the_tables_can_be_declared_on_postgresql():
    statements = []
    engine = create_mock_engine(
        "postgresql://", lambda ddl, _: statements.append(str(ddl.compile(dialect=engine.dialect)))
    )
    Row.metadata.create_all(engine, checkfirst=False)
    assert any("WHERE message_id IS NOT NULL" in statement for statement in statements)
    assert not any("WITHOUT TIME ZONE" in statement for statement in statements)


async def test_a_new_folder_can_be_opened_several_times_at_once(tmp_path):
    data = tmp_path / "new folder 100%?"
    await asyncio.gather(*(open_and_close(data) for _ in range(3)))
    assert (data / DATABASE_FILE).stat().st_mode & 0o077 == 0


async def test_a_newer_database_is_refused(tmp_path):
    await open_and_close(tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Handrail"):
        await open_and_close(tmp_path)


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (file := tmp_path / DATABASE_FILE).write_text("shopping list " * 100)
    with pytest.raises(StorageError, match=r"handrail\.db: file is not a database"):
        await open_and_close(tmp_path)
    assert file.read_text() == "shopping list " * 100
