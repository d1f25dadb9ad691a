"""Refunds and store credit. Each is a refund on the order, so that later look-ups show it."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import get_args
from uuid import NAMESPACE_URL, uuid5

from handrail import BackEndError, Money, Order, Payout, PayoutKind, PayoutStatus
from handrail_shopify import operations, refunds
from handrail_shopify.admin import Admin, Json, messages
from handrail_shopify.shop import about_order

_PREPAID = ("gift_card", "shopify_store_credit")
# This mutation's user errors have no code, so a clash of keys can be told only by its words.
_KEY_IN_USE = re.compile("idempoten|in progress", re.IGNORECASE)


@dataclass
class ShopifyPayments:
    admin: Admin
    payout_kinds = get_args(PayoutKind)
    key_lasts = timedelta(hours=23)  # Shopify keeps a key for 24.

    async def pay(self, order: Order, payout: Payout) -> PayoutStatus:
        # A repeat would be split over the payments anew, and Shopify refuses a key with new input.
        if status := await self.find_payout(order, payout.key):
            return status
        key = str(uuid5(NAMESPACE_URL, f"{order.id}/{payout.key}"))
        refund = await self._refund(order, payout)
        made = (await self.admin.ask(operations.REFUND, input=refund, key=key))["refundCreate"]
        if made["refund"]:
            return refunds.status(made["refund"])
        said = messages(made["userErrors"])
        unsure = not said or bool(_KEY_IN_USE.search(said))
        raise BackEndError(f"Shopify did not take the refund. {said}".strip(), unsure=unsure)

    async def find_payout(self, order: Order, key: str) -> PayoutStatus | None:
        for refund in (await about_order(self.admin, operations.REFUNDS, order.id))["refunds"]:
            if refunds.noted(refund, "key") == key:
                return refunds.status(refund)
        return None

    async def _refund(self, order: Order, payout: Payout) -> Json:
        line = {item.name: item.id for item in order.items}[payout.item] if payout.item else None
        money = payout.amount
        refund: Json = {
            "orderId": order.id,
            "currency": money.currency,
            "note": refunds.note(payout, line),
            "notify": True,
        }
        if payout.quantity:
            # The goods have not come back yet, so stock is left for the shop to count.
            units = {"lineItemId": line, "quantity": payout.quantity, "restockType": "NO_RESTOCK"}
            refund["refundLineItems"] = [units]
        if payout.kind in ("credit", "goodwill"):
            credit = {"amount": {"amount": str(money), "currencyCode": money.currency}}
            return refund | {"transactions": [], "refundMethods": [{"storeCreditRefund": credit}]}
        payments = await refundable_payments(self.admin, order)
        return refund | {"transactions": _split(order, money, payments)}


async def refundable_payments(admin: Admin, order: Order) -> list[Json]:
    suggested = (await about_order(admin, operations.PAYMENTS, order.id))["suggestedRefund"]
    payments = suggested["suggestedTransactions"] if suggested else []
    return [each for each in payments if each["parentTransaction"]]


def refuse_if_manual(payment: Json) -> None:
    """Shopify would report such a refund as a success, with no money sent."""
    if payment["parentTransaction"]["manualPaymentGateway"] and payment["gateway"] not in _PREPAID:
        raise BackEndError(
            f"The order was paid by {payment['gateway']}, which Shopify cannot send money back "
            "through. Nothing was changed: pay the customer yourself, and record it in Shopify."
        )


def _split(order: Order, money: Money, payments: list[Json]) -> list[Json]:
    """Gift cards and store credit are refilled first, so that a return turns neither into cash."""
    transactions, owed = [], money.amount
    for payment in sorted(payments, key=lambda each: each["gateway"] not in _PREPAID):
        share = min(owed, refunds.amount(payment["maximumRefundableSet"] or payment["amountSet"]))
        if share <= 0:
            continue
        refuse_if_manual(payment)
        owed -= share
        transactions.append(
            {
                "orderId": order.id,
                "parentId": payment["parentTransaction"]["id"],
                "gateway": payment["gateway"],
                "kind": "REFUND",
                "amount": str(Money(share, money.currency)),
            }
        )
    if owed:
        most = Money(money.amount - owed, money.currency)
        raise BackEndError(f"Shopify can refund only {most} {money.currency} on this order.")
    return transactions
