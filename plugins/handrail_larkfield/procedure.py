"""The `late` intent: investigate, tell the cause, and read the remedy back."""

import tomllib
from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any

from handrail import Choose, Field, Intent, Option, Result, Rule, Say, Slot, Together, Tool, Use
from handrail_larkfield.lines import CAUSES, READ_BACKS

EXAMPLES = tomllib.loads((files(__package__) / "examples.toml").read_text("utf-8"))
Known = Mapping[str, Any]

_RESHIP = Option(
    "reship", "Send a new one", examples=EXAMPLES["reship"], description="They want it sent again."
)
_REFUND = Option(
    "refund", "Full refund", examples=EXAMPLES["refund"], description="They want their money back."
)
SLOTS = [
    Slot(
        "order_id",
        "order number",
        pattern=r"LH-\d{5}",
        hint="looks like LH-12345, and is in your confirmation email",
        why="The order number lets me find the right order.",
    ),
    Slot(
        "email",
        "email address",
        pattern="email",
        keep=True,
        hint="looks like name@example.com",
        why="Your email address tells me which customer you are.",
    ),
    Slot(
        "wish",
        "outcome you want",
        role="what the customer asks to be done about the late order",
        options=[_REFUND],
        silent=[*EXAMPLES["late"], *EXAMPLES["reship"], *EXAMPLES["answers"]],
    ),
    Slot(
        "choice",
        "choice",
        role="which of the two remedies the customer picks",
        options=[_RESHIP, _REFUND],
        silent=[*EXAMPLES["late"], *EXAMPLES["answers"]],
        always_ask=True,
        hint="is between a new one and a full refund",
    ),
    Slot(
        "address",
        "new address",
        form=[
            Field("street", "Street", autocomplete="street-address"),
            Field("city", "City and state"),
            Field("postcode", "ZIP code", pattern="postcode", autocomplete="postal-code"),
        ],
    ),
    Slot("credit", "store credit", system=True),
    Slot("goodwill", "goodwill", system=True),
    Slot("shipping", "shipping", system=True),
    Slot("full_refund", "refund", system=True),
    Slot("resend_cost", "cost", system=True),
    Slot("arrival", "arrives by", system=True),
]
NOTE_WISH = Tool(
    "note-wish",
    "Note that the customer asked for a refund.",
    run=lambda call: Result(note="The customer asked for a refund."),
    needs=["wish"],
    skip_if_missing=True,
)


def _offer(plan: str) -> Together:
    return Together([Use(tool) for tool in READ_BACKS], only=lambda known: known[plan].split())


def _caused_by(cause: str) -> Callable[[Known], bool]:
    return lambda known: bool(known["cause"] == cause)


def _asks_for_refund(known: Known) -> bool:
    return known.get("wish") == "refund"


def _may_choose(known: Known) -> bool:
    return _asks_for_refund(known) and bool(known["owed_with_refund"])


_open_incident = Choose(
    [Rule(Use("open-incident"), when=lambda known: known["incident_due"])], otherwise=""
)
_tell_cause = Choose(
    [Rule(Say(f"late.{cause}"), when=_caused_by(cause)) for cause in CAUSES], otherwise=""
)
_tell_terms = Choose(
    [
        Rule(Say("late.choice"), when=_may_choose),
        Rule(Say("late.no-stock"), when=lambda known: "refund-order" in known["owed"].split()),
        Rule(Say("late.settled"), when=lambda k: not k["owed"] and k["fault"] != "nobody"),
        Rule(Say("late.no-refund"), when=lambda known: _asks_for_refund(known) and known["owed"]),
    ],
    otherwise="",
)
_let_them_choose = Choose(
    [
        Rule(
            _offer("owed_with_refund"),
            needs=["choice"],
            when=lambda known: known["choice"] == "refund",
        ),
        Rule(_offer("owed")),
    ]
)
_offer_remedy = Choose(
    [
        Rule(_let_them_choose, when=_may_choose),
        Rule(_offer("owed"), when=lambda known: not _may_choose(known)),
    ],
    otherwise="",
)
LATE = Intent(
    "late",
    "My order is late",
    description="An order is late or has not arrived, and they want it found, resent or refunded.",
    not_for="Returning an item that has arrived, or placing an order.",
    examples=[*EXAMPLES["late"], *EXAMPLES["late-with-a-wish"]],
    procedure=[
        Use("investigate"),
        _open_incident,
        _tell_cause,
        Use("note-wish"),
        _tell_terms,
        _offer_remedy,
    ],
)
