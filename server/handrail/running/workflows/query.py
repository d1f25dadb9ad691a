"""One bounded, read-only statement on a specialist's own SQLite database."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from handrail.service.tools import Result
from handrail.service.workflows.nodes import Database

SECONDS = 2.0
MOST_ROWS = 200
MOST_CHARACTERS = 16_000
_LIMITS = {
    sqlite3.SQLITE_LIMIT_SQL_LENGTH: 4000,
    sqlite3.SQLITE_LIMIT_LENGTH: 100_000,
    sqlite3.SQLITE_LIMIT_COLUMN: 200,
    sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH: 200,
    sqlite3.SQLITE_LIMIT_ATTACHED: 0,
}
_READING = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
TABLES = "SELECT sql FROM sqlite_master WHERE type IN ('table', 'view')"


def run_query(database: Database, sql: str, values: Sequence[object] = ()) -> Result:
    """It waits for the disk, so call it from a thread. The rows are the result's `data`."""
    deadline = time.monotonic() + SECONDS
    try:
        with closing(_open(database)) as connection:
            connection.execute(TABLES).close()  # The limits are not for the schema's own text.
            for limit, most in _LIMITS.items():
                connection.setlimit(limit, most)
            connection.set_authorizer(_authorize)
            connection.set_progress_handler(lambda: time.monotonic() > deadline, 100)
            connection.row_factory = sqlite3.Row
            return _rows(connection.execute(sql, values))
    except (sqlite3.Error, ValueError, OverflowError) as error:
        late = time.monotonic() > deadline
        why = f"it took over {SECONDS:g} seconds" if late else str(error).rstrip(".")
        return Result(ok=False, note=f"The query failed: {why}.")


def _open(database: Database) -> sqlite3.Connection:
    if isinstance(database, Path):
        return sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True, timeout=SECONDS)
    connection: sqlite3.Connection = database()
    return connection


def _authorize(action: int, first: str | None, second: str | None, *where: str | None) -> int:
    loads_code = action == sqlite3.SQLITE_FUNCTION and second == "load_extension"
    return sqlite3.SQLITE_OK if action in _READING and not loads_code else sqlite3.SQLITE_DENY


def _rows(cursor: sqlite3.Cursor) -> Result:
    """Too much is refused whole, since part of the rows could be taken for all of them."""
    rows: list[dict[str, Any]] = []
    size = 0
    for row in cursor:
        if len(set(row.keys())) < len(row):
            raise ValueError("two columns have one name, so rename one with AS")
        rows.append({k: v.hex() if isinstance(v, bytes) else v for k, v in dict(row).items()})
        size += len(str(rows[-1]))
        if len(rows) > MOST_ROWS or size > MOST_CHARACTERS:
            raise ValueError(f"it gave over {MOST_ROWS} rows or {MOST_CHARACTERS:,} characters")
    return Result(data=rows, note=f"Rows found: {len(rows)}.")
