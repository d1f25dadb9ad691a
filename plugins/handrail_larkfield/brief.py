"""The case brief for staff, from as much as the specialists have reported."""

from collections.abc import Iterator

from handrail import Brief, Point
from handrail_larkfield.cases import Case
from handrail_larkfield.fulfilment import Shipment
from handrail_larkfield.handbook import Handbook
from handrail_larkfield.rules import Action, Ruling, Section
from handrail_larkfield.specialists import Findings
from handrail_larkfield.wording import Wording

FAULTS = {
    "store": "It is our fault",
    "carrier": "It is the carrier's fault",
    "customer": "It is the customer's fault",
    "nobody": "It does not count as late",
}
ACTIONS = {
    "give-credit": "Give {} in store credit",
    "open-trace": "Open a trace with the carrier",
    "give-goodwill": "Give {} in goodwill",
    "refund-shipping": "Refund {} for shipping",
    "refund-order": "Refund the order, {}",
    "reship": "Reship today, to arrive by {}",
    "recall-parcel": "Recall the held parcel",
    "resend": "Resend it and charge {}",
    "resend-elsewhere": "Resend it to a new address and charge {}",
    "book-call": "Book the care lead's call",
}
STILL_LOOKING = "I'm sorry for the wait. I'm looking into your order now."


def brief(wording: Wording, found: Findings) -> Brief:
    if found.no_such_order:
        return Brief(
            decision=(Point(text=f"{found.order_id} and {found.email} match no order."),),
            reply="Could you check the order number and the email address for me?",
        )
    shipment, ruling, book, case = found.shipment, found.ruling, found.handbook, found.case
    decision, actions, reply = list(_missing(found)), [], STILL_LOOKING
    if not case:
        actions.append(Point(text="Run the investigation again.", tool="investigate"))
    if shipment and ruling and book:
        cause = ruling.cause
        by = f", by the {cause.scan}" if cause.scan else ""
        text = f"{FAULTS[cause.fault]}{by}."
        decision.append(book.cite(cause.section, text, receipt=found.shipment_receipt))
        reply = wording.cause(shipment, cause)
        if case:
            decision += _reasons(case, book, found)
            actions += _actions(case, book, wording)
            offers = [f"- {wording.offer(each)}" for each in case.owed]
            reply += "\n".join(["\n\nHere is what I can do:", *offers]) if offers else ""
        else:
            decision += _by_tier(ruling, book, wording)
        actions += _incident(shipment, ruling, book, found.shipment_receipt)
    reports = (found.account, found.account_receipt), (shipment, found.shipment_receipt)
    evidence = [Point(text=x, receipt=id) for each, id in reports if each for x in each.report()]
    return Brief(
        decision=tuple(decision), reply=reply, actions=tuple(actions), evidence=tuple(evidence)
    )


def _missing(found: Findings) -> Iterator[Point]:
    reports = {"customer": found.account, "operations": found.shipment, "policy": found.ruling}
    if silent := [name for name, report in reports.items() if not report]:
        yield Point(text=f"No remedy is decided. There is no report from: {', '.join(silent)}.")


def _reasons(case: Case, book: Handbook, found: Findings) -> Iterator[Point]:
    account, cause, history = case.account, case.ruling.cause, found.account_receipt
    if case.late_again and cause.fault in ("store", "carrier"):
        late = "An earlier delivery was late too, so"
        if account.tier == "premier":
            yield book.cite(Section.PREMIER_AGAIN, f"{late} the cap is raised.", receipt=history)
        else:
            text = f"{late} {account.tier.title()} gets the {case.level.title()} remedy."
            yield book.cite(Section.LATE_AGAIN, text, receipt=history)
    if cause.fault == "carrier" and case.had_goodwill:
        yield book.cite(Section.GOODWILL_ONCE, "No goodwill: they had it lately.", receipt=history)
    if cause.name == "delayed":
        text = "No reship yet: the parcel was scanned lately."
        yield book.cite(Section.QUIET, text, receipt=found.shipment_receipt)
    for done, receipt in (account.done, history), (case.shipment.done, found.shipment_receipt):
        if done:
            yield Point(text=f"Already done: {', '.join(sorted(done))}.", receipt=receipt)


def _actions(case: Case, book: Handbook, wording: Wording) -> Iterator[Point]:
    for action in case.owed:
        text = _describe(action, wording)
        if action.tool == "reship":
            text += f", from {case.shipment.reships[0].warehouse}"
        yield book.cite(action.section, f"{text}.", tool=action.tool)
    for action in (each for each in case.owed_with_refund if each not in case.owed):
        text = f"{_describe(action, wording)}, in place of the reship, only if they ask."
        yield book.cite(action.section, text, tool=action.tool)


def _by_tier(ruling: Ruling, book: Handbook, wording: Wording) -> Iterator[Point]:
    """Without the customer's history, staff get each tier's remedy to choose from."""
    tiers: dict[Action, list[str]] = {}
    for tier in ("standard", "plus", "premier"):
        for action in ruling.remedies[tier]:
            tiers.setdefault(action, []).append(tier.title())
    for action in sorted(tiers, key=lambda each: each.section):
        text = f"For {', '.join(tiers[action])}: {_describe(action, wording)}."
        yield book.cite(action.section, text)


def _incident(shipment: Shipment, ruling: Ruling, book: Handbook, receipt: str) -> Iterator[Point]:
    wave = f"wave {shipment.wave}, where {len(shipment.held_in_wave)} orders are held"
    if shipment.has_incident:
        yield book.cite(Section.INCIDENT, f"An incident is open for {wave}.", receipt=receipt)
    elif ruling.incident:
        text = f"Open an incident for {wave}."
        yield book.cite(Section.INCIDENT, text, tool="open-incident", receipt=receipt)
    if set(shipment.held_in_wave) - {shipment.number}:
        text = "List the other orders held in this wave."
        yield Point(text=text, tool="list-held-orders", receipt=receipt)


def _describe(action: Action, wording: Wording) -> str:
    return ACTIONS[action.tool].format(wording.show(action.value))
