"""The small protocols that service plugins are written against and back ends supply."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Literal, Protocol, runtime_checkable

from handrail.service.cards import Card
from handrail.service.money import Money


@dataclass(frozen=True, kw_only=True)
class Item:
    name: str
    """Unique within its order."""
    price: Money
    returned: bool = False
    partly_refunded: Decimal = Decimal(0)
    """What was paid back without a return, in the currency of its price."""


@dataclass(frozen=True, kw_only=True)
class Order:
    number: str
    email: str
    items: Sequence[Item]
    state: Literal["unshipped", "shipped", "delivered"]
    speed: str
    shipped_on: date | None = None
    delivered_on: date | None = None
    tracking: str | None = None
    tracking_link: str | None = None
    goodwill: Decimal = Decimal(0)
    """Credit given on the order as a whole, in the currency of its items."""

    def paid_back(self) -> Decimal:
        """Returns, partial refunds and goodwill together."""
        paid = (each.price.amount if each.returned else each.partly_refunded for each in self.items)
        return min(self.goodwill + sum(paid), self._total())

    def left_to_refund(self, item: Item | None = None) -> Money:
        """On the whole order, or on one of its items."""
        left = self._total() - self.paid_back()
        if item:
            own = Decimal(0) if item.returned else item.price.amount - item.partly_refunded
            left = min(left, max(own, Decimal(0)))
        return Money(left, (item or self.items[0]).price.currency)

    def _total(self) -> Decimal:
        return sum((each.price.amount for each in self.items), Decimal(0))


PayoutKind = Literal["refund", "credit", "partial", "goodwill"]
"""The first two pay for a return. `partial` goes to the original payment, `goodwill` is credit."""


@dataclass(frozen=True, kw_only=True)
class Payout:
    kind: PayoutKind
    order: str
    item: str | None
    """None for goodwill, which is on the order as a whole."""
    amount: Money
    key: str


@runtime_checkable
class Orders(Protocol):
    async def find_order(self, number: str, email: str) -> Order | None:
        """The order as it is now, if both match."""


@runtime_checkable
class Shipping(Protocol):
    async def change_speed(self, order: Order, speed: str) -> None:
        """Safe to repeat."""


@runtime_checkable
class Payments(Protocol):
    key_lasts: timedelta
    """How long a repeat of `pay` with one key is sure to pay nothing more."""

    async def pay(self, payout: Payout) -> None: ...

    async def was_paid(self, order: str, key: str) -> bool: ...


@runtime_checkable
class Accounts(Protocol):
    async def send_reset(self, email: str, key: str) -> None:
        """Mail a link if the account exists, and give no sign of whether it does."""


@dataclass(frozen=True, kw_only=True)
class Mail:
    to: str
    subject: str
    body: str
    sent: datetime


@runtime_checkable
class Showroom(Protocol):
    """A made-up shop, whose insides the demo may show to anyone."""

    async def sample_orders(self) -> Sequence[Order]: ...

    async def ledger(self) -> Sequence[Payout]: ...

    async def mailbox(self) -> Sequence[Mail]: ...


@runtime_checkable
class ShopWindow(Protocol):
    """A made-up shop with cards of its own for the demo to show, such as a menu."""

    async def on_display(self) -> Sequence[Card]: ...
