"""The return policy. The procedure's rules and the tools' `authorize` both decide by it."""

from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field

from handrail import Money, Order, Verdict

Remedy = Literal["refund", "credit"]
STORES_FAULT = ("damaged", "wrong-item")


def has_arrived(state: str) -> bool:
    return state == "delivered"


class Policy(BaseModel):
    window_days: int = Field(30, ge=0, examples=[30])
    ceiling: Decimal = Field(Decimal("250.00"), ge=0, examples=["250.00"])

    def by_ceiling(self, order: Order, amount: Money) -> Verdict:
        """Whether an amount in the store's currency can be paid, with all that was paid before."""
        total = Money(order.paid_back() + amount.amount, amount.currency)
        if total.amount <= self.ceiling:
            return Verdict.allow()
        ceiling = Money(self.ceiling, amount.currency)
        note = f"It makes {total} returned on this order, above the ceiling of {ceiling}."
        return Verdict.needs_approval(note, total)

    def remedy(self, reason: str, days_since_delivery: int | None) -> Remedy | None:
        """What a delivered item that has not been returned yet is owed."""
        if reason in STORES_FAULT:
            return "refund"
        if days_since_delivery is None:
            raise ValueError("The back end gave no delivery date, so the window cannot be judged")
        return "credit" if days_since_delivery <= self.window_days else None
