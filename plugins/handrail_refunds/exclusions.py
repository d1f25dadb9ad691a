"""What cannot be returned. The procedure's rules and the tools' `authorize` both decide by it."""

from handrail import Rule, Say
from handrail_refunds.policy import STORES_FAULT

FINAL_SALE = "It was a final sale, and is said to have arrived damaged or wrong."
LINES = {
    "refund.gift-card": (
        "I'm sorry, gift cards can't be returned or refunded. "
        "If yours doesn't work, please ask for a person."
    ),
    "refund.final-sale": (
        "I'm sorry, I can't take the {{ item }} back. It was a final sale, so it can only be "
        "returned if it arrived damaged or we sent the wrong one."
    ),
}
NO_GIFT_CARDS = Rule(Say("refund.gift-card"), needs=["item"], when=lambda known: known["gift_card"])
NO_FINAL_SALES = Rule(
    Say("refund.final-sale"),
    needs=["item", "reason"],
    when=lambda known: bool(exclusion(False, known["final_sale"], known["reason"])),
)


def exclusion(gift_card: bool, final_sale: bool, reason: str) -> str | None:
    """The line that says why an item cannot be returned, if it cannot."""
    if gift_card:
        return "refund.gift-card"
    return "refund.final-sale" if final_sale and reason not in STORES_FAULT else None
