"""Pays through the store's back end, and finds out how a payment went."""

from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal

from handrail import (
    Call,
    Money,
    Order,
    Orders,
    Payments,
    Payout,
    PayoutKind,
    PayoutStatus,
    Result,
    Return,
)

TIMEOUT = 30
LINES = {
    "payout.pending": (
        "I've asked for that to be paid back to you. The payment provider hasn't confirmed it "
        "yet, so it can take a few days to show."
    ),
}


@dataclass(frozen=True)
class Till:
    orders: Orders
    payments: Payments | None

    def can_pay(self, kind: PayoutKind) -> bool:
        return self.payments is not None and kind in self.payments.payout_kinds

    @property
    def key_lasts(self) -> timedelta:
        return self.payments.key_lasts if self.payments else timedelta(0)

    async def order_of(self, call: Call) -> Order | None:
        return await self.orders.find_order(call["order_id"], call["email"])

    async def pay(self, order: Order, payout: Payout) -> Result:
        assert self.payments, "a tool is offered only for a kind that can be paid"
        return _result(payout.kind, payout.amount, await self.payments.pay(order, payout))

    def key_for(self, return_: Return) -> str:
        """The same for every try, so that a return is paid once whatever became of the last."""
        return f"{return_.key}-received"

    async def paid_for(self, order: Order, return_: Return) -> PayoutStatus | None:
        if not (self.payments and self.can_pay(return_.kind)):
            return None
        return await self.payments.find_payout(order, self.key_for(return_))

    async def due(self, order: Order, return_: Return) -> Money:
        """What the customer agreed to, or what is left if that is less."""
        if await self.paid_for(order, return_):
            return return_.amount
        item = next((each for each in order.items if each.name == return_.item), None)
        left = order.left_to_refund(item, return_.quantity).amount if item else Decimal(0)
        return Money(min(return_.amount.amount, left), return_.amount.currency)

    async def recover(self, kind: PayoutKind, call: Call) -> Result | None:
        assert self.payments
        order = await self.order_of(call)
        status = await self.payments.find_payout(order, call.key) if order else None
        if not (order and status):
            return None
        amount = Decimal(call.values.get("payout") or call["amount"])
        return _result(kind, Money(amount, order.total.currency), status)


def _result(kind: PayoutKind, amount: Money, status: PayoutStatus) -> Result:
    paid = Result(credited=amount) if kind in ("credit", "goodwill") else Result(refunded=amount)
    if status == "pending":
        return replace(paid, say="payout.pending", note="The payment provider has it as pending.")
    return replace(paid, say=f"{kind}.done")
