"""What Shopify's record of a refund says about the money, and about who made it."""

import re
from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import Literal

from handrail import BackEndError, Money, PastPayout, Payout, PayoutStatus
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


def payouts(refund: Json, on: date) -> list[PastPayout]:
    """One, unless its transactions fared differently or only some were store credit."""
    total = refund["totalRefundedSet"]
    as_credit = noted(refund, "kind") in ("credit", "goodwill")
    whole = {"status": "SUCCESS", "gateway": None, "amountSet": total}
    sums: dict[tuple[bool, Literal["paid", "pending", "failed"]], Decimal] = defaultdict(Decimal)
    for each in _transactions(refund) or [whole]:
        credit = as_credit or each["gateway"] == "shopify_store_credit"
        done, failed = each["status"] == "SUCCESS", _has_failed(each)
        sums[credit, "paid" if done else "failed" if failed else "pending"] += amount(
            each["amountSet"]
        )
    currency = total["presentmentMoney"]["currencyCode"]
    return [
        PastPayout(amount=Money(paid, currency), on=on, credit=credit, status=outcome)
        for (credit, outcome), paid in sums.items()
        if paid
    ]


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
