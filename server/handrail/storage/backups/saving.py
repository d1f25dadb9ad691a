"""Writes a running desk to an archive. Its database is SQLite there, whichever it came from."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from handrail.storage import copying, postgres, sqlite
from handrail.storage.database import DATABASE_FILE, StorageError, cause_without_url
from handrail.storage.engines import for_writing
from handrail.storage.migrations import migrate

MANIFEST = "handrail-backup.json"
SQLITE_HEADER = b"SQLite format 3\0"
SQLITE_COMPANIONS = ("-wal", "-shm", "-journal")
DISK_FOLDER = "lost+found"
"""Is there whenever the data folder is a disk of its own."""


def back_up(data: Path, url: str, archive: Path) -> int:
    """Gives the number of files. The archive appears whole or not at all. Nothing is migrated."""
    if archive.exists():
        raise StorageError(f"{archive} exists already. Pick another name.")
    if archive.is_relative_to(data):
        raise StorageError("Keep the backup outside the data folder, or it is lost along with it.")
    if not (data.is_dir() if url else (data / DATABASE_FILE).exists()):
        raise StorageError(f"There is no desk in {data}. Check --data.")
    if not archive.parent.is_dir():
        raise StorageError(f"There is no folder {archive.parent}. Make it first.")
    try:
        with TemporaryDirectory(prefix=".backing-up-", dir=archive.parent) as folder:
            draft = Path(folder, "archive")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
                    count = _fill(zipped, data, url, Path(folder, "snapshot"))
                os.fsync(file.fileno())
            draft.rename(archive)
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise StorageError(f"No backup was made: {cause_without_url(error, url)}") from None
    return count


def _fill(zipped: ZipFile, data: Path, url: str, snapshot: Path) -> int:
    # The desk goes first, so that each file and each payout that it knows of is in what follows.
    if url:
        _snapshot_postgres(url, snapshot)
    else:
        _snapshot_sqlite(data / DATABASE_FILE, snapshot)
    zipped.write(snapshot, DATABASE_FILE)
    for file in _other_files(data):
        snapshot.unlink(missing_ok=True)
        try:
            with file.open("rb") as opened:
                is_database = opened.read(len(SQLITE_HEADER)) == SQLITE_HEADER
            if is_database:
                _snapshot_sqlite(file, snapshot)
            zipped.write(snapshot if is_database else file, file.relative_to(data))
        except FileNotFoundError:
            continue  # Erased since the folder was listed.
    names = zipped.namelist()
    zipped.writestr(MANIFEST, json.dumps({"handrail": version("handrail"), "files": names}))
    return len(names)


def _other_files(data: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    for folder, folders, names in os.walk(data, onerror=fail, followlinks=True):
        folders[:] = [name for name in folders if name != DISK_FOLDER]
        companions = {name + ending for name in names for ending in SQLITE_COMPANIONS}
        for name in sorted(set(names) - companions):
            if (file := Path(folder, name)).is_file() and file != data / DATABASE_FILE:
                yield file


def _snapshot_sqlite(file: Path, snapshot: Path) -> None:
    source = sqlite3.connect(f"{file.as_uri()}?mode=rw", sqlite.LOCK_WAIT, uri=True)
    with closing(source), closing(sqlite3.connect(snapshot)) as target:
        source.backup(target)


def _snapshot_postgres(url: str, snapshot: Path) -> None:
    theirs, ours = postgres.engine_for(url), sqlite.engine_for(snapshot)
    try:
        migrate(ours)
        of_one_moment = theirs.execution_options(isolation_level="REPEATABLE READ")
        with of_one_moment.begin() as source, for_writing(ours).begin() as target:
            if _revision(source) != _revision(target):
                raise StorageError("Another version of Handrail runs this desk. Back up with that.")
            copying.copy(source, target, lambda rows: None)
    finally:
        theirs.dispose()
        ours.dispose()


def _revision(connection: Connection) -> object:
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
