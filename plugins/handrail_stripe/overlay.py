"""Lays Stripe's refunds over an order whose own back end may or may not have heard of them.

Adding the two would count a refund twice once the shop copies it. Taking the larger would miss
what the shop paid back some other way. So each refund's metadata says what had been paid back
*elsewhere* when it was made, and a figure is the larger of the shop's and Stripe's plus that.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from handrail import Item, Money, Order, PastPayout, Payout, PayoutStatus

ZERO = Decimal(0)


@dataclass(frozen=True)
class Refund:
    id: str
    amount: Decimal
    on: date
    status: str
    metadata: Mapping[str, str]
    failure: str = ""

    @property
    def outcome(self) -> PayoutStatus | None:
        """None if the money stayed with the shop, or came back to it."""
        if self.status in ("failed", "canceled"):
            return None
        return "paid" if self.status == "succeeded" else "pending"

    def noted(self, name: str) -> str:
        return self.metadata.get(f"handrail_{name}", "")


def metadata(order: Order, payout: Payout, refunds: Sequence[Refund]) -> dict[str, str]:
    """For a new refund. `order` already has `refunds` laid over it."""
    notes = {
        "key": payout.key,
        "order": order.number,
        "order_elsewhere": order.paid_back() - _amount(_standing(refunds)),
    }
    if item := next((each for each in order.items if each.name == payout.item), None):
        own = _on_item(order, item, refunds)
        notes |= {
            "item": _label(item),
            "units": payout.quantity,
            "units_elsewhere": item.returned - _units(own),
            "item_elsewhere": item.paid_back() - _amount(own),
        }
    return {f"handrail_{name}": str(value) for name, value in notes.items()}


def overlay(order: Order, captured: Decimal, refunds: Sequence[Refund]) -> Order:
    items = [_overlay_item(each, _on_item(order, each, refunds)) for each in order.items]
    at_stripe = _amount(_standing(refunds))
    paid_back = max(order.paid_back(), at_stripe + _elsewhere(_standing(refunds), "order"))
    left = max(captured - at_stripe, ZERO)
    return replace(
        order,
        items=items,
        goodwill=max(paid_back - sum(each.paid_back() for each in items), ZERO),
        refundable=left if order.refundable is None else min(order.refundable, left),
        payouts=_payouts(order, refunds),
    )


def _payouts(order: Order, refunds: Sequence[Refund]) -> list[PastPayout]:
    """A refund of the shop's for the same amount as one of Stripe's is taken for its copy."""
    own, at_stripe = list(order.payouts), []
    for refund in reversed(refunds):  # Stripe lists the latest first.
        amount = Money(refund.amount, order.total.currency)
        if copy := next((each for each in own if each.amount == amount and not each.credit), None):
            own.remove(copy)
        at_stripe.append(PastPayout(amount=amount, on=refund.on, status=refund.outcome or "failed"))
    return sorted([*own, *at_stripe], key=lambda each: each.on or date.min)


def _overlay_item(item: Item, refunds: Sequence[Refund]) -> Item:
    returned = max(item.returned, _units(refunds) + int(_elsewhere(refunds, "units")))
    paid_back = max(item.paid_back(), _amount(refunds) + _elsewhere(refunds, "item"))
    beyond_returns = max(paid_back - item.worth(returned), ZERO)
    return replace(item, returned=returned, partly_refunded=beyond_returns)


def _standing(refunds: Iterable[Refund]) -> list[Refund]:
    return [each for each in refunds if each.outcome]


def _on_item(order: Order, item: Item, refunds: Iterable[Refund]) -> list[Refund]:
    own = (order.number, _label(item))
    return [each for each in _standing(refunds) if (each.noted("order"), each.noted("item")) == own]


def _label(item: Item) -> str:
    return (item.id or item.name)[:500]  # The most that a value of metadata holds.


def _amount(refunds: Iterable[Refund]) -> Decimal:
    return sum((each.amount for each in refunds), ZERO)


def _units(refunds: Iterable[Refund]) -> int:
    return sum(int(each.noted("units") or 0) for each in refunds)


def _elsewhere(refunds: Iterable[Refund], figure: str) -> Decimal:
    return max([ZERO, *(Decimal(each.noted(f"{figure}_elsewhere") or 0) for each in refunds)])
