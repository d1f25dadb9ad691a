"""Puts a case's amounts, dates and actions into the store's words."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache

from babel.dates import format_date
from jinja2 import Template

from handrail import Money
from handrail_larkfield.fulfilment import Shipment
from handrail_larkfield.lines import CAUSES, READ_BACKS
from handrail_larkfield.rules import QUIET_BUSINESS_DAYS, Action, Cause

SLOT_OF = {
    "give-credit": "credit",
    "give-goodwill": "goodwill",
    "refund-shipping": "shipping",
    "refund-order": "full_refund",
    "reship": "arrival",
    "resend": "resend_cost",
    "resend-elsewhere": "resend_cost",
}
"""The system slot that holds each action's value."""


@cache
def _template(line: str) -> Template:
    template: Template = Template(line)
    return template


@dataclass(frozen=True)
class Wording:
    currency: str
    locale: str

    def value(self, value: Decimal | date | None) -> Money | str:
        """As a slot holds it."""
        if isinstance(value, Decimal):
            return Money(value, self.currency)
        return format_date(value, "long", self.locale) if value else "none"

    def show(self, value: Decimal | date | None) -> str:
        held = self.value(value)
        return held.format(self.locale) if isinstance(held, Money) else held

    def facts(self, shipment: Shipment, cause: Cause) -> dict[str, str]:
        """Those that the line for a cause may use."""
        return {
            "item": shipment.item,
            "promised_on": self.show(shipment.promised),
            "scanned_on": self.show(cause.scan.day) if cause.scan else "",
            "hold_up": cause.scan.detail if cause.scan else "",
        }

    def cause(self, shipment: Shipment, cause: Cause) -> str:
        facts = self.facts(shipment, cause)
        return _template(CAUSES[cause.name]).render(facts, quiet_business_days=QUIET_BUSINESS_DAYS)

    def offer(self, action: Action) -> str:
        values = {SLOT_OF.get(action.tool, ""): self.show(action.value)}
        return _template(READ_BACKS[action.tool]).render(values)
