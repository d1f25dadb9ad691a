"""A made-up kitchen, which keeps its tickets in SQLite."""

import json
import sqlite3
import threading
import weakref
from asyncio import to_thread
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from handrail import Card, Menu, Money

TICKETS_SHOWN = 5
SCHEMA = """
CREATE TABLE IF NOT EXISTS tickets (
    number INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    phone TEXT NOT NULL,
    lines TEXT NOT NULL,
    total TEXT NOT NULL,
    currency TEXT NOT NULL
)
"""


@dataclass(frozen=True)
class Ticket:
    number: int
    phone: str
    lines: list[tuple[str, str]]
    """Worded and priced when it was placed, so that a new menu leaves it as it was."""
    total: Money


class Kitchen:
    def __init__(self, file: Path | None, menu: Menu, locale: str) -> None:
        """Without a file, the tickets live in memory."""
        self.menu, self._locale = menu, locale
        self._connection = sqlite3.connect(file or ":memory:", check_same_thread=False)
        weakref.finalize(self, self._connection.close)
        self._connection.execute(SCHEMA)
        self._lock = threading.Lock()

    async def place(
        self, key: str, phone: str, lines: list[tuple[str, str]], total: Money
    ) -> Ticket:
        """A repeat with the same key gives the first ticket again."""
        await to_thread(
            self._run,
            "INSERT INTO tickets VALUES (NULL, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING",
            *(key, phone, json.dumps(lines), str(total), total.currency),
        )
        ticket = await self.find(key)
        if ticket is None or (ticket.phone, ticket.lines, ticket.total) != (phone, lines, total):
            raise ValueError(f"The key {key} was used for another order")
        return ticket

    async def find(self, key: str) -> Ticket | None:
        found = await to_thread(self._run, "SELECT * FROM tickets WHERE key = ?", key)
        return found[0] if found else None

    async def latest(self) -> list[Ticket]:
        query = "SELECT * FROM tickets ORDER BY number DESC LIMIT ?"
        return await to_thread(self._run, query, TICKETS_SHOWN)

    async def on_display(self) -> list[Card]:
        """Without phone numbers: anyone may look."""
        tickets = [
            Card(title=f"Order {t.number}", badge=t.total.format(self._locale), rows=tuple(t.lines))
            for t in await self.latest()
        ]
        return [*tickets, *self.menu.cards(self._locale)]

    def _run(self, statement: str, *values: object) -> list[Ticket]:
        with self._lock, self._connection:
            rows = self._connection.execute(statement, values).fetchall()
        return [
            Ticket(number, phone, [*map(tuple, json.loads(lines))], Money(Decimal(total), currency))
            for number, _, phone, lines, total, currency in rows
        ]
