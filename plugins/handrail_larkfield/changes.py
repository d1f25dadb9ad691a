"""The parts of a remedy. Each is a change that the policy must owe, on fresh data, when it runs."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from handrail import Call, Money, Result, Tool, Verdict
from handrail_larkfield.database import Database
from handrail_larkfield.fulfilment import take_from_stock
from handrail_larkfield.shop import Shop
from handrail_larkfield.specialists import ORDER
from handrail_larkfield.wording import SLOT_OF

IN_SUPPORT = {
    "give-credit": "Give the store credit that is owed when a late order is our fault.",
    "give-goodwill": "Give the goodwill that is owed when a late order is the carrier's fault.",
    "refund-shipping": "Refund a late order's shipping.",
    "refund-order": "Refund a late order in full, in place of a reship.",
    "book-call": "Have the care lead call the customer.",
}
REFUNDS, CREDITS = ("refund-shipping", "refund-order"), ("give-credit", "give-goodwill")
IN_FULFILMENT = {
    "open-trace": "Have the carrier trace a parcel.",
    "reship": "Send a new one, free, from the warehouse that arrives first.",
    "recall-parcel": "Recall a parcel that is held in the warehouse.",
    "resend": "Resend a refused parcel at the customer's cost.",
    "resend-elsewhere": "Resend a parcel to a corrected address at the customer's cost.",
}


def tools(shop: Shop) -> list[Tool]:
    return [
        Change(shop, database, name).tool(description)
        for database, names in ((shop.support, IN_SUPPORT), (shop.fulfilment, IN_FULFILMENT))
        for name, description in names.items()
    ]


@dataclass(frozen=True)
class Change:
    shop: Shop
    database: Database
    name: str

    def tool(self, description: str) -> Tool:
        redirects = self.name == "resend-elsewhere"
        more = [SLOT_OF.get(self.name), "address" if redirects else None]
        return Tool(
            self.name,
            description,
            run=self.run,
            needs=[*ORDER, *filter(None, more)],
            changes=True,
            pays=self.name in REFUNDS + CREDITS,
            identity="verified" if redirects else "claimed",
            authorize=self.authorize,
            read_back=f"{self.name}.read-back",
            # Goodwill is limited for each customer, across their orders.
            claims="email" if self.name == "give-goodwill" else "order_id",
            recover=self.recover,
            key_lasts=timedelta.max,
        )

    async def authorize(self, call: Call) -> Verdict:
        if not (case := await self.shop.case(call)):
            return Verdict.deny("late.not-found", "This customer has no such order.")
        if self.name in case.done:
            return Verdict.deny("late.done-before", "It has already been done on this order.")
        if not (action := case.allowed.get(self.name)):
            return Verdict.deny("late.not-owed", "The policy does not call for it on this order.")
        owed = str(self.shop.wording.value(action.value))
        if self.name in SLOT_OF and call[SLOT_OF[self.name]] != owed:
            return Verdict.deny("late.out-of-date", f"The policy now gives {owed}.")
        pays = self._amount(call, REFUNDS + CREDITS)
        return Verdict.allow().paying(pays) if pays else Verdict.allow()

    async def run(self, call: Call) -> Result:
        case = await self.shop.case(call)
        assert case, "`authorize` has just found it"
        if case.ruling.cause.fault != "customer":
            await self.shop.support.note_late(call["order_id"], call["email"])
        detail, effects = call.values.get(SLOT_OF.get(self.name, ""), ""), []
        if self.name == "reship":
            detail = f"From {case.shipment.reships[0].warehouse}, by {detail}"
            effects.append(take_from_stock(case.shipment))
        if address := call.values.get("address"):
            detail += f", to {', '.join(address.values())}"
        await self.database.record(call, self.name, detail, *effects)
        return self._done(call, f"Recorded in the {self.database.name} database.")

    async def recover(self, call: Call) -> Result | None:
        return self._done(call) if await self.database.has(call.key) else None

    def _amount(self, call: Call, tools: tuple[str, ...]) -> Money | None:
        if self.name not in tools:
            return None
        return Money(Decimal(call[SLOT_OF[self.name]]), self.shop.wording.currency)

    def _done(self, call: Call, note: str = "") -> Result:
        return Result(
            say=f"{self.name}.done",
            note=note,
            refunded=self._amount(call, REFUNDS),
            credited=self._amount(call, CREDITS),
        )
