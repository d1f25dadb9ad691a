"""Goods that a customer has agreed to send back. The desk keeps these for plugins."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from handrail.service.money import Money
from handrail.service.orders import Item, order_key

ReturnState = Literal["expected", "owed", "paid", "refused", "cancelled"]
"""`owed` is received, and left to staff to pay."""
OPEN_STATES = ("expected", "owed")


@dataclass(frozen=True, kw_only=True)
class Return:
    reference: str
    """Short, and unique within its order."""
    order: str
    email: str
    item: str
    quantity: int
    kind: Literal["refund", "credit"]
    amount: Money
    """What the customer agreed to, and once it has been received, what is paid."""
    key: str
    """That of the call that opened it."""
    opened_on: date
    state: ReturnState = "expected"
    settled_on: date | None = None
    """When it came to its state, unless it is still expected."""
    why: str = ""
    """Why it was refused, as the customer was told."""
    id: str = ""
    """The back end's own, if it was opened there too."""

    @property
    def is_open(self) -> bool:
        return self.state in OPEN_STATES


def of_order(returns: Sequence[Return], order: str) -> list[Return]:
    return [each for each in returns if order_key(each.order) == order_key(order)]


def units_held(returns: Sequence[Return], item: Item) -> int:
    """Of the units kept, those in open returns, or paid by hand without the shop showing it."""
    own = [each for each in returns if each.item == item.name]
    paid = sum(each.quantity for each in own if each.state == "paid")
    coming = sum(each.quantity for each in own if each.is_open)
    return min(coming + max(paid - item.returned, 0), item.kept)
