"""Pays through the store's back end, and finds out how a payment went."""

from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal

from handrail import Call, Money, Order, Orders, Payments, Payout, PayoutKind, PayoutStatus, Result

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
