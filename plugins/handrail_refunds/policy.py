"""The return policy. The procedure's rules and the tools' `authorize` both decide by it."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field

from handrail import Money, Order, Return, Verdict, units_held

Remedy = Literal["refund", "credit"]
Way = Literal["refund-now", "photo-first", "return-first"]
STORES_FAULT = ("damaged", "wrong-item")


class Policy(BaseModel):
    window_days: int = Field(30, ge=0, examples=[30])
    ceiling: Decimal = Field(Decimal("250.00"), ge=0, examples=["250.00"])
    transit_days: int = Field(5, ge=0, examples=[5])
    damaged: Way = "refund-now"
    wrong_item: Way = "refund-now"
    other: Way = "refund-now"
    return_address: str = Field("", max_length=300, examples=["1 Mill Lane, Leeds LS1 4AB"])
    return_instructions: str = Field("", max_length=1000, examples=["Use a tracked service."])

    @property
    def ways(self) -> dict[str, Way]:
        """What must come before the payout, by reason."""
        return {"damaged": self.damaged, "wrong-item": self.wrong_item, "other": self.other}

    def days_held(self, state: str, shipped: int | None, delivered: int | None) -> int | None:
        """From the days since each. None if it has not arrived.

        Many carriers never report a delivery, so after a while one is assumed.
        """
        if state not in ("shipped", "delivered"):
            return None
        if delivered is not None:
            return delivered
        assumed = None if shipped is None else shipped - self.transit_days
        if state == "shipped":
            return assumed if assumed is not None and assumed >= 0 else None
        if assumed is None:
            raise ValueError("The back end gave no date of delivery, nor of shipping")
        return max(assumed, 0)

    def by_ceiling(self, order: Order, amount: Money) -> Verdict:
        """Whether an amount in the store's currency can be paid, with all that was paid before."""
        total = Money(order.paid_back() + amount.amount, amount.currency)
        if total.amount <= self.ceiling:
            return Verdict.allow()
        ceiling = Money(self.ceiling, amount.currency)
        note = (
            f"It makes {total} {total.currency} returned on this order, "
            f"above the ceiling of {ceiling}."
        )
        return Verdict.needs_approval(note, total)

    def remedy(self, reason: str, days_held: int) -> Remedy | None:
        """What a delivered item that has not been returned yet is owed."""
        if reason in STORES_FAULT:
            return "refund"
        return "credit" if days_held <= self.window_days else None


def once_returned(order: Order, returns: Sequence[Return]) -> Order:
    """The order as it will be when its open returns have been paid."""
    items = [replace(x, returned=x.returned + units_held(returns, x)) for x in order.items]
    return replace(order, items=items)
