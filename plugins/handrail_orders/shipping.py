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
    Result,
    Rule,
    Say,
    Shipping,
    Slot,
    Tool,
    Use,
    Verdict,
)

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


def has_left(state: str) -> bool:
    return state != "unshipped"


def speed_slot(examples: Mapping[str, Sequence[str]]) -> Slot:
    return Slot(
        "speed",
        "shipping speed",
        role="the speed that the customer wants, not the one they have",
        options=[Option(speed, speed.capitalize(), examples[speed]) for speed in SPEEDS],
        silent=examples["no-speed"],
        hint="can be standard, express or overnight",
        why="I need to know which speed to switch your order to.",
    )


def intent(examples: Mapping[str, Sequence[str]], *, possible: bool) -> Intent:
    by_staff = HandOff("shipping.task", tags=["shipping"])
    change_if_possible = Choose(
        [
            Rule(Say("order.cancelled"), when=lambda known: known["state"] == "cancelled"),
            Rule(Say("shipping.too-late"), when=lambda known: has_left(known["state"])),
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
    )


def tool(orders: Orders, shipping: Shipping) -> Tool:
    async def find(call: Call) -> Order | None:
        return await orders.find_order(call["order_id"], call["email"])

    async def authorize(call: Call) -> Verdict:
        order = await find(call)
        if order is None:
            return Verdict.deny("order.not-found")
        if has_left(order.state):
            return Verdict.deny("shipping.too-late")
        if order.speed == call["speed"]:
            return Verdict.deny("shipping.same")
        return Verdict.allow()

    async def change(call: Call) -> Result:
        order = await find(call)
        if order is None:
            return Result(ok=False, note="The order can no longer be found.")
        await shipping.change_speed(order, call["speed"])
        return Result(say="shipping.done", note=f"The speed was {order.speed}.")

    async def recover(call: Call) -> Result | None:
        order = await find(call)
        return Result(say="shipping.done") if order and order.speed == call["speed"] else None

    return Tool(
        "change-speed",
        "Change the shipping speed of an order that has not shipped.",
        run=change,
        needs=["order_id", "email", "speed"],
        authorize=authorize,
        changes=True,
        read_back="shipping.read-back",
        claims="order_id",
        recover=recover,
        key_lasts=timedelta.max,  # Setting a speed twice is the same as setting it once.
    )
