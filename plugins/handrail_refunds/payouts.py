"""The two tools that pay for a return."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial

from handrail import Call, Item, Order, Orders, Payments, Payout, Result, Tool, Verdict
from handrail_refunds.policy import Policy, Remedy, has_arrived


@dataclass(frozen=True)
class Payouts:
    policy: Policy
    orders: Orders
    payments: Payments
    currency: str
    today: Callable[[], date]

    def tools(self) -> list[Tool]:
        return [
            self.tool("refund", "refund", "Refund an item's price to the original payment."),
            self.tool("store-credit", "credit", "Give an item's price as store credit."),
        ]

    def tool(self, name: str, remedy: Remedy, description: str) -> Tool:
        return Tool(
            name,
            description,
            run=partial(self.pay, remedy),
            needs=["order_id", "email", "item", "reason", "amount"],
            authorize=partial(self.authorize, remedy),
            changes=True,
            read_back=f"{remedy}.read-back",
            claims="order_id",
            recover=partial(self.recover, remedy),
            key_lasts=self.payments.key_lasts,
        )

    async def find(self, call: Call) -> tuple[Order, Item] | None:
        order = await self.orders.find_order(call["order_id"], call["email"])
        if order is None:
            return None
        return next(((order, item) for item in order.items if item.name == call["item"]), None)

    async def authorize(self, remedy: Remedy, call: Call) -> Verdict:
        if not (found := await self.find(call)):
            return Verdict.deny("refund.out-of-date", "This customer has no such order or item.")
        order, item = found
        if not has_arrived(order.state):
            return Verdict.deny("refund.not-delivered")
        if item.returned:
            return Verdict.deny("refund.already-returned")
        age = (self.today() - order.delivered_on).days if order.delivered_on else None
        owed = self.policy.remedy(call["reason"], age)
        if owed is None:
            return Verdict.deny("refund.too-late", f"It was delivered {age} days ago.")
        left = order.left_to_refund(item)
        if (remedy, call["amount"]) != (owed, str(left)):
            return Verdict.deny("refund.out-of-date", f"It is owed a {owed} of {left}.")
        if not left.amount:
            return Verdict.deny("refund.nothing-left")
        if left.currency != self.currency:
            note = f"It was paid in {left.currency}, and the ceiling is in {self.currency}."
            return Verdict.needs_approval(note, left)
        return self.policy.by_ceiling(order, left)

    async def pay(self, remedy: Remedy, call: Call) -> Result:
        found = await self.find(call)
        if not found or str(left := found[0].left_to_refund(found[1])) != call["amount"]:
            return Result(ok=False, note="The order changed after the read-back. Nothing was paid.")
        order, item = found
        await self.payments.pay(
            Payout(kind=remedy, order=order.number, item=item.name, amount=left, key=call.key)
        )
        return Result(say=f"{remedy}.done")

    async def recover(self, remedy: Remedy, call: Call) -> Result | None:
        paid = await self.payments.was_paid(call["order_id"], call.key)
        return Result(say=f"{remedy}.done") if paid else None
