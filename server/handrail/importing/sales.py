"""An order as an export tells it, and how its total is shared out among its items."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo
from decimal import Decimal
from functools import cache
from itertools import accumulate, pairwise
from typing import Literal

from babel.numbers import get_currency_precision

from handrail.service.money import Money
from handrail.service.orders import NOTHING, Address, Item, Order, PastPayout

State = Literal["unshipped", "shipped", "delivered", "cancelled"]
decimals_of = cache(get_currency_precision)
# No export marks one. Only its variant or value may follow, so a "gift card holder" is not one.
_GIFT_CARD = re.compile(r"\be?gift[ -]?(card|certificate|voucher)\s*($|[^\w\s]|\d)", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Line:
    name: str
    quantity: int
    price: Decimal
    """Of one unit, as the export gives it."""
    net: Decimal
    """Of all its units, after its own discount."""
    tax_weight: Decimal
    refunded: Decimal = NOTHING
    """Out of `net`."""
    returned: int = 0


@dataclass(frozen=True, kw_only=True)
class Sale:
    number: str
    email: str
    currency: str
    created: datetime
    shipped: datetime | None
    state: State
    unknown_status: str = ""
    lines: Sequence[Line]
    total: Decimal
    discount: Decimal = NOTHING
    """On the items as a whole, and not yet taken off their `net`."""
    tax: Decimal
    """On the items, whether their prices include it or not."""
    charges: Decimal
    """Shipping and fees, with their tax."""
    refunded: Decimal
    unpaid: Decimal
    speed: str
    address: Address | None
    id: str
    payment: str
    high_risk: bool = False

    def summary(self) -> dict[str, object]:
        return {
            "number": self.number,
            "email": self.email,
            "currency": self.currency,
            "total": str(self._round(self.total)),
            "created": self.created.isoformat(),
            "items": [
                {"name": x.name, "quantity": x.quantity, "price": str(self._round(x.price))}
                for x in self.lines
            ],
        }

    def order(self, zone: tzinfo) -> Order:
        def day(moment: datetime) -> date:
            return (moment.astimezone(zone) if moment.tzinfo else moment).date()

        items, total = self._items(), self._round(self.total)
        on_items = sum(x.paid_back() for x in items if x.returned or x.partly_refunded)
        has_left = self.state in ("shipped", "delivered")
        refunded = Money(self._round(self.refunded), self.currency)
        return Order(
            number=self.number,
            email=self.email,
            items=items,
            state=self.state,
            speed=self.speed,
            placed_on=day(self.created),
            shipped_on=day(self.shipped) if has_left and self.shipped else None,
            address=self.address,
            shipping=total - sum(item.price.amount for item in items),
            goodwill=self._round(max(self.refunded - on_items, NOTHING)),
            refundable=self._round(max(total - self.unpaid - self.refunded, NOTHING)),
            id=self.id,
            payment=self.payment,
            payouts=[PastPayout(amount=refunded)] if refunded.amount else (),
            risk="high" if self.high_risk else None,
        )

    def _items(self) -> list[Item]:
        """The total is the truth: items and charges add up to it, whatever else the file says."""
        lines = _merged(self.lines)
        nets = [line.net for line in lines]
        goods = max(min(self.total - self.charges, sum(nets) + self.tax), NOTHING)
        added_tax = max(min(goods - (sum(nets) - self.discount), self.tax, goods), NOTHING)
        weights = [line.tax_weight for line in lines]
        taxes = self._share(added_tax, weights if any(weights) else nets)
        prices = self._share(self._round(goods) - sum(taxes), nets)
        items: dict[str, Item] = {}
        for line, price, tax in zip(lines, prices, taxes, strict=True):
            name, count = line.name, 1
            while name.casefold() in items:
                name = f"{line.name} ({(count := count + 1)})"
            paid = Money(price + tax, self.currency)
            gift_card = bool(_GIFT_CARD.search(line.name))
            item = Item(name=name, price=paid, quantity=line.quantity, gift_card=gift_card)
            items[name.casefold()] = self._with_refunds(item, line)
        return list(items.values())

    def _with_refunds(self, item: Item, line: Line) -> Item:
        if not (line.refunded or line.returned):
            return item
        part = line.refunded / line.net if line.refunded < line.net else Decimal(1)
        item = replace(item, returned=line.quantity if part == 1 else line.returned)
        beyond = self._round(item.price.amount * part) - item.worth(item.returned)
        return replace(item, partly_refunded=max(beyond, NOTHING))

    def _share(self, amount: Decimal, weights: Sequence[Decimal]) -> list[Decimal]:
        """Differences of rounded running sums, so that the shares add up exactly."""
        weights = weights if any(weights) else [Decimal(1)] * len(weights)
        whole = sum(weights)
        sums = [self._round(amount * x / whole) for x in accumulate(weights, initial=NOTHING)]
        return [after - before for before, after in pairwise(sums)]

    def _round(self, amount: Decimal) -> Decimal:
        return round(amount, decimals_of(self.currency))


def _merged(lines: Sequence[Line]) -> list[Line]:
    """Lines that a customer could not tell apart become one."""
    merged: dict[object, Line] = {}
    for place, line in enumerate(lines):
        key = place if line.refunded or line.returned else (line.name, line.net / line.quantity)
        if twin := merged.get(key):
            quantity, net = twin.quantity + line.quantity, twin.net + line.net
            weight = twin.tax_weight + line.tax_weight
            line = replace(twin, quantity=quantity, net=net, tax_weight=weight)
        merged[key] = line
    return list(merged.values())
