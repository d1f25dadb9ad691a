"""The made-up shop: its three systems, and what its storefront shows of them."""

from dataclasses import dataclass
from decimal import Decimal

from handrail import Call, Card
from handrail_larkfield.cases import Case
from handrail_larkfield.fulfilment import Fulfilment
from handrail_larkfield.handbook import Handbook
from handrail_larkfield.rules import rule_on
from handrail_larkfield.support import Support
from handrail_larkfield.wording import Wording

LATEST_SCANS = """
    SELECT number, email, kind FROM shipments LEFT JOIN scans USING (number)
    WHERE id IS NULL OR id IN (SELECT max(id) FROM scans GROUP BY number) ORDER BY shipments.rowid
"""
LATEST_ACTIONS = "SELECT order_id, tool, detail FROM actions ORDER BY rowid DESC LIMIT 8"


@dataclass(frozen=True)
class Shop:
    support: Support
    fulfilment: Fulfilment
    handbook: Handbook
    wording: Wording

    async def case(self, call: Call) -> Case | None:
        """From fresh data. None unless the order is this customer's."""
        account = await self.support.account(call["order_id"], call["email"])
        shipment = await self.fulfilment.shipment(call["order_id"], call["email"])
        return Case(account, shipment, rule_on(shipment)) if account and shipment else None

    async def on_display(self) -> list[Card]:
        orders = [
            (number, email, _words(kind or "none"))
            for number, email, kind in await self.fulfilment.rows(LATEST_SCANS)
        ]
        support = [
            (f"{_words(tool)}, {order}", self.wording.show(Decimal(amount)) if amount else "Booked")
            for order, tool, amount in await self.support.rows(LATEST_ACTIONS)
        ]
        incidents = await self.fulfilment.rows("SELECT wave FROM incidents")
        fulfilment = [(f"Incident, wave {wave}", "Open") for (wave,) in incidents] + [
            (f"{_words(tool)}, {order}", "Done")
            for order, tool, _ in await self.fulfilment.rows(LATEST_ACTIONS)
        ]
        columns = ("Order", "Email", "Last scan")
        return [
            Card(title="Sample orders", columns=columns, cells=tuple(orders)),
            _live("Support database", support),
            _live("Fulfilment database", fulfilment),
        ]


def _live(title: str, rows: list[tuple[str, str]]) -> Card:
    empty = "" if rows else "Nothing done yet. Tell the chat about a late order."
    return Card(title=title, badge="Live", text=empty, rows=tuple(rows))


def _words(name: str) -> str:
    return name.replace("-", " ").capitalize()
