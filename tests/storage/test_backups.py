import asyncio
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import psycopg
import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.desk.desk import open_desk
from handrail.storage import copying
from handrail.storage.backups.restoring import restore
from handrail.storage.backups.saving import MANIFEST, back_up
from handrail.storage.database import DATABASE_FILE, StorageError, open_database
from handrail.storage.engines import URL_VARIABLE, shared_url
from support.desk import PERSON, Customer, outdoor, refunds, sql
from support.postgres import postgres_only


def handrail(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")

    async def make():
        async with open_database(folder / "data", ""):
            (folder / "data" / "identity.key").write_bytes(bytes(range(256)))
            back_up(folder / "data", "", folder / "desk.zip")

    asyncio.run(make())
    return folder / "desk.zip"


async def test_a_running_desk_comes_back_whole(tmp_path, database, request, monkeypatch):
    old, new, archive = tmp_path / "old 100%?", tmp_path / "new", tmp_path / "desk.zip"
    async with open_desk(old, [outdoor(old)]) as desk:
        await (customer := Customer(desk)).agree_to_refund()
        await customer.settled()
        events = await customer.events()
        (old / "stores" / "note-wal").write_text("no database")
        with closing(sqlite3.connect(old / "stores" / "own.data")) as own:
            own.executescript("PRAGMA journal_mode=WAL; CREATE TABLE only_in_the_wal (x)")
            assert "Saved" in handrail("backup", archive, "--data", old).output
    assert archive.stat().st_mode & 0o077 == 0
    if database == "postgresql":
        fresh = request.getfixturevalue("postgres").database(migrated=False)
        monkeypatch.setenv(URL_VARIABLE, fresh.__enter__())
        request.addfinalizer(lambda: fresh.__exit__(None, None, None))
    assert "Restored" in handrail("restore", archive, "--data", new).output
    assert (new / DATABASE_FILE).exists() == (database == "sqlite")
    assert (new / "stores" / "note-wal").read_text() == "no database"
    with closing(sqlite3.connect(new / "stores" / "own.data")) as own:
        assert own.execute("SELECT * FROM only_in_the_wal").fetchall() == []
    async with open_desk(new, [store := outdoor(new)]) as desk:
        assert await Customer(desk).events() == events
        assert len(await refunds(store)) == 1
        assert (await Customer(desk, "ben").say(PERSON)).status == "waiting"


@postgres_only
async def test_postgres_is_read_as_of_one_moment(tmp_path, database, monkeypatch):
    data, copy = tmp_path / "data", copying.copy
    async with open_desk(data, [outdoor(data)]) as desk:
        await Customer(desk).say(PERSON)

    def delete_meanwhile(rows):
        with psycopg.connect(shared_url()) as other:
            other.execute("DELETE FROM events")

    monkeypatch.setattr(copying, "copy", lambda old, new, _: copy(old, new, delete_meanwhile))
    back_up(data, shared_url(), tmp_path / "desk.zip")
    restore(tmp_path / "desk.zip", tmp_path / "new", "")
    with closing(sqlite3.connect(tmp_path / "new" / DATABASE_FILE)) as new:
        logged = new.execute("SELECT count(*) FROM events").fetchall()
        assert logged == new.execute("SELECT seq FROM conversations").fetchall()


async def test_restore_neither_runs_under_a_server_nor_overwrites(tmp_path, database, archive):
    data, url = tmp_path / "data", shared_url()
    async with open_desk(data, [outdoor(data)]) as desk:
        await Customer(desk).say(PERSON)
        for folder in [data, tmp_path / "other"] if url else [data]:
            with pytest.raises(StorageError, match="Stop it first"):
                restore(archive, folder, url)
    with pytest.raises(StorageError, match="not empty"):
        restore(archive, data, url)
    if url:
        # A closed connection's server process takes a moment to go.
        with pytest.raises(StorageError, match=r"not empty|Stop it first"):
            restore(archive, tmp_path / "other", url)
    assert list(tmp_path.iterdir()) == [data]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:900] + bytes([content[900] ^ 1]) + content[901:],
        lambda content: content.replace(b"identity.key", b"identity.kez"),
    ],
)
def test_a_damaged_archive_changes_nothing(tmp_path, archive, damage):
    (damaged := tmp_path / "desk.zip").write_bytes(damage(archive.read_bytes()))
    result = handrail("restore", damaged, "--data", tmp_path / "data")
    assert result.exit_code == 1 and "is damaged" in result.output
    assert list(tmp_path.iterdir()) == [damaged]


@pytest.mark.parametrize("manifest", ["[]", '{"files": 3}', '{"files": [[]]}'])
def test_a_manifest_of_another_shape_is_damage(tmp_path, manifest):
    with ZipFile(archive := tmp_path / "desk.zip", "w") as zipped:
        zipped.writestr(MANIFEST, manifest)
    with pytest.raises(StorageError, match="is damaged"):
        restore(archive, tmp_path / "data", "")


def test_a_newer_desk_is_backed_up_as_it_is_and_not_restored(tmp_path, archive):
    with ZipFile(archive) as zipped:
        zipped.extract(DATABASE_FILE, old := tmp_path / "old")
    sql(old, "UPDATE alembic_version SET version_num = '9999'")
    back_up(old, "", tmp_path / "newer.zip")
    with pytest.raises(StorageError, match="newer Handrail"):
        restore(tmp_path / "newer.zip", tmp_path / "new", "")
    assert not (tmp_path / "new").exists()


def test_backup_names_what_is_in_its_way(tmp_path, archive):
    data = shutil.copytree(archive.parent / "data", tmp_path / "data")
    for file, folder, problem in [
        (archive, data, "exists already"),
        (data / "desk.zip", data, "outside the data folder"),
        (tmp_path / "desk.zip", tmp_path / "typo", "no desk"),
        (tmp_path / "typo" / "desk.zip", data, "no folder"),
    ]:
        assert problem in handrail("backup", file, "--data", folder).output
    assert list(tmp_path.iterdir()) == [data]
