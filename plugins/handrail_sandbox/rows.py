"""Makes orders and payouts of the sandbox's rows."""

import json
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from sqlite3 import Connection, Row
from typing import Literal

from pydantic import TypeAdapter

from handrail import Address, Item, Money, Order, Parcel, PastPayout, Payout

_PARCELS = TypeAdapter(list[Parcel])


def read_orders(db: Connection, where: str, values: Sequence[str]) -> list[Order]:
    def of(table: str, order: Row) -> list[Row]:
        query = f"SELECT * FROM {table} WHERE number = ? ORDER BY rowid"
        return db.execute(query, [order["number"]]).fetchall()

    orders = db.execute(f"SELECT * FROM orders {where} ORDER BY rowid", values).fetchall()
    return [_order(each, of("items", each), of("ledger", each)) for each in orders]


def payout_of(row: Row) -> Payout:
    return Payout(
        kind=row["kind"],
        order=row["number"],
        item=row["item"],
        quantity=row["quantity"],
        amount=_money(row, "amount"),
        key=row["key"],
    )


def _order(order: Row, items: list[Row], ledger: list[Row]) -> Order:
    shipped_on, delivered_on = (
        order[column] and date.fromisoformat(order[column])
        for column in ("shipped_on", "delivered_on")
    )
    state: Literal["unshipped", "shipped", "delivered"] = (
        "delivered" if delivered_on else "shipped" if shipped_on else "unshipped"
    )
    return Order(
        number=order["number"],
        email=order["email"],
        items=[
            _item(row, [each for each in ledger if each["item"] == row["name"]]) for row in items
        ],
        state="cancelled" if order["cancelled"] else state,
        speed=order["speed"],
        shipped_on=shipped_on,
        delivered_on=delivered_on,
        tracking=order["tracking"],
        address=Address(**json.loads(order["address"])) if order["address"] else None,
        goodwill=_total([each for each in ledger if each["item"] is None]),
        parcels=_PARCELS.validate_json(order["parcels"]),
        payouts=[_past(each) for each in ledger],
        risk=order["risk"],
    )


def _item(row: Row, ledger: list[Row]) -> Item:
    return Item(
        name=row["name"],
        price=_money(row, "price"),
        quantity=row["quantity"],
        returned=sum(each["quantity"] for each in ledger),
        partly_refunded=_total([each for each in ledger if each["kind"] == "partial"]),
        product=row["name"].lower(),
        variant=row["variant"],
        final_sale=bool(row["final_sale"]),
        gift_card=bool(row["gift_card"]),
    )


def _past(row: Row) -> PastPayout:
    credit = row["kind"] in ("credit", "goodwill")
    return PastPayout(
        amount=_money(row, "amount"), on=date.fromisoformat(row["day"]), credit=credit
    )


def _total(ledger: list[Row]) -> Decimal:
    """Added up here, because SQLite would make floats of them."""
    return sum((Decimal(each["amount"]) for each in ledger), Decimal(0))


def _money(row: Row, column: str) -> Money:
    return Money(Decimal(row[column]), row["currency"])
