"""What the two databases share: a connection, sample data, and a record of what was done."""

import sqlite3
import threading
import weakref
from asyncio import to_thread
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import ClassVar

from handrail import Call, SetupError

Statement = tuple[object, ...]
"""SQL, and then its values."""
ACTIONS = """
CREATE TABLE actions (
    key TEXT PRIMARY KEY,
    order_id TEXT NOT NULL,
    email TEXT NOT NULL,
    tool TEXT NOT NULL,
    detail TEXT NOT NULL,
    day TEXT NOT NULL,
    UNIQUE (order_id, tool)
);
"""


class Database:
    name: ClassVar[str]
    schema: ClassVar[str]

    def __init__(self, folder: Path, data: Path | None, today: Callable[[], date]) -> None:
        """Without `data` it lives in memory. A new one is filled from the store's sample."""
        self.today, self._lock = today, threading.Lock()
        file = data / f"{self.name}.sqlite3" if data else ":memory:"
        self._connection = sqlite3.connect(file, check_same_thread=False)
        weakref.finalize(self, self._connection.close)
        self._connection.row_factory = sqlite3.Row
        if not self._connection.execute("SELECT 1 FROM sqlite_master").fetchall():
            self._fill(folder / f"{self.name}.sql")

    def _fill(self, sample: Path) -> None:
        self._connection.create_function("day", 1, lambda n: str(self.today() + timedelta(n)))
        try:
            rows = sample.read_text("utf-8-sig")
            self._connection.executescript(f"BEGIN; {ACTIONS} {self.schema} {rows}\n; COMMIT;")
        except (OSError, UnicodeDecodeError, sqlite3.Error) as error:
            self._connection.rollback()
            raise SetupError(f"{sample} could not be loaded: {error}") from None

    async def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return await to_thread(self._transact, (sql, *values))

    async def done(self, order: str) -> set[str]:
        """The tools that have been carried out on an order."""
        found = await self.rows("SELECT tool FROM actions WHERE order_id = ?", order)
        return {row["tool"] for row in found}

    async def has(self, key: str) -> bool:
        return bool(await self.rows("SELECT 1 FROM actions WHERE key = ?", key))

    async def record(self, call: Call, tool: str, detail: str, *effects: Statement) -> None:
        """All or nothing. A second action of one kind on an order raises."""
        values = call.key, call["order_id"], call["email"], tool, detail, str(self.today())
        insert = ("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?)", *values)
        await to_thread(self._transact, insert, *effects)

    def _transact(self, *statements: Statement) -> list[sqlite3.Row]:
        with self._lock, self._connection as connection:
            return [row for sql, *rest in statements for row in connection.execute(str(sql), rest)]
