"""The return policy. The procedure's rules and the tools' `authorize` both decide by it."""

from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field

from handrail import Item, Order

Remedy = Literal["refund", "credit"]
STORES_FAULT = ("damaged", "wrong-item")


def has_arrived(state: str) -> bool:
    return state == "delivered"


def returned_with(item: Item, order: Order) -> Decimal:
    """All that will have been returned on the order, once this item is."""
    return item.price.amount + sum(each.price.amount for each in order.items if each.returned)


class Policy(BaseModel):
    window_days: int = Field(30, ge=0, examples=[30])
    ceiling: Decimal = Field(Decimal("250.00"), ge=0, examples=["250.00"])

    def remedy(self, reason: str, days_since_delivery: int | None) -> Remedy | None:
        """What a delivered item that has not been returned yet is owed."""
        if reason in STORES_FAULT:
            return "refund"
        if days_since_delivery is None:
            raise ValueError("The back end gave no delivery date, so the window cannot be judged")
        return "credit" if days_since_delivery <= self.window_days else None
