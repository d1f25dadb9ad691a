"""The orders that the desk itself holds of a customer, as it does after an import."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from typing import Protocol, runtime_checkable

from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.service.money import Money
from handrail.service.orders import Order
from handrail.service.shop import BackEndError


@runtime_checkable
class KeepsCopies(Protocol):
    async def copies_of(self, email: str) -> Sequence[Order]: ...

    async def erase_copies(self, email: str) -> int: ...


@dataclass(frozen=True)
class Copies:
    """One customer's, in one store."""

    store: Store
    email: str
    orders: Sequence[Order]
    keeper: KeepsCopies

    async def erase(self) -> None:
        with _refusing():
            await self.keeper.erase_copies(self.email)

    def as_text(self) -> str:
        locale = self.store.settings.locale
        orders = ("\n".join(_lines(order, locale)) for order in self.orders)
        return "\n\n".join([f"Your orders at {self.store.settings.name}", *orders]) + "\n"


async def of_customer(stores: Iterable[Store], email: str) -> list[Copies]:
    with _refusing():
        return [
            Copies(store, email, orders, keeper)
            for store in stores
            for keeper in store.back_ends
            if isinstance(keeper, KeepsCopies) and (orders := await keeper.copies_of(email))
        ]


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except BackEndError as error:
        raise Refused(str(error)) from error


def _lines(order: Order, locale: str) -> Iterator[str]:
    yield f"Order {order.number}"
    for item in order.items:
        yield f"  {item.quantity} x {item.name}: {item.price.format(locale)}"
    facts = {
        "Total": order.total.format(locale),
        "Paid back": order.paid_back()
        and Money(order.paid_back(), order.total.currency).format(locale),
        "State": order.state,
        "Email address": order.email,
        "Shipping address": order.address and ", ".join(filter(None, astuple(order.address))),
        "Placed": order.placed_on,
        "Shipped": order.shipped_on,
        "Shipping method": order.speed,
        "Tracking": order.tracking,
        "Payment reference": order.payment,
    }
    yield from (f"  {name}: {fact}" for name, fact in facts.items() if fact)
