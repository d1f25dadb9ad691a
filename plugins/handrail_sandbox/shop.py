"""Supplies every shop protocol from the sandbox's database."""

import json
import secrets
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from sqlite3 import Connection
from typing import get_args

from handrail import (
    Address,
    BackEndError,
    Item,
    Order,
    Payout,
    PayoutKind,
    PayoutStatus,
)
from handrail_sandbox.catalogue import SandboxCatalogue
from handrail_sandbox.database import Database
from handrail_sandbox.rows import payout_of, read_orders
from handrail_sandbox.sample import SampleProduct

RESET_SUBJECT = "Reset your password"
RESET_BODY = "Choose a new password here: https://shop.example/reset/{token}"


class SandboxShop(SandboxCatalogue):
    payout_kinds = get_args(PayoutKind)
    key_lasts = timedelta.max  # The ledger never forgets a key.

    def __init__(
        self,
        database: Database,
        today: Callable[[], date],
        products: Sequence[SampleProduct],
        currency: str,
    ) -> None:
        super().__init__(products, currency)
        self._today = today
        self._run, self._transact = database.run, database.transact

    async def find_order(self, number: str, email: str) -> Order | None:
        where = "WHERE ltrim(number, '#') = ltrim(?, '#') COLLATE NOCASE AND email = ?"
        return next(iter(await self._orders(where, number, email.lower())), None)

    async def recent_orders(self, email: str) -> list[Order]:
        return (await self._orders("WHERE email = ?", email.lower()))[::-1][:10]

    async def change_speed(self, order: Order, speed: str) -> None:
        await self._transact(lambda db: _change_unshipped(db, order, "speed", speed))

    async def change_address(self, order: Order, address: Address) -> None:
        written = json.dumps(asdict(address))
        await self._transact(lambda db: _change_unshipped(db, order, "address", written))

    async def cancel(self, order: Order, key: str) -> None:
        left = order.left_to_refund()

        def cancel_and_refund(db: Connection) -> None:
            _change_unshipped(db, order, "cancelled", 1)
            _enter(
                db,
                Payout(kind="refund", order=order.number, item=None, amount=left, key=key),
                self._today(),
            )

        await self._transact(cancel_and_refund)

    async def pay(self, order: Order, payout: Payout) -> PayoutStatus:
        await self._transact(lambda db: _enter(db, payout, self._today()))
        return "paid"

    async def find_payout(self, order: Order, key: str) -> PayoutStatus | None:
        query = "SELECT 1 FROM ledger WHERE number = ? AND key = ?"
        return "paid" if await self._run(query, order.number, key) else None

    async def open_return(
        self, order: Order, item: Item, quantity: int, reason: str, key: str
    ) -> str:
        entry = key, order.number, item.name, quantity, reason
        await self._run("INSERT OR IGNORE INTO returns VALUES (?, ?, ?, ?, ?, 0)", *entry)
        return key

    async def close_return(self, order: Order, id: str) -> None:
        await self._run("UPDATE returns SET closed = 1 WHERE key = ?", id)

    async def send_reset(self, email: str, key: str) -> None:
        await self._run(
            "INSERT OR IGNORE INTO mailbox SELECT ?, email, ?, ?, ? FROM accounts WHERE email = ?",
            key,
            RESET_SUBJECT,
            RESET_BODY.format(token=secrets.token_urlsafe(12)),
            datetime.now(UTC).isoformat(),
            email.lower(),
        )

    async def sample_orders(self) -> list[Order]:
        return await self._orders("")

    async def ledger(self) -> list[Payout]:
        return [payout_of(row) for row in await self._run("SELECT * FROM ledger ORDER BY rowid")]

    async def mailbox(self) -> list[tuple[str, str, str, datetime]]:
        rows = await self._run("SELECT recipient, subject, body, sent FROM mailbox ORDER BY rowid")
        return [
            (to, subject, body, datetime.fromisoformat(sent)) for to, subject, body, sent in rows
        ]

    async def _orders(self, where: str, *values: str) -> list[Order]:
        return await self._transact(lambda db: read_orders(db, where, values))


def _change_unshipped(db: Connection, order: Order, column: str, value: object) -> None:
    waiting = "shipped_on IS NULL AND delivered_on IS NULL AND NOT cancelled"
    change = f"UPDATE orders SET {column} = ? WHERE number = ? AND {waiting}"
    if not db.execute(change, (value, order.number)).rowcount:
        raise BackEndError(f"Order {order.number} is not waiting to be shipped.")


def _enter(db: Connection, payout: Payout, day: date) -> None:
    entry = payout.key, payout.kind, payout.order, payout.item, payout.quantity
    db.execute(
        "INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING",
        (*entry, str(payout.amount.amount), payout.amount.currency, day.isoformat()),
    )
    if (
        payout_of(db.execute("SELECT * FROM ledger WHERE key = ?", [payout.key]).fetchone())
        != payout
    ):
        raise BackEndError(f"The key {payout.key} was used for another payout.")
