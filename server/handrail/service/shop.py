"""The small protocols that service plugins are written against and back ends supply."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal, Protocol, runtime_checkable

from handrail.service.cards import Card
from handrail.service.money import Money


@dataclass(frozen=True, kw_only=True)
class Item:
    name: str
    """Unique within its order."""
    price: Money
    returned: bool = False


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


PayoutKind = Literal["refund", "credit"]


@dataclass(frozen=True, kw_only=True)
class Payout:
    kind: PayoutKind
    order: str
    item: str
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
