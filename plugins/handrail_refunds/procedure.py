"""The `refund` intent: what is asked, in which order, and in which words."""

import tomllib
from collections.abc import Mapping
from decimal import Decimal
from importlib.resources import files
from typing import Any

from handrail import Choose, HandOff, Intent, Option, Rule, Say, Slot, Use
from handrail_refunds import exclusions, opening
from handrail_refunds.payouts import NEEDS
from handrail_refunds.policy import Policy, Remedy, Way
from handrail_refunds.till import Till

EXAMPLES = tomllib.loads((files(__package__) / "examples.toml").read_text("utf-8"))

ITEM = Slot(
    "item",
    "item",
    role="the item to return",
    records="items",
    several=True,
    hint="is one of those on your order",
    why="Your order has several items, and I want to return the right one.",
)
QUANTITY = Slot(
    "quantity",
    "quantity",
    role="how many of the item to return",
    records="units",
    hint="is a number, up to how many you still have",
    why="You ordered more than one, and I want to return the right number.",
)
REASON = Slot(
    "reason",
    "reason",
    role="why the item is being returned",
    options=[
        Option(
            "damaged",
            "Damaged or faulty",
            examples=EXAMPLES["damaged"],
            description="It is broken or defective.",
        ),
        Option(
            "wrong-item",
            "Wrong item sent",
            examples=EXAMPLES["wrong-item"],
            description="The store sent something other than what was ordered.",
        ),
        Option(
            "other",
            "Another reason",
            examples=EXAMPLES["other"],
            description="The store is not at fault: a poor fit, a change of mind, "
            "the customer's mistake.",
        ),
    ],
    silent=EXAMPLES["no-reason"],
    hint="can be damage, a wrong item, or anything else",
    why="The reason decides whether I can offer a refund or store credit.",
)
PHOTO = Slot(
    "photo",
    "photo",
    photo=True,
    hint="goes in with the picture button, beside the message box",
    why="Our team looks at a photo before this is paid, so you needn't send anything back.",
)
LINES = {
    "ask.photo": (
        "Please send a photo of the item, with the picture button beside the message box. "
        "Our team will look at it before anything is paid."
    ),
    "refund.coming-back": (
        "You've already opened a return for the {{ item }}. You can ask me where it stands."
    ),
    "ask.item": "Which item would you like to return?",
    "ask.quantity": "How many would you like to return?",
    "ask.reason": "What's the reason for the return?",
    "refund.not-delivered": (
        "Our records don't show that order as delivered yet. Once it arrives, I can help you "
        "return it. If you have it already, please ask for a person."
    ),
    "refund.already-returned": "It looks like you've already returned the {{ item }}.",
    "refund.nothing-left": "There's nothing left to refund on the {{ item }}.",
    "refund.too-late": (
        "I'm sorry, I can't take the {{ item }} back. Unless an item is damaged or we sent the "
        "wrong one, returns close {{ window_days }} days after delivery."
    ),
    "refund.out-of-date": "That no longer matches your order, so I haven't changed anything.",
    "refund.passed-on": (
        "I've passed your return of the {{ item }} to our team. Nothing has been paid yet: "
        "they'll take it from here."
    ),
    "refund.task": (
        "Refund {{ amount }} for the {{ item }} (quantity {{ quantity }}) of order {{ order_id }}. "
        "{{ reason }}."
    ),
    "credit.task": (
        "Give {{ amount }} in store credit for the {{ item }} (quantity {{ quantity }}) "
        "of order {{ order_id }}. It is within the return window."
    ),
    "refund.read-back": "Refund {{ amount }} to your original payment method",
    "refund.done": "Done! I've refunded {{ amount }} to your original payment method.",
    "credit.read-back": "Return for {{ amount }} in store credit",
    "credit.done": "Done! You now have {{ amount }} in store credit for the {{ item }}.",
}


def intent(policy: Policy, till: Till) -> Intent:
    def held(known: Mapping[str, Any]) -> int | None:
        days = known["days_since_shipping"], known["days_since_delivery"]
        return policy.days_held(known["state"], *days)

    def owed(remedy: Remedy, tool: str, way: Way) -> Rule:
        def applies(known: Mapping[str, Any]) -> bool:
            due = policy.remedy(known["reason"], held(known) or 0)
            return (due, policy.ways[known["reason"]]) == (remedy, way)

        if way == "return-first":
            return Rule(Use(opening.TOOLS[remedy]), needs=["reason"], when=applies)
        by_staff = HandOff(f"{remedy}.task", say="refund.passed-on", tags=[f"{remedy}-to-pay"])
        if way == "refund-now":
            step = Use(tool) if till.can_pay(remedy) else by_staff
            return Rule(step, needs=["reason"], when=applies)
        with_photo = Use(tool, needs=[*NEEDS, "photo"])
        after_photo = Choose([Rule(by_staff, needs=["photo"])])
        return Rule(
            with_photo if till.can_pay(remedy) else after_photo, needs=["reason"], when=applies
        )

    ways = dict.fromkeys(policy.ways.values())

    follow_the_policy = Choose(
        [
            Rule(Say("order.cancelled"), when=lambda known: known["state"] == "cancelled"),
            Rule(Say("refund.not-delivered"), when=lambda known: held(known) is None),
            Rule(
                Say("refund.already-returned"), needs=["item"], when=lambda known: known["returned"]
            ),
            Rule(
                Say("refund.coming-back"), needs=["item"], when=lambda known: known["coming_back"]
            ),
            exclusions.NO_GIFT_CARDS,
            Rule(
                Say("refund.nothing-left"),
                needs=["quantity"],
                when=lambda known: not Decimal(known["amount"]),
            ),
            exclusions.NO_FINAL_SALES,
            *(owed("refund", "refund", way) for way in ways),
            *(owed("credit", "store-credit", way) for way in ways),
        ],
        otherwise="refund.too-late",
    )
    return Intent(
        "refund",
        "Return an item",
        description="Return an item or get money back, or report a damaged or wrong item.",
        not_for="Asking where an order is, or about a refund or return that is already under way.",
        examples=EXAMPLES["refund"],
        procedure=[Use("look-up-order"), follow_the_policy],
        kin="returns",
    )
