"""Supplies every shop protocol from the sandbox's database."""

import json
import secrets
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from itertools import groupby
from sqlite3 import Connection, Row
from typing import get_args

from handrail import (
    Address,
    BackEndError,
    Item,
    Mail,
    Money,
    Order,
    Payout,
    PayoutKind,
    PayoutStatus,
)
from handrail_sandbox.database import Database

# Amounts are added up in Python, because SQLite would make floats of them.
ORDERS = """
SELECT *, (
    SELECT total(quantity) FROM ledger WHERE number = items.number AND item = items.name
) AS returned, (
    SELECT group_concat(amount, ' ') FROM ledger
    WHERE number = items.number AND item = items.name AND kind = 'partial'
) AS partials, (
    SELECT group_concat(amount, ' ') FROM ledger WHERE number = items.number AND item IS NULL
) AS goodwill
FROM orders JOIN items USING (number) {where} ORDER BY orders.rowid, items.rowid
"""
RESET_SUBJECT = "Reset your password"
RESET_BODY = "Choose a new password here: https://shop.example/reset/{token}"


class SandboxShop:
    payout_kinds = get_args(PayoutKind)
    key_lasts = timedelta.max  # The ledger never forgets a key.

    def __init__(self, database: Database) -> None:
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
            _enter(db, Payout(kind="refund", order=order.number, item=None, amount=left, key=key))

        await self._transact(cancel_and_refund)

    async def pay(self, order: Order, payout: Payout) -> PayoutStatus:
        await self._transact(lambda db: _enter(db, payout))
        return "paid"

    async def find_payout(self, order: Order, key: str) -> PayoutStatus | None:
        query = "SELECT 1 FROM ledger WHERE number = ? AND key = ?"
        return "paid" if await self._run(query, order.number, key) else None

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
        return [_payout(row) for row in await self._run("SELECT * FROM ledger ORDER BY rowid")]

    async def mailbox(self) -> list[Mail]:
        rows = await self._run("SELECT recipient, subject, body, sent FROM mailbox ORDER BY rowid")
        return [
            Mail(to=to, subject=subject, body=body, sent=datetime.fromisoformat(sent))
            for to, subject, body, sent in rows
        ]

    async def _orders(self, where: str, *values: str) -> list[Order]:
        rows = await self._run(ORDERS.format(where=where), *values)
        return [_order(list(items)) for _, items in groupby(rows, lambda row: row["number"])]


def _change_unshipped(db: Connection, order: Order, column: str, value: object) -> None:
    waiting = "shipped_on IS NULL AND delivered_on IS NULL AND NOT cancelled"
    change = f"UPDATE orders SET {column} = ? WHERE number = ? AND {waiting}"
    if not db.execute(change, (value, order.number)).rowcount:
        raise BackEndError(f"Order {order.number} is not waiting to be shipped.")


def _enter(db: Connection, payout: Payout) -> None:
    entry = payout.key, payout.kind, payout.order, payout.item, payout.quantity
    db.execute(
        "INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING",
        (*entry, str(payout.amount.amount), payout.amount.currency),
    )
    if _payout(db.execute("SELECT * FROM ledger WHERE key = ?", [payout.key]).fetchone()) != payout:
        raise BackEndError(f"The key {payout.key} was used for another payout.")


def _order(rows: list[Row]) -> Order:
    """From a row for each of its items."""
    order = rows[0]
    shipped_on, delivered_on = (
        order[column] and date.fromisoformat(order[column])
        for column in ("shipped_on", "delivered_on")
    )
    return Order(
        number=order["number"],
        email=order["email"],
        items=[
            Item(
                name=row["name"],
                price=_money(row, "price"),
                quantity=row["quantity"],
                returned=int(row["returned"]),
                partly_refunded=_total(row["partials"]),
            )
            for row in rows
        ],
        state="cancelled"
        if order["cancelled"]
        else "delivered"
        if delivered_on
        else "shipped"
        if shipped_on
        else "unshipped",
        speed=order["speed"],
        shipped_on=shipped_on,
        delivered_on=delivered_on,
        tracking=order["tracking"],
        address=Address(**json.loads(order["address"])) if order["address"] else None,
        goodwill=_total(order["goodwill"]),
    )


def _total(amounts: str | None) -> Decimal:
    return sum(map(Decimal, (amounts or "").split()), Decimal(0))


def _payout(row: Row) -> Payout:
    amount = _money(row, "amount")
    return Payout(
        kind=row["kind"],
        order=row["number"],
        item=row["item"],
        quantity=row["quantity"],
        amount=amount,
        key=row["key"],
    )


def _money(row: Row, column: str) -> Money:
    return Money(Decimal(row[column]), row["currency"])
