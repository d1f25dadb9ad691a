"""The `cancel` intent."""

from collections.abc import Sequence

from handrail import (
    Call,
    Cancellations,
    Choose,
    HandOff,
    Intent,
    Order,
    Orders,
    Rule,
    Tool,
    Use,
    Verdict,
)
from handrail_orders import unshipped

LINES = {
    "cancel.too-late": (
        "Sorry, that order has already shipped, so I can't cancel it. "
        "Once you have it, I can help you return it."
    ),
    "cancel.out-of-date": "That order has changed since I looked, so I haven't cancelled it.",
    "cancel.task": "Cancel order {{ order_id }}, which has not shipped.",
    "cancel.read-back": "Cancel the whole order and refund {{ refundable }}",
    "cancel.done": (
        "Done! Your order is cancelled, and anything that you paid for it is on its way back to "
        "your original payment method."
    ),
}


def intent(examples: Sequence[str], *, possible: bool) -> Intent:
    cancel = Use("cancel-order") if possible else HandOff("cancel.task", tags=["cancel"])
    return Intent(
        "cancel",
        "Cancel an order",
        description="Call off a whole order before it ships.",
        not_for="Returning something that has arrived, or ending a subscription.",
        examples=examples,
        procedure=[
            Use("look-up-order"),
            Choose([*unshipped.rules("cancel.too-late"), Rule(cancel)]),
        ],
        offered=possible,
        kin="order-change",
    )


def tool(orders: Orders, shop: Cancellations) -> Tool:
    def objection(order: Order, call: Call) -> Verdict:
        if str(left := order.left_to_refund()) == call["refundable"]:
            return Verdict.allow().unless(order.warning).paying(left)
        return Verdict.deny("cancel.out-of-date", f"There is {left} left to refund.")

    change = unshipped.Change(
        name="cancel",
        orders=orders,
        make=lambda order, call: shop.cancel(order, call.key),
        is_made=lambda order, call: _is_cancelled_and_refunded(order),
        objection=objection,
    )
    about = "Cancel an order that has not shipped, and refund it."
    return change.tool("cancel-order", about, ["refundable"], identity="verified", pays=True)


def _is_cancelled_and_refunded(order: Order) -> bool:
    """A shop can cancel an order and then fail to refund it."""
    return order.state == "cancelled" and not (order.refundable or order.left_to_refund().amount)
