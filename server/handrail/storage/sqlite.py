"""All that is particular to SQLite."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event

LOCK_WAIT = 10
"""Seconds to wait for another process's write."""


def engine_for(file: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        # The driver's own transaction handling would break savepoints.
        connect_args={"isolation_level": None, "timeout": LOCK_WAIT},
        hide_parameters=True,  # Keeps what customers wrote out of error logs.
    )
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", _begin)
    return engine


def scrub(engine: Engine) -> None:
    """Leave nothing that was deleted or overwritten in the file or its WAL. Raises `sqlite3.Error`.

    `secure_delete` is not enough: it misses the copies left behind when rows move between pages.
    """
    with closing(engine.raw_connection()) as connection, closing(connection.cursor()) as cursor:
        # A full-text index keeps deleted words until its segments are merged.
        cursor.execute("INSERT INTO search_index (search_index) VALUES ('optimize')")
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if cursor.fetchall()[0][0]:
            raise sqlite3.OperationalError("another program is still reading it")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    _switch_to_wal(connection)
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}").close()


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock, which processes that share a new file all ask for."""
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        try:
            return connection.execute("PRAGMA journal_mode=WAL").close()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _begin(connection: Connection) -> None:
    # A transaction that reads first and asks for the write lock later cannot wait for it.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
