"""Three specialists, each with one system and the one tool that reads it."""

from typing import Any

from pydantic import BaseModel

from handrail import Call, Deliver, Node, Result, Tool, Work
from handrail_larkfield.cases import Case
from handrail_larkfield.fulfilment import Shipment
from handrail_larkfield.handbook import Handbook
from handrail_larkfield.rules import Ruling, rule_on
from handrail_larkfield.shop import Shop
from handrail_larkfield.support import Account

ORDER = ("order_id", "email")
# Saying which was wrong would tell a stranger that the other is right.
NOT_FOUND = Result(ok=False, say="late.not-found", mend=ORDER, note="They match no order.")


class Findings(BaseModel):
    order_id: str
    email: str
    no_such_order: bool = False
    account: Account | None = None
    account_receipt: str = ""
    shipment: Shipment | None = None
    shipment_receipt: str = ""
    ruling: Ruling | None = None
    handbook: Handbook | None = None
    case: Case | None = None


def look_ups(shop: Shop) -> list[Tool]:
    async def read_account(call: Call) -> Result:
        account = await shop.support.account(call["order_id"], call["email"])
        return Result(data=account, note=" ".join(account.report())) if account else NOT_FOUND

    async def read_shipment(call: Call) -> Result:
        shipment = await shop.fulfilment.shipment(call["order_id"], call["email"])
        return Result(data=shipment, note=" ".join(shipment.report())) if shipment else NOT_FOUND

    async def read_policy(call: Call) -> Result:
        sections = shop.handbook.sections.items()
        note = "\n".join(f"{number} {title}: {text}" for number, (title, text) in sections)
        return Result(data=shop.handbook, note=note)

    return [
        Tool(
            "read-account",
            "Look up a customer's tier, earlier late deliveries and earlier goodwill.",
            run=read_account,
            needs=ORDER,
            identity="claimed",
        ),
        Tool(
            "read-shipment",
            "Look up an order's scans, stock, reship dates and packing wave.",
            run=read_shipment,
            needs=ORDER,
            identity="claimed",
        ),
        Tool("read-policy", "Read the policy on late deliveries.", run=read_policy),
    ]


def _reader_of(field: str, name: str, description: str, progress: str) -> Node:
    async def report(work: Work[Findings]) -> dict[str, Any]:
        result, receipt = await work.call(f"read-{field}")
        if receipt.status == "mendable":
            return {"no_such_order": True}
        return {field: _data(result), f"{field}_receipt": receipt.id}

    return Node(
        name,
        report,
        description=description,
        tools=[f"read-{field}"],
        provides=[field, f"{field}_receipt", "no_such_order"],
        routes=[Deliver("no_such_order", when=lambda found: found.no_such_order)],
        progress=progress,
    )


async def _apply_policy(work: Work[Findings]) -> dict[str, Any]:
    result, _ = await work.call("read-policy")
    assert work.state.shipment
    return {"handbook": _data(result), "ruling": rule_on(work.state.shipment)}


def _data(result: Result) -> Any:
    if not result.ok:
        raise RuntimeError(result.note)
    return result.data


SPECIALISTS = [
    _reader_of(
        "account",
        "customer",
        "Knows the customer's tier, earlier late deliveries and earlier goodwill.",
        "late.checking-account",
    ),
    _reader_of(
        "shipment",
        "operations",
        "Knows the scans, stock, reship dates and the orders held in a packing wave.",
        "late.checking-scans",
    ),
    Node(
        "policy",
        _apply_policy,
        description="Says whose fault it is, by which scan and section, and each tier's remedy.",
        tools=["read-policy"],
        requires=["shipment"],
        provides=["handbook", "ruling"],
        progress="late.checking-policy",
    ),
]
