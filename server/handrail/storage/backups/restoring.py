"""Brings a desk back from an archive. All of it is unpacked and checked before any is in place."""

import os
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from pydantic import BaseModel
from sqlalchemy.exc import DBAPIError

from handrail.storage import copying, postgres, sqlite
from handrail.storage.backups.saving import DISK_FOLDER, MANIFEST
from handrail.storage.database import DATABASE_FILE, StorageError, cause_without_url
from handrail.storage.engines import for_writing
from handrail.storage.folder_lock import holding
from handrail.storage.migrations import MigrationError, migrate

DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, sqlite3.Error)


class _Manifest(BaseModel):
    files: list[str]


def restore(archive: Path, data: Path, url: str) -> int:
    """Gives the number of files. With `url`, the desk's tables go to that PostgreSQL database."""
    was_there = data.exists()
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        with holding(data, alone=True):
            if any(each.name != DISK_FOLDER for each in data.iterdir()):
                advice = "Move it aside while no server is running, or pick another with --data."
                raise StorageError(f"{data} is not empty. {advice}")
            with TemporaryDirectory(prefix=".restoring-", dir=data) as folder:
                count = _unpack(archive, staged := Path(folder))
                _load(staged / DATABASE_FILE, url)
                for each in list(staged.iterdir()):
                    each.rename(data / each.name)
    except (OSError, DBAPIError, MigrationError) as error:
        raise StorageError(f"Nothing was restored: {cause_without_url(error, url)}") from None
    finally:
        if not was_there:
            with suppress(OSError):
                data.rmdir()  # Only if it is still empty.
    return count


def _unpack(archive: Path, staged: Path) -> int:
    try:
        with ZipFile(archive) as zipped:
            names = _Manifest.model_validate_json(zipped.read(MANIFEST)).files
            for name in {DATABASE_FILE, *names}:
                # This checks the file's CRC, and keeps its path inside the folder.
                file = Path(zipped.extract(name, staged))
                file.chmod(0o600)
                with file.open("rb") as opened:
                    os.fsync(opened.fileno())
        with closing(sqlite3.connect(staged / DATABASE_FILE)) as database:
            if (verdict := database.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
    except DAMAGE as error:
        problem = f"{archive} is damaged, or is no Handrail backup, so nothing was restored"
        raise StorageError(f"{problem}: {error}") from None
    return len(names)


def _load(file: Path, url: str) -> None:
    unpacked = sqlite.engine_for(file)
    try:
        migrate(unpacked)
        if not url:
            return
        shared = postgres.engine_for(url)
        try:
            if postgres.has_other_users(shared):
                raise StorageError("Handrail is running on that database. Stop it first.")
            migrate(shared)
            with unpacked.begin() as source, for_writing(shared).begin() as target:
                copying.copy(source, target, lambda rows: None)
        finally:
            shared.dispose()
    finally:
        unpacked.dispose()
    file.unlink()
