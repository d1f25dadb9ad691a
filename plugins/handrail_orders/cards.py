"""The `order` and `tracking` cards."""

from collections.abc import Callable
from functools import partial
from typing import Any

from handrail import Card, Item, Money, Order, Setup

BADGES = {
    "unshipped": "Not shipped yet",
    "shipped": "Shipped",
    "delivered": "Delivered",
    "cancelled": "Cancelled",
}


def build(setup: Setup[Any]) -> dict[str, Callable[..., Card]]:
    return {"order": partial(order_card, locale=setup.locale), "tracking": tracking_card}


def order_card(order: Order, *, locale: str) -> Card:
    def price(item: Item) -> str:
        shown = item.price.format(locale)
        if item.returned:
            return f"{shown} ({item.returned} returned)" if item.kept else f"{shown} (returned)"
        refunded = Money(item.partly_refunded, item.price.currency)
        return f"{shown} ({refunded.format(locale)} refunded)" if refunded.amount else shown

    def name(item: Item) -> str:
        return (
            f"{item.quantity} \N{MULTIPLICATION SIGN} {item.name}"
            if item.quantity > 1
            else item.name
        )

    rows = [(name(item), price(item)) for item in order.items]
    if order.goodwill:
        given = Money(order.goodwill, order.total.currency)
        rows.append(("Also paid back", given.format(locale)))
    return Card(title=f"Order {order.number}", badge=BADGES[order.state], rows=tuple(rows))


def tracking_card(
    state: str,
    *,
    shipped_on: str | None = None,
    delivered_on: str | None = None,
    tracking: str | None = None,
    link: str | None = None,
) -> Card:
    return Card(
        title="Tracking",
        badge=tracking or "",
        steps=(
            ("Ordered", "", True),
            ("Shipped", shipped_on or "", state != "unshipped"),
            ("Delivered", delivered_on or "", state == "delivered"),
        ),
        link=link or "",
        link_label="Follow the parcel" if link else "",
    )
