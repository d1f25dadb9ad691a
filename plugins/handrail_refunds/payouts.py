"""The two tools that pay for a return."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from handrail import Call, Item, Order, Payout, Result, Return, Tool, Verdict, units_held
from handrail_refunds.exclusions import FINAL_SALE, exclusion
from handrail_refunds.policy import Policy, Remedy, once_returned
from handrail_refunds.till import TIMEOUT, Till

NEEDS = ("order_id", "email", "item", "quantity", "reason", "amount")
LOOK_AT_THE_PHOTO = "Look at the photo: the agent cannot judge it."
REFUSED_BEFORE = "An earlier return of this item was refused."
PAID_BY_HAND = "A return of this item was paid by hand. Check that these are other units."
TOOLS: list[tuple[str, Remedy, str]] = [
    ("refund", "refund", "Refund an item's price to the original payment."),
    ("store-credit", "credit", "Give an item's price as store credit."),
]


@dataclass(frozen=True)
class Payouts:
    policy: Policy
    till: Till
    currency: str
    today: Callable[[], date]

    def tools(self) -> list[Tool]:
        return [
            self.tool(name, kind, about) for name, kind, about in TOOLS if self.till.can_pay(kind)
        ]

    def tool(self, name: str, remedy: Remedy, description: str) -> Tool:
        return Tool(
            name,
            description,
            run=partial(self.pay, remedy),
            needs=NEEDS,
            authorize=partial(self.authorize, remedy),
            changes=True,
            pays=True,
            read_back=f"{remedy}.read-back",
            claims="order_id",
            recover=partial(self.till.recover, remedy),
            key_lasts=self.till.key_lasts,
            timeout=TIMEOUT,
        )

    async def find(self, call: Call) -> tuple[Order, Item] | None:
        order = await self.till.order_of(call)
        if order is None:
            return None
        return next(((order, item) for item in order.items if item.name == call["item"]), None)

    async def authorize(self, remedy: Remedy, call: Call) -> Verdict:
        """For paying now. Staff may waive what should come first, by approving that."""
        verdict, way = await self.is_owed(remedy, call), self.policy.ways[call["reason"]]
        if verdict.outcome == "deny" or way == "refund-now":
            return verdict
        if way == "photo-first" and call.values.get("photo"):
            return verdict.unless(LOOK_AT_THE_PHOTO)
        first = "a photo" if way == "photo-first" else "the goods back"
        note = f"For this reason the store asks for {first} first."
        return verdict.unless(note) if call.staff else Verdict.deny("refund.out-of-date", note)

    async def authorize_return(self, remedy: Remedy, call: Call) -> Verdict:
        if not call.staff and self.policy.ways[call["reason"]] != "return-first":
            return Verdict.deny("refund.out-of-date", "The store does not want these goods back.")
        return await self.is_owed(remedy, call)

    async def is_owed(self, remedy: Remedy, call: Call) -> Verdict:
        if not (found := await self.find(call)):
            return Verdict.deny("refund.out-of-date", "This customer has no such order or item.")
        order, item = found
        days = (
            (self.today() - on).days if on else None
            for on in (order.shipped_on or order.placed_on, order.delivered_on)
        )
        if (age := self.policy.days_held(order.state, *days)) is None:
            return Verdict.deny(
                "order.cancelled" if order.state == "cancelled" else "refund.not-delivered"
            )
        if not item.kept:
            return Verdict.deny("refund.already-returned")
        if not (free := item.kept - units_held(call.returns, item)):
            return Verdict.deny("refund.coming-back")
        if line := exclusion(item.gift_card, item.final_sale, call["reason"]):
            return Verdict.deny(line)
        owed = self.policy.remedy(call["reason"], age)
        if owed is None:
            return Verdict.deny("refund.too-late", f"It was delivered {age} days ago.")
        if not 0 < (units := int(call["quantity"])) <= free:
            return Verdict.deny("refund.out-of-date", f"Only {free} can be returned.")
        left = order.left_to_refund(item, units)
        if (remedy, call["amount"]) != (owed, str(left)):
            return Verdict.deny("refund.out-of-date", f"It is owed a {owed} of {left}.")
        if not left.amount:
            return Verdict.deny("refund.nothing-left")
        if left.currency != self.currency:
            note = f"It was paid in {left.currency}, and the ceiling is in {self.currency}."
            verdict = Verdict.needs_approval(note, left)
        else:
            verdict = self.policy.by_ceiling(once_returned(order, call.returns), left)
        if any((each.item, each.state) == (item.name, "refused") for each in call.returns):
            verdict = verdict.unless(REFUSED_BEFORE)
        if units > await self._surely_free(order, item, call.returns):
            verdict = verdict.unless(PAID_BY_HAND)
        return verdict.unless(order.warning, FINAL_SALE if item.final_sale else None).paying(left)

    async def _surely_free(self, order: Order, item: Item, returns: Sequence[Return]) -> int:
        """The units that the shop shows as returned may be others than those paid by hand."""
        free = item.kept
        for each in (x for x in returns if x.item == item.name):
            if each.is_open or (each.state == "paid" and not await self.till.paid_for(order, each)):
                free -= each.quantity
        return free

    async def pay(self, remedy: Remedy, call: Call) -> Result:
        found, units = await self.find(call), int(call["quantity"])
        if not found or str(left := found[0].left_to_refund(found[1], units)) != call["amount"]:
            return Result(ok=False, note="The order changed after the read-back. Nothing was paid.")
        order, item = found
        payout = Payout(
            kind=remedy,
            order=order.number,
            item=item.name,
            quantity=units,
            amount=left,
            key=call.key,
        )
        return await self.till.pay(order, payout)
