"""The policy as code: whose fault a late order is, and the remedy for each tier."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import Literal

from handrail_larkfield.fulfilment import Scan, Shipment

CREDIT_PERCENT = {"standard": 10, "plus": 15, "premier": 20}
MOST_CREDIT = Decimal("75.00")
MOST_CREDIT_AGAIN = Decimal("100.00")
GOODWILL = {"standard": Decimal("10.00"), "plus": Decimal("15.00"), "premier": Decimal("25.00")}
GOODWILL_ONCE_IN_DAYS = 90
QUIET_BUSINESS_DAYS = 3
LATE_AGAIN_WITHIN_DAYS = 120
MOST_HELD_IN_A_WAVE = 3
LEVELS = ("standard", "plus", "premier", "premier-again")
"""The tiers, and what a Premier customer is lifted to."""


class Section(StrEnum):
    LATE = "1.1"
    BEFORE_PICKUP = "1.2"
    AFTER_PICKUP = "1.3"
    CONFLICT = "1.4"
    CUSTOMERS_FAULT = "1.5"
    CREDIT = "2.1"
    SHIPPING = "2.2"
    RESHIP = "2.3"
    RECALL = "2.4"
    FULL_REFUND = "2.5"
    NO_STOCK = "2.6"
    TRACE = "3.1"
    GOODWILL = "3.2"
    GOODWILL_ONCE = "3.3"
    CARRIER_SHIPPING = "3.4"
    QUIET = "3.5"
    LOST = "3.6"
    RESEND = "4.1"
    LATE_AGAIN = "5.1"
    PREMIER_AGAIN = "5.2"
    CARE_LEAD = "5.3"
    INCIDENT = "5.4"


@dataclass(frozen=True)
class Cause:
    fault: Literal["store", "carrier", "customer", "nobody"]
    name: str
    section: Section
    scan: Scan | None
    """The one that decides it."""


@dataclass(frozen=True)
class Action:
    tool: str
    section: Section
    value: Decimal | date | None = None
    """What it pays or costs, or when it arrives."""


@dataclass(frozen=True)
class Ruling:
    cause: Cause
    remedies: dict[str, list[Action]]
    """By level."""
    incident: bool


def rule_on(shipment: Shipment) -> Ruling:
    cause = _cause(shipment)
    remedies = {level: list(_remedy(shipment, cause, level)) for level in LEVELS}
    return Ruling(cause, remedies, needs_incident(shipment))


def needs_incident(shipment: Shipment) -> bool:
    return len(shipment.held_in_wave) > MOST_HELD_IN_A_WAVE


def business_days(since: date, until: date) -> int:
    days = (since + timedelta(n + 1) for n in range((until - since).days))
    return sum(day.weekday() < 5 for day in days)


def _cause(shipment: Shipment) -> Cause:
    scans = shipment.scans
    latest = {scan.kind: scan for scan in scans}
    if delivered := latest.get("delivered"):
        return Cause("nobody", "delivered", Section.LATE, delivered)
    if scan := latest.get("wrong-address") or latest.get("refused"):
        return Cause("customer", scan.kind, Section.CUSTOMERS_FAULT, scan)
    if shipment.as_of <= shipment.promised:
        return Cause("nobody", "not-due", Section.LATE, None)
    ours = [scan for scan in scans if scan.source == "warehouse"]
    pickups = [at for at, scan in enumerate(scans) if scan.kind == "picked-up"]
    if not pickups or any(scan.source == "warehouse" for scan in scans[pickups[-1] :]):
        section = Section.CONFLICT if pickups else Section.BEFORE_PICKUP
        return Cause("store", "never-left", section, ours[-1] if ours else None)
    if lost := latest.get("lost"):
        return Cause("carrier", "lost", Section.AFTER_PICKUP, lost)
    quiet = business_days(scans[-1].day, shipment.as_of) >= QUIET_BUSINESS_DAYS
    return Cause("carrier", "quiet" if quiet else "delayed", Section.AFTER_PICKUP, scans[-1])


def _remedy(shipment: Shipment, cause: Cause, level: str) -> Iterator[Action]:
    tier = level.removesuffix("-again")
    if cause.fault == "store":
        share = shipment.price * CREDIT_PERCENT[tier] / 100
        credit = min(share, MOST_CREDIT if tier == level else MOST_CREDIT_AGAIN)
        yield Action("give-credit", Section.CREDIT, credit.quantize(MOST_CREDIT, ROUND_HALF_UP))
        yield Action("refund-shipping", Section.SHIPPING, shipment.shipping)
        yield _reship(shipment, Section.RESHIP)
        yield Action("recall-parcel", Section.RECALL)
    elif cause.fault == "carrier":
        yield Action("open-trace", Section.TRACE)
        yield Action("give-goodwill", Section.GOODWILL, GOODWILL[tier])
        if tier != "standard":
            yield Action("refund-shipping", Section.CARRIER_SHIPPING, shipment.shipping)
        if cause.name != "delayed":
            yield _reship(shipment, Section.LOST if cause.name == "lost" else Section.QUIET)
    elif cause.fault == "customer":
        tool = "resend" if cause.name == "refused" else "resend-elsewhere"
        yield Action(tool, Section.RESEND, shipment.shipping)
    if tier == "premier" and cause.fault in ("store", "carrier"):
        yield Action("book-call", Section.CARE_LEAD)


def _reship(shipment: Shipment, section: Section) -> Action:
    # One that has been made may have taken the last in stock.
    if "reship" in shipment.done:
        return Action("reship", section)
    if shipment.reships:
        return Action("reship", section, shipment.reships[0].arrives)
    return Action("refund-order", Section.NO_STOCK, shipment.price + shipment.shipping)
