"""What only staff can pay, at their own discretion: a partial refund and a goodwill credit."""

from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Literal

from handrail import Call, Money, Payout, Result, Slot, Tool, Verdict
from handrail_refunds.policy import Policy, once_returned
from handrail_refunds.till import TIMEOUT, Till

Gesture = Literal["partial", "goodwill"]
TOOLS: list[tuple[str, Gesture, str]] = [
    ("partial-refund", "partial", "Refund part of an item's price. They keep it."),
    ("goodwill-credit", "goodwill", "Give store credit on an order, as amends."),
]
PAYOUT = Slot("payout", "amount", pattern="amount")
LINES = {
    "partial.read-back": "Refund {{ payout }} to the original payment method",
    "partial.done": (
        "I've refunded {{ payout }} for the {{ item }} to your original payment method."
    ),
    "goodwill.read-back": "Give {{ payout }} in store credit",
    "goodwill.done": "I've added {{ payout }} in store credit to your account.",
    "gesture.refused": "That amount cannot be paid.",
}


@dataclass(frozen=True)
class Gestures:
    policy: Policy
    till: Till
    currency: str

    def tools(self) -> list[Tool]:
        return [
            self.tool(name, kind, about) for name, kind, about in TOOLS if self.till.can_pay(kind)
        ]

    def tool(self, name: str, kind: Gesture, description: str) -> Tool:
        return Tool(
            name,
            description,
            run=partial(self.pay, kind),
            needs=["order_id", "email", *(["item"] if kind == "partial" else []), "payout"],
            authorize=self.authorize,
            staff_only=True,
            changes=True,
            pays=True,
            read_back=f"{kind}.read-back",
            claims="order_id",
            recover=partial(self.till.recover, kind),
            key_lasts=self.till.key_lasts,
            timeout=TIMEOUT,
        )

    async def authorize(self, call: Call) -> Verdict:
        order = await self.till.order_of(call)
        if order is None or not order.items:
            return Verdict.deny("order.not-found")
        order = once_returned(order, call.returns)
        item = next((each for each in order.items if each.name == call.values.get("item")), None)
        if item is None and "item" in call.values:
            return Verdict.deny("refund.out-of-date", "The order has no such item.")
        amount, left = Decimal(call["payout"]), order.left_to_refund(item)
        if left.currency != self.currency:
            return _refuse(f"It was paid in {left.currency}, and limits are in {self.currency}.")
        if not 0 < amount <= left.amount:
            return _refuse(f"There is {left} left to refund on the {'item' if item else 'order'}.")
        # Whoever gave it, in whichever chat, so that nothing is gained by splitting an amount.
        given = order.goodwill + sum(each.partly_refunded for each in order.items)
        limit = call.staff.limit if call.staff else Money(Decimal(0), self.currency)
        if given + amount > limit.amount:
            total = Money(given + amount, self.currency)
            return _refuse(f"It makes {total} given on this order, above your limit of {limit}.")
        payout = Money(amount, self.currency)
        return self.policy.by_ceiling(order, payout).unless(order.warning).paying(payout)

    async def pay(self, kind: Gesture, call: Call) -> Result:
        if (order := await self.till.order_of(call)) is None:
            return Result(ok=False, note="The order can no longer be found. Nothing was paid.")
        amount, item = Money(Decimal(call["payout"]), self.currency), call.values.get("item")
        payout = Payout(kind=kind, order=order.number, item=item, amount=amount, key=call.key)
        return await self.till.pay(order, payout)


def _refuse(note: str) -> Verdict:
    return Verdict.deny("gesture.refused", note)
