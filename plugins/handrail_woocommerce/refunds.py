"""Refunds through the order's gateway, without the idempotency key that WooCommerce lacks.

The key goes in the refund's reason, the one field that is saved before the gateway is asked.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from handrail import BackEndError
from handrail_woocommerce.api import Api
from handrail_woocommerce.orders import rounded
from handrail_woocommerce.records import REASON, Gateway, Line, Refund, WooOrder


async def refunds_of(api: Api, woo: WooOrder) -> list[Refund]:
    return await api.get_all(list[Refund], f"orders/{woo.id}/refunds") if woo.refunds else []


def is_paid(refunds: Sequence[Refund], key: str) -> bool:
    return any(each.reason == REASON + key and each.refunded_payment for each in refunds)


async def refund_once(
    api: Api, woo: WooOrder, amount: Decimal, lines: list[dict[str, Any]], key: str
) -> None:
    earlier = await refunds_of(api, woo)
    if is_paid(earlier, key):
        return
    for each in earlier:
        if each.is_unconfirmed:
            raise _unconfirmed(each, unsure=each.reason == REASON + key)
    if not amount:
        return
    # WooCommerce answers both of these with the same 500 as a gateway that broke half way.
    if amount > woo.refundable:
        raise BackEndError(f"WooCommerce has only {woo.refundable} left to refund on this order.")
    if not await _gateway_refunds(api, woo.payment_method):
        method = woo.payment_method_title or "hand"
        raise BackEndError(
            f"It was paid by {method}, which WooCommerce cannot refund. Nothing was changed."
        )
    body = {
        "amount": str(amount),
        "reason": REASON + key,
        "line_items": lines,
        "api_refund": True,
        "api_restock": False,
    }
    refund = await api.change(Refund, "POST", f"orders/{woo.id}/refunds", body)
    if not refund.refunded_payment:
        raise _unconfirmed(refund, unsure=True)


def refund_line(line: Line, units: Decimal, amount: Decimal, currency: str) -> dict[str, Any]:
    """Splits an amount as the line was taxed, so that the shop's tax reports stay right."""
    share = amount / (line.with_tax or 1)
    taxes = {tax.id: rounded(tax.total * share, currency) for tax in line.taxes if tax.total}
    return {
        "id": line.id,
        "quantity": float(units) if units % 1 else int(units),
        "refund_total": str(amount - sum(taxes.values())),
        "refund_tax": [{"id": rate, "refund_total": str(tax)} for rate, tax in taxes.items()],
    }


async def _gateway_refunds(api: Api, method: str) -> bool:
    if not method:
        return False
    # Without _fields, the answer would hold the gateway's own secret keys.
    path = f"payment_gateways/{quote(method, safe='')}"
    gateway = await api.find(Gateway, path, _fields="method_supports")
    return bool(gateway and gateway.can_refund)


def _unconfirmed(refund: Refund, *, unsure: bool) -> BackEndError:
    return BackEndError(
        f"WooCommerce has recorded refund {refund.id} of {refund.amount}, but the gateway has not "
        "confirmed it. Look for it at the payment provider.",
        unsure=unsure,
    )
