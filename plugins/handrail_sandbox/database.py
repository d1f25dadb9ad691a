"""The sandbox shop's tables, and a way to use them without blocking the event loop."""

import asyncio
import json
import sqlite3
import threading
import weakref
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import TypeVar

from handrail_sandbox.sample import Sample, SampleParcel

T = TypeVar("T")
SCHEMA = """
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS orders (
    number TEXT PRIMARY KEY COLLATE NOCASE,
    email TEXT NOT NULL,
    speed TEXT NOT NULL,
    shipped_on TEXT,
    delivered_on TEXT,
    tracking TEXT,
    parcels TEXT NOT NULL,
    risk TEXT,
    address TEXT,
    cancelled INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS items (
    number TEXT NOT NULL COLLATE NOCASE REFERENCES orders,
    name TEXT NOT NULL,
    price TEXT NOT NULL,
    currency TEXT NOT NULL,
    quantity INTEGER NOT NULL,
    variant TEXT NOT NULL,
    final_sale INTEGER NOT NULL,
    gift_card INTEGER NOT NULL,
    PRIMARY KEY (number, name)
);
CREATE TABLE IF NOT EXISTS ledger (
    key TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    number TEXT NOT NULL COLLATE NOCASE,
    item TEXT,
    quantity INTEGER NOT NULL,
    amount TEXT NOT NULL,
    currency TEXT NOT NULL,
    day TEXT NOT NULL,
    FOREIGN KEY (number, item) REFERENCES items
);
CREATE INDEX IF NOT EXISTS ledger_by_order ON ledger (number);
CREATE INDEX IF NOT EXISTS orders_by_email ON orders (email);
CREATE TABLE IF NOT EXISTS returns (
    key TEXT PRIMARY KEY,
    number TEXT NOT NULL COLLATE NOCASE,
    item TEXT NOT NULL,
    quantity INTEGER NOT NULL,
    reason TEXT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,
    FOREIGN KEY (number, item) REFERENCES items
);
CREATE TABLE IF NOT EXISTS accounts (email TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS mailbox (
    key TEXT PRIMARY KEY,
    recipient TEXT NOT NULL,
    subject TEXT NOT NULL,
    body TEXT NOT NULL,
    sent TEXT NOT NULL
);
"""


class Database:
    def __init__(self, file: Path | None) -> None:
        """Without a file, the shop lives in memory."""
        self._connection = sqlite3.connect(file or ":memory:", check_same_thread=False)
        weakref.finalize(self, self._connection.close)
        self._connection.row_factory = sqlite3.Row
        self._connection.executescript(SCHEMA)
        self._lock = threading.Lock()

    async def run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        """Run one statement in its own transaction."""
        return await self.transact(lambda db: db.execute(statement, values).fetchall())

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def locked() -> T:
            with self._lock, self._connection:
                return work(self._connection)

        return await asyncio.to_thread(locked)

    def stock(self, sample: Sample, currency: str, today: date) -> None:
        """Add what the shop does not hold yet. An order keeps the dates it was first given."""

        def day(days_ago: int | None) -> str | None:
            return None if days_ago is None else (today - timedelta(days_ago)).isoformat()

        def dated(parcel: SampleParcel) -> dict[str, object]:
            ahead = parcel.expected_in_days
            return parcel.model_dump(include={"contents", "tracking"}) | {
                "shipped_on": day(parcel.shipped_days_ago),
                "delivered_on": day(parcel.delivered_days_ago),
                "expected_on": day(ahead and -ahead),
            }

        with self._lock, self._connection as connection:
            for order in sample.orders:
                dates = day(order.shipped_days_ago), day(order.delivered_days_ago)
                parcels = json.dumps([dated(parcel) for parcel in order.parcels])
                connection.execute(
                    "INSERT OR IGNORE INTO orders VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, 0)",
                    (
                        order.number,
                        order.email.lower(),
                        order.speed,
                        *dates,
                        order.tracking,
                        parcels,
                        order.risk,
                    ),
                )
                connection.executemany(
                    "INSERT OR IGNORE INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    [
                        (
                            order.number,
                            x.name,
                            str(x.price),
                            currency,
                            x.quantity,
                            x.variant,
                            x.final_sale,
                            x.gift_card,
                        )
                        for x in order.items
                    ],
                )
            connection.executemany(
                "INSERT OR IGNORE INTO accounts VALUES (?)",
                [(email.lower(),) for email in sample.accounts],
            )
