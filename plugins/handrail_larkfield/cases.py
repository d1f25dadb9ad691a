"""What the three specialists' reports come to: the remedy for this customer, less what they had."""

from dataclasses import dataclass, replace

from handrail_larkfield import rules
from handrail_larkfield.fulfilment import Shipment
from handrail_larkfield.rules import Action, Ruling, Section
from handrail_larkfield.support import Account

RULES_OUT = {
    "reship": {"refund-order"},
    "refund-order": {"reship", "refund-shipping"},
    "resend": {"resend-elsewhere"},
    "resend-elsewhere": {"resend"},
}


@dataclass(frozen=True)
class Case:
    account: Account
    shipment: Shipment
    ruling: Ruling

    @property
    def done(self) -> set[str]:
        return self.account.done | self.shipment.done

    @property
    def late_again(self) -> bool:
        return any(days <= rules.LATE_AGAIN_WITHIN_DAYS for days in self.account.late_days_ago)

    @property
    def had_goodwill(self) -> bool:
        return any(days <= rules.GOODWILL_ONCE_IN_DAYS for days in self.account.goodwill_days_ago)

    @property
    def level(self) -> str:
        return rules.LEVELS[rules.LEVELS.index(self.account.tier) + self.late_again]

    @property
    def remedy(self) -> list[Action]:
        due = self.ruling.remedies[self.level]
        return [each for each in due if not (each.tool == "give-goodwill" and self.had_goodwill)]

    @property
    def owed(self) -> list[Action]:
        return self._still_open(self.remedy)

    @property
    def owed_with_refund(self) -> list[Action]:
        """With a full refund in place of the reship. Empty where there is no such choice."""
        if self.ruling.cause.fault != "store" or all(each.tool != "reship" for each in self.owed):
            return []
        paid = self.shipment.price + self.shipment.shipping
        refund = Action("refund-order", Section.FULL_REFUND, paid)
        return self._still_open([refund if x.tool == "reship" else x for x in self.remedy])

    @property
    def allowed(self) -> dict[str, Action]:
        return {each.tool: each for each in (*self.owed_with_refund, *self.owed)}

    def _still_open(self, actions: list[Action]) -> list[Action]:
        closed = self.done.union(*(RULES_OUT.get(tool, ()) for tool in self.done))
        left = {each.tool: each for each in actions if each.tool not in closed}
        if refund := left.get("refund-order"):
            left.pop("refund-shipping", None)
            if "refund-shipping" in self.done:
                left["refund-order"] = replace(refund, value=self.shipment.price)
        return [each for each in left.values() if each.value != 0]
