"""The shop protocols, on Stripe and the back end that holds the orders."""

import asyncio
from dataclasses import dataclass, replace
from datetime import timedelta

from handrail import BackEndError, Order, OrderHistory, Orders, Payout, PayoutKind, PayoutStatus
from handrail_stripe.amounts import IN_DOUBT, from_minor, to_minor
from handrail_stripe.api import Api, Payment
from handrail_stripe.overlay import Refund, metadata, overlay


@dataclass
class StripePayments:
    api: Api
    orders: Orders
    payout_kinds: tuple[PayoutKind, ...] = ("refund", "partial")
    key_lasts = timedelta(hours=24)

    async def find_order(self, number: str, email: str) -> Order | None:
        order = await self.orders.find_order(number, email)
        return await _with_refunds(self.api, order) if order else None

    async def pay(self, order: Order, payout: Payout) -> PayoutStatus:
        if (payment := await self.api.payment(order.payment)) is None:
            raise BackEndError(
                f'Stripe has no charge for this order\'s payment, "{order.payment}". It may have '
                "been paid another way, or the key may be for another account or for test mode."
            )
        if (refund := _made_with(payment, payout.key)) is None:
            if obstacle := _obstacle(payment, order):
                raise BackEndError(f"{obstacle} Nothing was refunded.")
            notes, minor = metadata(order, payout, payment.refunds), to_minor(payout.amount)
            refund = await self.api.refund(payment.charge.id, minor, notes, payout.key)
        if refund.outcome is None:
            why = refund.failure or "no reason given"
            raise BackEndError(f"Stripe has refund {refund.id} as {refund.status} ({why}).")
        return refund.outcome

    async def find_payout(self, order: Order, key: str) -> PayoutStatus | None:
        payment = await self.api.payment(order.payment)
        refund = _made_with(payment, key) if payment else None
        return refund.outcome if refund else None


@dataclass
class StripeHistory:
    api: Api
    history: OrderHistory

    async def recent_orders(self, email: str) -> list[Order]:
        orders = await self.history.recent_orders(email)
        return await asyncio.gather(*(_with_refunds(self.api, each) for each in orders))


async def _with_refunds(api: Api, order: Order) -> Order:
    payment = await api.payment(order.payment)
    if payment is None:
        return order
    order = _with_risk(order, payment)
    if _unusable(payment, order):
        return order  # It can still be tracked, and `pay` tells staff what is in the way.
    captured = from_minor(payment.charge.amount_captured, payment.charge.currency)
    return overlay(order, captured, payment.refunds)


def _with_risk(order: Order, payment: Payment) -> Order:
    if payment.charge.disputed:
        return replace(order, risk="disputed")
    radar = (payment.charge.to_dict().get("outcome") or {}).get("risk_level")
    # Radar blocks the highest by default, so elevated is the worst that most paid orders have.
    return replace(order, risk=order.risk or "high") if radar in ("elevated", "highest") else order


def _made_with(payment: Payment, key: str) -> Refund | None:
    return next((each for each in payment.refunds if each.noted("key") == key), None)


def _obstacle(payment: Payment, order: Order) -> str:
    if payment.charge.disputed:
        return f"Charge {payment.charge.id} has been disputed, so a refund could pay twice."
    return _unusable(payment, order)


def _unusable(payment: Payment, order: Order) -> str:
    """Why the charge's amounts cannot be set against the order's, if they cannot."""
    charge, currency = payment.charge, payment.charge.currency.upper()
    if currency != order.total.currency:
        return f"The order is in {order.total.currency}, and Stripe charged {currency}."
    if currency == IN_DOUBT:
        return f"Refunds in {IN_DOUBT} are made in Stripe's Dashboard."
    if charge.status != "succeeded" or not charge.captured:
        return f"Charge {charge.id} has not been collected."
    return ""
