"""The `not-received` and `missing-item` intents, and the handoffs for what has not come."""

from collections.abc import Mapping, Sequence

from handrail import Choose, HandOff, Intent, Option, Rule, Say, Slot, Use

KIN = "delivery"
ITEM = Slot(
    "missing_item", "missing item", records="items", why="It tells me which parcel to look at."
)
_TRACKING = "{% if tracking %} Tracking number: {{ tracking }}.{% endif %}"
_ITEM_TRACKING = "{% if item_tracking %} The tracking number is {{ item_tracking }}.{% endif %}"
LINES = {
    "ask.received": "It should all be with you by now. Has it reached you?",
    "ask.missing_item": "Which item is missing?",
    "late.passed-on": "That's later than it should be, sorry. I've asked our team to chase it.",
    "late.task": (
        "Order {{ order_id }} is {{ state }} and late: it was due"
        "{% if state == 'unshipped' %} to ship{% endif %} by {{ due_on }}." + _TRACKING
    ),
    "not-received.passed-on": (
        "I'm sorry it hasn't reached you. I've asked our team to trace it. Meanwhile, it's worth "
        "checking with your neighbours, and anywhere that a driver might leave it."
    ),
    "not-received.task": (
        "Order {{ order_id }} is {{ state }}{% if delivered_on %}, on {{ delivered_on }}{% endif %}"
        ", and the customer says that it has not reached them." + _TRACKING
    ),
    "missing-item.unshipped": "The {{ missing_item }} hasn't shipped yet, so it's still to come.",
    "missing-item.shipped": (
        "The {{ missing_item }} is on its way in a separate parcel"
        "{% if item_due_on %}, due by {{ item_due_on }}{% endif %}." + _ITEM_TRACKING
    ),
    "missing-item.passed-on": (
        "Sorry, you should have the {{ missing_item }} by now. I've asked our team to put it right."
    ),
    "missing-item.task": (
        "The customer is missing the {{ missing_item }} from order {{ order_id }}, or part of it. "
        "{% if item_days_late %}It is {{ item_state }}, and was due by {{ item_due_on }}."
        "{% elif item_state == 'delivered' %}It is marked delivered."
        "{% else %}No separate parcel is on record.{% endif %}" + _ITEM_TRACKING
    ),
}
LATE = HandOff("late.task", say="late.passed-on", tags=["late"])
NOT_RECEIVED = HandOff("not-received.task", say="not-received.passed-on", tags=["not-received"])


def received_slot(examples: Mapping[str, Sequence[str]]) -> Slot:
    return Slot(
        "received",
        "delivery",
        role="whether the order has reached the customer",
        options=[
            Option("yes", "It has arrived", examples=examples["has-come"]),
            Option("no", "Still waiting", examples=examples["has-not-come"]),
        ],
        silent=examples["only-asks"],
        why="Carriers don't always tell us of a delivery.",
    )


def not_received(examples: Sequence[str], say_where_it_is: Sequence[Use | Choose]) -> Intent:
    follow_up = [
        Rule(LATE, when=lambda known: known["days_late"] > 0),
        # The carrier may have told the customer of a delivery that the shop has not heard of.
        Rule(NOT_RECEIVED, when=lambda known: known["state"] in ("shipped", "delivered")),
    ]
    return Intent(
        "not-received",
        "Marked delivered, but not here",
        description="A parcel is marked as delivered, and the customer does not have it.",
        not_for="A parcel that is only late, or one that came with something missing.",
        examples=examples,
        procedure=[*say_where_it_is, Choose(follow_up, otherwise="")],
        offered=False,
        kin=KIN,
    )


def missing_item(examples: Sequence[str]) -> Intent:
    def to_come(state: str) -> Rule:
        return Rule(
            Say(f"missing-item.{state}"),
            when=lambda known: known["item_state"] == state and not known["item_days_late"],
            needs=[ITEM.name],
        )

    by_staff = HandOff("missing-item.task", say="missing-item.passed-on", tags=["missing-item"])
    cancelled = Rule(Say("order.cancelled"), when=lambda known: known["state"] == "cancelled")
    return Intent(
        "missing-item",
        "Part of my order is missing",
        description="Some of an order has come, and some has not.",
        not_for="An order of which nothing has come, or a wrong or damaged item.",
        examples=examples,
        procedure=[
            Use("look-up-order"),
            Choose([cancelled, to_come("unshipped"), to_come("shipped"), Rule(by_staff)]),
        ],
        offered=False,
        kin=KIN,
    )
