"""Supplies every shop protocol from the sandbox's database."""

import secrets
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from itertools import groupby
from sqlite3 import Row

from handrail import Item, Mail, Money, Order, Payout
from handrail_sandbox.database import Database

# Amounts are added up in Python, because SQLite would make floats of them.
ORDERS = """
SELECT *, EXISTS (
    SELECT 1 FROM ledger
    WHERE number = items.number AND item = items.name AND kind IN ('refund', 'credit')
) AS returned, (
    SELECT group_concat(amount, ' ') FROM ledger
    WHERE number = items.number AND item = items.name AND kind = 'partial'
) AS partials, (
    SELECT group_concat(amount, ' ') FROM ledger WHERE number = items.number AND kind = 'goodwill'
) AS goodwill
FROM orders JOIN items USING (number) {where} ORDER BY orders.rowid, items.rowid
"""
RESET_SUBJECT = "Reset your password"
RESET_BODY = "Choose a new password here: https://shop.example/reset/{token}"


class SandboxShop:
    key_lasts = timedelta.max  # The ledger never forgets a key.

    def __init__(self, database: Database) -> None:
        self._run = database.run

    async def find_order(self, number: str, email: str) -> Order | None:
        query = ORDERS.format(where="WHERE number = ? AND email = ?")
        rows = await self._run(query, number, email.lower())
        return _order(rows) if rows else None

    async def change_speed(self, order: Order, speed: str) -> None:
        changed = await self._run(
            "UPDATE orders SET speed = ? WHERE number = ?"
            " AND shipped_on IS NULL AND delivered_on IS NULL RETURNING number",
            speed,
            order.number,
        )
        if not changed:
            raise ValueError(f"Order {order.number} is not waiting to be shipped")

    async def pay(self, payout: Payout) -> None:
        entry = payout.key, payout.kind, payout.order, payout.item
        await self._run(
            "INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING",
            *entry,
            str(payout.amount.amount),
            payout.amount.currency,
        )
        (kept,) = await self._run("SELECT * FROM ledger WHERE key = ?", payout.key)
        if _payout(kept) != payout:
            raise ValueError(f"The key {payout.key} was used for another payout")

    async def was_paid(self, order: str, key: str) -> bool:
        query = "SELECT 1 FROM ledger WHERE number = ? AND key = ?"
        return bool(await self._run(query, order, key))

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
        rows = await self._run(ORDERS.format(where=""))
        return [_order(list(items)) for _, items in groupby(rows, lambda row: row["number"])]

    async def ledger(self) -> list[Payout]:
        return [_payout(row) for row in await self._run("SELECT * FROM ledger ORDER BY rowid")]

    async def mailbox(self) -> list[Mail]:
        rows = await self._run("SELECT recipient, subject, body, sent FROM mailbox ORDER BY rowid")
        return [
            Mail(to=to, subject=subject, body=body, sent=datetime.fromisoformat(sent))
            for to, subject, body, sent in rows
        ]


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
                returned=bool(row["returned"]),
                partly_refunded=_total(row["partials"]),
            )
            for row in rows
        ],
        state="delivered" if delivered_on else "shipped" if shipped_on else "unshipped",
        speed=order["speed"],
        shipped_on=shipped_on,
        delivered_on=delivered_on,
        tracking=order["tracking"],
        goodwill=_total(order["goodwill"]),
    )


def _total(amounts: str | None) -> Decimal:
    return sum(map(Decimal, (amounts or "").split()), Decimal(0))


def _payout(row: Row) -> Payout:
    amount = _money(row, "amount")
    return Payout(
        kind=row["kind"], order=row["number"], item=row["item"], amount=amount, key=row["key"]
    )


def _money(row: Row, column: str) -> Money:
    return Money(Decimal(row[column]), row["currency"])
