"""`look-up-order`, which every request about an order starts with."""

from collections.abc import Callable
from datetime import date

from handrail import (
    BackEndError,
    Call,
    Card,
    Order,
    OrderHistory,
    Orders,
    Record,
    Result,
    Slot,
    Tool,
)
from handrail_orders import parcels
from handrail_orders.items import item_records

EMAIL = Slot(
    "email",
    "email address",
    pattern="email",
    keep=True,
    hint="looks like name@example.com",
    why="Your email address tells me which customer you are.",
)
LIST_ORDERS = "list-orders"
AMOUNT = Slot("amount", "amount", system=True)
REFUNDABLE = Slot("refundable", "amount left to refund", system=True)
LINES = {
    "ask.order_id": "What's the order number?",
    "ask.email": "Which email address do you use with us?",
    "order.not-found": "Sorry, that order number and email address don't match an order of ours.",
    "order.not-theirs": "Sorry, I can't find that order under {{ email }}.",
    "order.cancelled": "That order has been cancelled.",
}
ITEM_FACTS = ("returned", "coming_back", "final_sale", "gift_card")
ORDER_FACTS = (
    "state",
    "current_speed",
    "tracking",
    "tracking_link",
    "shipped_on",
    "delivered_on",
    "days_since_shipping",
    "days_since_delivery",
    "as_of",
    *parcels.ORDER_FACTS,
    *parcels.ITEM_FACTS,
)


def tool(orders: Orders, timetable: parcels.Timetable, order_card: Callable[[Order], Card]) -> Tool:
    def days_since(day: date | None) -> int | None:
        return (timetable.today() - day).days if day else None

    async def look_up(call: Call) -> Result:
        order = await orders.find_order(call["order_id"], call["email"])
        if order is None and call.verified_email:
            return Result(ok=False, say="order.not-theirs", mend=["order_id"])
        if order is None:
            # Saying which was wrong would tell a stranger that the other is right.
            return Result(ok=False, say="order.not-found", mend=["order_id", "email"])
        return Result(
            values={"refundable": order.left_to_refund()},
            records={"items": item_records(order, timetable, call.returns)},
            facts={
                "state": order.state,
                "current_speed": order.speed,
                "tracking": order.tracking,
                "tracking_link": order.tracking_link,
                "shipped_on": order.shipped_on,
                "delivered_on": order.delivered_on,
                "days_since_shipping": days_since(order.shipped_on or order.placed_on),
                "days_since_delivery": days_since(order.delivered_on),
                "as_of": order.as_of,
                **timetable.of_order(order),
            },
            note=f"Order {order.number} is {order.state}.",
            card=order_card(order),
        )

    return Tool(
        "look-up-order",
        "Find an order by its number and the email address on it.",
        run=look_up,
        needs=["order_id", "email"],
        gives=["items", "units", "amount", "refundable", *ITEM_FACTS, *ORDER_FACTS],
        identity="claimed",
        timeout=30,
    )


def list_tool(history: OrderHistory) -> Tool:
    async def list_orders(call: Call) -> Result:
        try:
            orders = await history.recent_orders(call["email"])
        except BackEndError as error:
            return Result(note=str(error))  # They can still type the number.
        found = [
            Record(
                ", ".join(item.name for item in order.items),
                values={"order_id": order.number},
                facts={"placed_on": order.placed_on},
            )
            for order in orders
        ]
        return Result(records={"orders": found})

    return Tool(
        LIST_ORDERS,
        "List the recent orders of an email address.",
        run=list_orders,
        needs=["email"],
        gives=["orders", "order_id", "placed_on"],
        identity="verified",
        timeout=30,
    )
