"""A store's imported orders, in a SQLite file of their own."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from handrail.service.orders import Order, order_key
from handrail.service.shop import BackEndError

LOCK_WAIT = 25
"""Seconds. A look-up waits for an import's one transaction, which holds no parsing."""
_ORDER = TypeAdapter(Order)
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS orders (key TEXT PRIMARY KEY, email TEXT NOT NULL,"
    " placed REAL NOT NULL, content BLOB NOT NULL, imported TEXT NOT NULL)",
    "CREATE INDEX IF NOT EXISTS by_customer ON orders (email, placed)",
)


class Packed(NamedTuple):
    key: str
    email: str
    placed: float
    content: bytes


def pack(order: Order, placed: datetime) -> Packed:
    content = _ORDER.dump_json(order, exclude_defaults=True)
    return Packed(order_key(order.number), order.email.casefold(), placed.timestamp(), content)


@dataclass(frozen=True)
class Change:
    added: int
    removed: int


class Shelf:
    """Every call opens the file afresh, so a running server sees each import at once."""

    def __init__(self, folder: Path, zone: tzinfo = UTC) -> None:
        self._zone = zone
        self.file = folder.resolve() / "imported-orders.sqlite3"

    def find(self, number: str, email: str) -> Order | None:
        return next(iter(self._of(email, "AND key = ?", order_key(number))), None)

    def latest(self, email: str, most: int = -1) -> list[Order]:
        return self._of(email, f"ORDER BY placed DESC, key DESC LIMIT {most:d}")

    def erase(self, email: str) -> int:
        """Gives how many orders went."""
        if not self.latest(email, 1):
            return 0
        with self._open(create=False) as db:
            db.execute("PRAGMA secure_delete = ON")
            gone = db.execute("DELETE FROM orders WHERE email = ?", [email.strip().casefold()])
            db.execute("VACUUM")
            return gone.rowcount

    def stock(self) -> tuple[int, datetime | None]:
        """How many orders it holds, and when it last took any in."""
        [(count, last)] = self._read("SELECT count(*), max(imported) FROM orders") or [(0, None)]
        return count, last and datetime.fromisoformat(last)

    def put(self, orders: Iterable[Packed], *, replace: bool = False) -> Change:
        """All or nothing. With `replace`, every other order goes."""
        now = datetime.now(UTC).isoformat()
        with self._open(create=True) as db:
            db.execute("PRAGMA secure_delete = ON")
            with db:
                db.execute("BEGIN IMMEDIATE")
                for statement in _SCHEMA:
                    db.execute(statement)
                [(before,)] = db.execute("SELECT count(*) FROM orders")
                rows = ((*order, now) for order in orders)
                db.executemany("INSERT OR REPLACE INTO orders VALUES (?, ?, ?, ?, ?)", rows)
                [(after,)] = db.execute("SELECT count(*) FROM orders")
                others = "DELETE FROM orders WHERE imported != ?"
                removed = db.execute(others, [now]).rowcount if replace else 0
            if replace:
                # `secure_delete` misses the copies left behind when rows move between pages.
                db.execute("VACUUM")
        return Change(after - before, removed)

    def _of(self, email: str, rest: str, *values: str) -> list[Order]:
        query = f"SELECT content, imported FROM orders WHERE email = ? AND email != '' {rest}"
        orders = []
        for content, imported in self._read(query, email.strip().casefold(), *values):
            day = datetime.fromisoformat(imported).astimezone(self._zone).date()
            orders.append(replace(_ORDER.validate_json(content), as_of=day))
        return orders

    def _read(self, query: str, *values: str) -> list[Any]:
        if not self.file.exists():
            return []
        with self._open(create=False) as db:
            db.execute("PRAGMA query_only = ON")
            # The first import makes the file a moment before the table.
            made = db.execute("SELECT 1 FROM sqlite_master").fetchall()
            return db.execute(query, values).fetchall() if made else []

    @contextmanager
    def _open(self, *, create: bool) -> Iterator[sqlite3.Connection]:
        # Not `mode=ro`, with which SQLite cannot roll back an import that was killed.
        uri = f"{self.file.as_uri()}?mode={'rwc' if create else 'rw'}"
        try:
            if create:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self.file.touch(mode=0o600)
            with closing(sqlite3.connect(uri, LOCK_WAIT, isolation_level=None, uri=True)) as db:
                yield db
        except (sqlite3.Error, OSError) as error:
            raise BackEndError(f"{self.file} cannot be used: {error}.") from error
