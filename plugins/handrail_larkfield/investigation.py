"""The workflow: the specialists report, and a last node puts their reports together."""

from decimal import Decimal
from functools import partial

from handrail import Deliver, Money, Node, Result, Work, Workflow
from handrail_larkfield.brief import brief
from handrail_larkfield.cases import Case
from handrail_larkfield.specialists import NOT_FOUND, ORDER, SPECIALISTS, Findings
from handrail_larkfield.wording import SLOT_OF, Wording

FACTS = ("item", "promised_on", "scanned_on", "hold_up", "fault", "cause")
PLANS = ("owed", "owed_with_refund", "incident_due")


def investigation(wording: Wording) -> Workflow:
    decision = Node(
        "decision",
        _decide,
        requires=["account", "shipment", "ruling"],
        provides=["case"],
        routes=[Deliver("case")],
    )
    return Workflow(
        "investigate",
        "Find out why an order is late, and what the policy owes for it.",
        state=Findings,
        needs=ORDER,
        nodes=[*SPECIALISTS, decision],
        result=partial(_result, wording),
        gives=[*dict.fromkeys(SLOT_OF.values()), *FACTS, *PLANS],
        brief=partial(brief, wording),
        identity="claimed",
    )


async def _decide(work: Work[Findings]) -> dict[str, Case]:
    found = work.state
    assert found.account and found.shipment and found.ruling
    return {"case": Case(found.account, found.shipment, found.ruling)}


def _result(wording: Wording, case: Case | bool) -> Result:
    if not isinstance(case, Case):
        return NOT_FOUND
    cause, owed = case.ruling.cause, [each.tool for each in case.owed]
    # Every slot is filled, so that staff who try what is not owed hear why from `authorize`.
    values: dict[str, Money | str] = dict.fromkeys(SLOT_OF.values(), wording.value(Decimal(0)))
    values["arrival"] = wording.value(None)
    for tool in case.allowed.keys() & SLOT_OF.keys():
        values[SLOT_OF[tool]] = wording.value(case.allowed[tool].value)
    return Result(
        values=values,
        facts={
            **wording.facts(case.shipment, cause),
            "fault": cause.fault,
            "cause": cause.name,
            "owed": " ".join(owed),
            "owed_with_refund": " ".join(each.tool for each in case.owed_with_refund),
            "incident_due": case.ruling.incident and not case.shipment.has_incident,
        },
        note=f"Fault: {cause.fault} ({cause.section}). Owed: {', '.join(owed) or 'nothing'}.",
    )
