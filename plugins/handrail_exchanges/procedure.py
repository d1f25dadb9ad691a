"""The `exchange` intent: what is asked, and the task that staff get."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib.resources import files
from typing import Any

from handrail import Choose, HandOff, Intent, Rule, Say, Slot, Use
from handrail_exchanges.stock import CHECK, ITEM, PICK

EXAMPLES = tomllib.loads((files(__package__) / "examples.toml").read_text("utf-8"))
Known = Mapping[str, Any]

VARIANT = Slot(
    "variant",
    "size or colour",
    words=True,
    records="variants",
    always_ask=True,
    why="I'll check that it's in stock.",
)
SLOTS = [
    Slot(
        "exchange_item",
        "item",
        role="the item to exchange or replace",
        records="items",
        hint="is one of those on your order",
        why="Your order has several items, and I want to get the right one.",
    ),
    Slot("exchange_words", "request", words=True),
    VARIANT,
    replace(VARIANT, name="second_variant"),
]
_TASK = (
    "{% if replacement %}Replace{% else %}Exchange{% endif %} the {{ exchange_item }}"
    "{% if variant_held %} ({{ variant_held }}){% endif %} of order {{ order_id }}"
    "{% if variant_wanted and not replacement %} for {{ variant_wanted }}{% endif %}. "
    "{% if units_held != 1 %}They have {{ units_held }}: ask how many. {% endif %}"
    "{% if standing == 'ready' %}It is in stock. "
    "{% elif standing == 'all-sold-out' %}The product is sold out. "
    "{% elif standing == 'no-choice' %}The catalogue gave no variant to offer: "
    "check what they want, and the stock. "
    "{% else %}{% if variant_wanted %}It is sold out. {% endif %}Ask which they want. "
    "In stock: {{ variants_in_stock }}. {% endif %}"
    "{% if price_gap %}Its list price is {{ price_gap }} "
    "{% if costs_more %}more{% else %}less{% endif %} than they paid for one. "
    "{% elif costs_more == false %}No difference in price. {% endif %}"
)
_WINDOWS = {
    "within": "It is within the return window.",
    "outside": "It is outside the return window.",
    "unknown": "Check the return window.",
}
_REFUSALS = {
    "returned": "It looks like you've already returned the {{ exchange_item }}.",
    "coming-back": (
        "You've already opened a return for the {{ exchange_item }}. "
        "To exchange it instead, please ask for a person."
    ),
    "final-sale": "I'm sorry, we can't exchange the {{ exchange_item }}: that was a final sale.",
    "gift-card": "I'm sorry, gift cards can't be exchanged.",
}
LINES = {
    "ask.exchange_item": "Which item would you like to exchange or replace?",
    "ask.variant": "Which size or colour would you like?",
    "exchange.not-delivered": (
        "Our records don't show that order as delivered yet, so I can't start an exchange. "
        "If you have it already, or want to change it before it ships, please ask for a person."
    ),
    "ask.second_variant": "Which of those would you like?",
    "exchange.not-to-be-had": (
        "{% if variant_wanted %}Sorry, {{ variant_wanted }} is sold out."
        "{% else %}I couldn't match that to one we sell.{% endif %} "
        "We have {{ variants_in_stock }}."
    ),
    "exchange.passed-on": (
        "{% if standing == 'all-sold-out' %}Sorry, we've sold out of the {{ exchange_item }}. "
        "{% elif standing == 'sold-out' %}Sorry, {{ variant_wanted }} is sold out. "
        "{% elif standing == 'ready' %}We have the {{ exchange_item }} in stock"
        "{% if variant_wanted %} in {{ variant_wanted }}{% endif %}. {% endif %}"
        "I've passed your request to our team. Nothing has been sent or reserved yet: "
        "they'll tell you what they can do."
    ),
    **{f"exchange.{why}": line for why, line in _REFUSALS.items()},
    **{f"exchange.task-{window}": _TASK + line for window, line in _WINDOWS.items()},
}


def _days_held(known: Known) -> int | None:
    """None if it has not arrived. As for a return, an unreported delivery is in time assumed."""
    if known["state"] not in ("shipped", "delivered"):
        return None
    if known["days_since_delivery"] is not None:
        return int(known["days_since_delivery"])
    assumed: int = (known["days_since_shipping"] or 0) - known.get("transit_days", 0)
    return max(assumed, 0) if known["state"] == "delivered" or assumed >= 0 else None


def _window(known: Known) -> str:
    if "window_days" not in known:
        return "unknown"
    return "within" if (_days_held(known) or 0) <= known["window_days"] else "outside"


def _stands(*standings: str) -> Callable[[Known], bool]:
    return lambda known: known.get("standing") in standings


def _task(window: str, tag: str) -> Rule:
    def applies(known: Known) -> bool:
        kind = "replacement" if known.get("replacement") else "exchange"
        return "standing" in known and (_window(known), kind) == (window, tag)

    step = HandOff(f"exchange.task-{window}", say="exchange.passed-on", tags=[tag])
    return Rule(step, when=applies)


def intent() -> Intent:
    def maybe(*rules: Rule) -> Choose:
        return Choose(rules, otherwise="")

    still_open = _stands("sold-out", "undecided")
    procedure: list[Use | Choose] = [
        Use("look-up-order"),
        maybe(
            Rule(Say("order.cancelled"), when=lambda known: known["state"] == "cancelled"),
            Rule(Say("exchange.not-delivered"), when=lambda known: _days_held(known) is None),
            Rule(Use(CHECK)),
        ),
        maybe(Rule(Say("exchange.not-to-be-had"), when=_stands("sold-out"))),
        maybe(Rule(Use(PICK), when=still_open)),
        maybe(Rule(Say("exchange.not-to-be-had"), when=still_open)),
        maybe(Rule(Use(PICK, needs=[*ITEM, "second_variant"]), when=still_open)),
        maybe(
            *(Rule(Say(f"exchange.{why}"), when=_stands(why)) for why in _REFUSALS),
            *(_task(window, tag) for window in _WINDOWS for tag in ("exchange", "replacement")),
        ),
    ]
    return Intent(
        "exchange",
        "Exchange an item",
        description="Swap a delivered item for another size or colour, or have it replaced.",
        not_for="Getting money back, or a poor fit or damage with no word of another item.",
        examples=EXAMPLES["exchange"],
        procedure=procedure,
        kin="returns",
    )
