"""The `shipping` intent: change an order's speed, as long as it has not left."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from handrail import (
    Call,
    Choose,
    HandOff,
    Intent,
    Option,
    Order,
    Orders,
    Rule,
    Say,
    Shipping,
    Slot,
    Tool,
    Use,
    Verdict,
)
from handrail_orders import unshipped

SPEEDS = ("standard", "express", "overnight")
LINES = {
    "ask.speed": "Which shipping speed would you like?",
    "shipping.too-late": "Sorry, that order has already shipped, so I can't change its speed.",
    "shipping.same": (
        "That order is already going by {{ speed | lower }} shipping, so there's nothing to change."
    ),
    "shipping.read-back": "Change shipping to {{ speed | lower }}",
    "shipping.task": "Change order {{ order_id }} to {{ speed | lower }} shipping.",
    "shipping.done": "Done! Your order will go by {{ speed | lower }} shipping.",
}


def speed_slot(examples: Mapping[str, Sequence[str]]) -> Slot:
    return Slot(
        "speed",
        "shipping speed",
        role="the speed that the customer wants, not the one they have",
        options=[Option(speed, speed.capitalize(), examples=examples[speed]) for speed in SPEEDS],
        silent=examples["no-speed"],
        remember=True,
        hint="can be standard, express or overnight",
        why="I need to know which speed to switch your order to.",
    )


def intent(examples: Mapping[str, Sequence[str]], *, possible: bool) -> Intent:
    by_staff = HandOff("shipping.task", tags=["shipping"])
    change_if_possible = Choose(
        [
            *unshipped.rules("shipping.too-late"),
            Rule(
                Say("shipping.same"),
                needs=["speed"],
                when=lambda known: known["speed"] == known["current_speed"],
            ),
            Rule(Use("change-speed") if possible else by_staff),
        ]
    )
    return Intent(
        "shipping",
        "Change shipping speed",
        description="Have an order shipped faster or slower.",
        not_for="Asking where an order is.",
        examples=examples["shipping"],
        procedure=[Use("look-up-order"), change_if_possible],
        offered=possible,
        kin="timing",
    )


def tool(orders: Orders, shipping: Shipping) -> Tool:
    def has_it(order: Order, call: Call) -> bool:
        return bool(order.speed == call["speed"])

    change = unshipped.Change(
        name="shipping",
        orders=orders,
        make=lambda order, call: shipping.change_speed(order, call["speed"]),
        is_made=has_it,
        objection=lambda *both: Verdict.deny("shipping.same") if has_it(*both) else None,
    )
    about = "Change the shipping speed of an order that has not shipped."
    # Setting a speed twice is the same as setting it once.
    return change.tool("change-speed", about, ["speed"], key_lasts=timedelta.max)
