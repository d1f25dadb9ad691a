"""The `product` intent: its steps and its wording."""

import tomllib
from importlib.resources import files

from handrail import Choose, HandOff, Intent, Rule, Slot, Use
from handrail_catalogue.searching import SEARCH

EXAMPLES = tomllib.loads((files(__package__) / "examples.toml").read_text("utf-8"))

WISH = Slot("wish", "product wanted", words=True, why="I'll look for it in our catalogue.")
SHOWN = Slot("shown", "products shown", system=True, keep=True)
LINES = {
    "ask.wish": "Which product are you looking for? You can give me a budget too.",
    "product.found": "That's what I found, with today's prices and stock.",
    "product.closest": "I couldn't find exactly that. This is the closest we have.",
    "product.none": "Sorry, I couldn't find that in our catalogue. A person may know more.",
    "product.over-budget": (
        "Sorry, we have nothing like that within your budget. A person may know of something else."
    ),
}
STAFF_LINES = {
    "product.passed-on": "I don't have the answer to that, so I've passed it to our team.",
    "product.task": "Answer a question about a product that the catalogue does not settle.",
}


def intent(*, possible: bool) -> Intent:
    to_staff = HandOff("product.task", say="product.passed-on", tags=["product-question"])
    first = Rule(Use(SEARCH), when=lambda known: "shown" not in known)
    search = [
        Choose([first, Rule(Use(SEARCH, needs=["wish", "shown"]))]),
        Choose([Rule(to_staff, when=lambda known: known["unanswered"])], otherwise=""),
    ]
    return Intent(
        "product",
        "Find a product",
        description="Find something to buy, or ask about a product's price, stock or details.",
        not_for="Returning or exchanging something already bought, discounts, or delivery costs.",
        examples=EXAMPLES["product"],
        procedure=search if possible else [to_staff],
        offered=possible,
        kin="products",
    )
