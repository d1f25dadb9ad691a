"""Tools about a packing wave. They say nothing to the customer, since other orders are in it."""

from handrail import Call, Card, Result, Tool
from handrail_larkfield.rules import needs_incident
from handrail_larkfield.shop import Shop
from handrail_larkfield.specialists import NOT_FOUND, ORDER

OTHERS_HELD = "SELECT number, item, detail, day FROM held WHERE wave = ? AND number != ? ORDER BY 1"


def tools(shop: Shop) -> list[Tool]:
    async def open_incident(call: Call) -> Result:
        if not (shipment := await shop.fulfilment.shipment(call["order_id"], call["email"])):
            return NOT_FOUND
        if not needs_incident(shipment):
            return Result(note=f"Too few orders are held in wave {shipment.wave} for an incident.")
        opened = await shop.fulfilment.open_incident(shipment)
        return Result(
            note=f"Wave {shipment.wave} {'now' if opened else 'already'} has an incident."
        )

    async def list_held(call: Call) -> Result:
        if not (shipment := await shop.fulfilment.shipment(call["order_id"], call["email"])):
            return NOT_FOUND
        held = await shop.fulfilment.rows(OTHERS_HELD, shipment.wave, shipment.number)
        title = f"Other orders held in wave {shipment.wave}"
        card = Card(
            title=title, columns=("Order", "Item", "Why", "Since"), cells=(*map(tuple, held),)
        )
        numbers = ", ".join(row["number"] for row in held) or "none"
        return Result(card=card if held else None, note=f"{title}: {numbers}.")

    return [
        # It touches no order, account or money, so it does not wait for the customer's yes.
        Tool(
            "open-incident",
            "Open the one incident for a packing wave in which too many orders are held.",
            run=open_incident,
            writes=True,
            needs=ORDER,
            identity="claimed",
        ),
        Tool(
            "list-held-orders",
            "List the other orders that are held in the same packing wave.",
            run=list_held,
            needs=ORDER,
            staff_only=True,
        ),
    ]
