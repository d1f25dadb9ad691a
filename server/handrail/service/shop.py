"""The small protocols that service plugins are written against and back ends supply."""

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol, runtime_checkable

from handrail.service.cards import Card
from handrail.service.orders import Address, Item, Order, Payout, PayoutKind, PayoutStatus
from handrail.service.products import Product


class BackEndError(Exception):
    """Staff read the message, so it says what is known, and holds no secret.

    Without `unsure` it is a promise that nothing was changed.
    """

    def __init__(self, message: str, *, unsure: bool = False) -> None:
        super().__init__(message)
        self.unsure = unsure


@runtime_checkable
class Orders(Protocol):
    async def find_order(self, number: str, email: str) -> Order | None:
        """The order as it is now, if both match."""


@runtime_checkable
class OrderHistory(Protocol):
    async def recent_orders(self, email: str) -> Sequence[Order]:
        """Up to ten, the latest first."""


@runtime_checkable
class Shipping(Protocol):
    async def change_speed(self, order: Order, speed: str) -> None:
        """Safe to repeat."""


@runtime_checkable
class Addresses(Protocol):
    async def change_address(self, order: Order, address: Address) -> None:
        """Safe to repeat."""


@runtime_checkable
class Cancellations(Protocol):
    async def cancel(self, order: Order, key: str) -> None:
        """Cancel it, and refund all that is left to the original payment."""


@runtime_checkable
class Payments(Protocol):
    payout_kinds: Collection[PayoutKind]
    key_lasts: timedelta
    """How long a repeat of `pay` with one key is sure to pay nothing more."""

    async def pay(self, order: Order, payout: Payout) -> PayoutStatus: ...

    async def find_payout(self, order: Order, key: str) -> PayoutStatus | None: ...


@runtime_checkable
class Returns(Protocol):
    async def open_return(
        self, order: Order, item: Item, quantity: int, reason: str, key: str
    ) -> str:
        """Tell the shop that goods are on their way back, once for each key. Gives its id."""

    async def close_return(self, order: Order, id: str) -> None:
        """They have arrived, or never will. Safe to repeat, and it pays nothing."""


@runtime_checkable
class Catalogue(Protocol):
    async def search_products(self, words: Sequence[str]) -> Sequence[Product]:
        """Up to 50 that are on sale and hold any of the words. With no words, any 50."""

    async def find_product(self, id: str) -> Product | None: ...


@runtime_checkable
class Accounts(Protocol):
    async def send_reset(self, email: str, key: str) -> None:
        """Mail a link if the account exists, and give no sign of whether it does."""


@runtime_checkable
class SignInPage(Protocol):
    async def sign_in_page(self) -> str:
        """The address where customers get back into their accounts."""


@dataclass(frozen=True)
class Finding:
    what: str
    fix: str = ""
    """Empty if all is well."""
    _: KW_ONLY
    optional: bool = False
    """Whether the store can do without it."""


@runtime_checkable
class SelfCheck(Protocol):
    async def check(self) -> Sequence[Finding]:
        """Try each connection and permission, and change nothing."""


# The rest is for the demo, and is no part of the public API.


class Mail(NamedTuple):
    to: str
    subject: str
    body: str
    sent: datetime


@runtime_checkable
class Showroom(Protocol):
    """A made-up shop, whose insides the demo may show to anyone."""

    async def sample_orders(self) -> Sequence[Order]: ...

    async def ledger(self) -> Sequence[Payout]: ...

    async def mailbox(self) -> Sequence[tuple[str, str, str, datetime]]:
        """Each with the fields of a `Mail`."""


@runtime_checkable
class ShopWindow(Protocol):
    """A made-up shop with cards of its own for the demo to show, such as a menu."""

    async def on_display(self) -> Sequence[Card]: ...
