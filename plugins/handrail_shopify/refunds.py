"""What Shopify's record of a refund says about the money, and about who made it."""

import re
from decimal import Decimal

from handrail import BackEndError, Payout, PayoutStatus
from handrail_shopify.admin import Json

_FAILED = ("FAILURE", "ERROR")
_NOTE = re.compile(r"Handrail (?P<kind>\w+) (?P<key>\S+)(?: on (?P<line>\S+))?")


def amount(money: Json) -> Decimal:
    """In the currency that the customer paid in."""
    return Decimal(money["presentmentMoney"]["amount"])


def note(payout: Payout, line: str | None) -> str:
    """Shopify keeps neither the key nor the item of a partial refund, so its note does."""
    return f"Handrail {payout.kind} {payout.key}" + (f" on {line}" if line else "")


def noted(refund: Json, part: str) -> str | None:
    found = _NOTE.fullmatch(refund["note"] or "")
    return found[part] if found else None


def paid_out(refund: Json) -> Decimal:
    """What has gone back or is on its way."""
    if not (transactions := _transactions(refund)):
        return amount(refund["totalRefundedSet"])
    live = (each for each in transactions if each["status"] not in _FAILED)
    return sum((amount(each["amountSet"]) for each in live), Decimal(0))


def still_held(order: Json) -> Decimal:
    held = amount(order["totalReceivedSet"]) - sum(map(paid_out, order["refunds"]))
    return max(held, Decimal(0))


def status(refund: Json) -> PayoutStatus:
    """A refund is on record even when its money did not move, and that raises."""
    transactions = _transactions(refund)
    failed = [each["errorCode"] or each["status"] for each in transactions if _has_failed(each)]
    if paid := paid_out(refund):
        if not failed:
            return "paid" if all(t["status"] == "SUCCESS" for t in transactions) else "pending"
        outcome = f"only {paid} of it was paid"
    else:
        outcome = "none of it was paid"
    cause = f" ({', '.join(failed)})" if failed else ""
    raise BackEndError(
        f"Shopify recorded the refund, but {outcome}{cause}. Finish it in Shopify's admin.",
        unsure=True,
    )


def _has_failed(transaction: Json) -> bool:
    return transaction["status"] in _FAILED


def _transactions(refund: Json) -> list[Json]:
    return [each for each in refund["transactions"]["nodes"] if each["kind"] == "REFUND"]
