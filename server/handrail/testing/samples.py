"""The orders and products that a back end holds for the contract."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from handrail.service.money import Money
from handrail.service.orders import Address, Item, Order
from handrail.service.products import Product, Variant

ANA, SAM = "ana@example.com", "sam@example.com"
HOME = Address(
    name="Ana Ruiz", line1="1 Pine St", city="Denver", region="CO", postcode="80202", country="US"
)


def usd(amount: str) -> Money:
    return Money(Decimal(amount), "USD")


def _days_ago(days: int) -> date:
    return date.today() - timedelta(days)  # noqa: DTZ011


ARRIVED = Order(
    number="1001",
    email=ANA,
    items=[
        Item(name="boots", price=usd("120.00"), product="boots"),
        Item(name="socks", price=usd("20.00"), quantity=3),
    ],
    state="delivered",
    placed_on=_days_ago(8),
    shipped_on=_days_ago(6),
    delivered_on=_days_ago(4),
    address=HOME,
)
WAITING = Order(
    number="1002",
    email=ANA,
    items=[Item(name="jacket", price=usd("85.00"))],
    state="unshipped",
    placed_on=_days_ago(1),
    address=HOME,
)
ANOTHERS = replace(WAITING, number="10010", email=SAM)
BOOTS = Product(
    id="boots",
    name="boots",
    about="Waterproof leather.",
    variants=[
        Variant(name="Brown / 42", price=usd("120.00"), in_stock=True),
        Variant(name="Brown / 43", price=usd("120.00"), in_stock=False),
    ],
)
JACKET = Product(
    id="jacket", name="jacket", variants=[Variant(name="", price=usd("85.00"), in_stock=True)]
)
