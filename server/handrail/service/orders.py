"""An order as every back end reports it, and what may still be paid back on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

from handrail.service.money import Money

NOTHING = Decimal(0)
RISKS = {
    "disputed": "The order's payment is disputed, so the bank may pay it back as well.",
    "high": "The shop marks the order as at high risk of fraud.",
}


def order_key(number: str) -> str:
    """The same in any case, and with or without the `#` and the leading zeros."""
    key = number.strip().lstrip("#").casefold()
    return key.lstrip("0") or "0" if key.isdecimal() else key


@dataclass(frozen=True, kw_only=True)
class Address:
    name: str
    line1: str
    line2: str = ""
    city: str
    region: str = ""
    """The code of a state or province, where the country has them."""
    postcode: str = ""
    country: str
    """Its two-letter ISO code."""


@dataclass(frozen=True, kw_only=True)
class Item:
    name: str
    """Unique within its order."""
    price: Money
    """What was paid for all of its units, after discounts and with tax."""
    quantity: int = 1
    returned: int = 0
    partly_refunded: Decimal = NOTHING
    """What was paid back on it without a return."""
    id: str = ""
    """The back end's own."""
    product: str = ""
    """Its product's id in the catalogue."""
    variant: str = ""
    """The name of the variant that was bought."""
    final_sale: bool = False
    gift_card: bool = False

    @property
    def kept(self) -> int:
        return max(self.quantity - self.returned, 0)

    def worth(self, units: int) -> Decimal:
        """Of its first units. Taking differences of this lets no rounding build up."""
        share = self.price.amount * min(units, self.quantity) / max(self.quantity, 1)
        return Decimal(str(Money(share, self.price.currency)))

    def paid_back(self) -> Decimal:
        return min(self.worth(self.returned) + self.partly_refunded, self.price.amount)


@dataclass(frozen=True, kw_only=True)
class Parcel:
    contents: Mapping[str, int]
    """The units of each item, by name."""
    shipped_on: date | None = None
    expected_on: date | None = None
    delivered_on: date | None = None
    tracking: str | None = None


@dataclass(frozen=True, kw_only=True)
class PastPayout:
    """Money that was paid back, from here or in the shop itself."""

    amount: Money
    on: date | None = None
    credit: bool = False
    status: Literal["paid", "pending", "failed"] = "paid"


@dataclass(frozen=True, kw_only=True)
class Order:
    """Its amounts are all in the currency that the customer paid in."""

    number: str
    email: str
    items: Sequence[Item]
    state: Literal["unshipped", "shipped", "delivered", "cancelled"]
    speed: str = ""
    placed_on: date | None = None
    shipped_on: date | None = None
    delivered_on: date | None = None
    tracking: str | None = None
    tracking_link: str | None = None
    address: Address | None = None
    shipping: Decimal = NOTHING
    """What was paid for shipping and other fees, with tax."""
    goodwill: Decimal = NOTHING
    """What was paid back or credited on the order as a whole."""
    refundable: Decimal | None = None
    """The most that can still be paid back, if the back end says. An unpaid order has 0."""
    id: str = ""
    """The back end's own."""
    payment: str = ""
    """The payment provider's reference."""
    as_of: date | None = None
    """When it was copied from the shop, if the back end cannot ask the shop itself."""
    parcels: Sequence[Parcel] = ()
    """Those that have left, if the back end knows what is in each."""
    payouts: Sequence[PastPayout] = ()
    risk: Literal["disputed", "high"] | None = None

    @property
    def warning(self) -> str | None:
        """Why staff should look before anything is paid on it."""
        return RISKS.get(self.risk or "")

    @property
    def total(self) -> Money:
        items = sum(each.price.amount for each in self.items)
        return Money(self.shipping + items, self.items[0].price.currency)

    def matches(self, number: str, email: str) -> bool:
        """For a back end whose search is looser than this."""
        given = (number.strip().lstrip("#"), email.strip())
        own = (self.number.lstrip("#"), self.email)
        return all(a and a.casefold() == b.casefold() for a, b in zip(own, given, strict=True))

    def paid_back(self) -> Decimal:
        """Returns, partial refunds and goodwill together."""
        return min(self.goodwill + sum(each.paid_back() for each in self.items), self.total.amount)

    def left_to_refund(self, item: Item | None = None, units: int | None = None) -> Money:
        """On the whole order, on one of its items, or on some units of that."""
        limits = [self.total.amount - self.paid_back()]
        if self.refundable is not None:
            limits.append(self.refundable)
        if item:
            limits.append(item.price.amount - item.paid_back())
            if units is not None:
                limits.append(item.worth(item.returned + units) - item.worth(item.returned))
        return Money(max(min(limits), NOTHING), self.total.currency)


PayoutKind = Literal["refund", "credit", "partial", "goodwill"]
"""The first two pay for a return. `partial` goes to the original payment, `goodwill` is credit."""
PayoutStatus = Literal["paid", "pending"]


@dataclass(frozen=True, kw_only=True)
class Payout:
    kind: PayoutKind
    order: str
    item: str | None
    """None when it is on the order as a whole."""
    quantity: int = 0
    """The units that it takes back."""
    amount: Money
    key: str
