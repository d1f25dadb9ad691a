"""One small class for each protocol, so that a store has only those that its shop answers."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import date, timedelta

from handrail import Address, Item, Order, Payout, PayoutKind, PayoutStatus, Product
from handrail_http.client import Client
from handrail_http.replies import Done, Found, Matches, OneProduct, Opened, Paid, Recent, Traced


@dataclass(frozen=True)
class Part:
    client: Client


class Finder(Part):
    async def find_order(self, number: str, email: str) -> Order | None:
        number, email = number.strip().lstrip("#"), email.strip().lower()
        found = await self.client.ask("find-order", Found, number=number, email=email)
        order = found.order.as_order() if found.order else None
        return order if order and order.matches(number, email) else None


class History(Part):
    async def recent_orders(self, email: str) -> Sequence[Order]:
        found = await self.client.ask("recent-orders", Recent, email=email.strip().lower())
        orders = (each.as_order() for each in found.orders)
        own = [order for order in orders if order.matches(order.number, email)]
        return sorted(own, key=lambda order: order.placed_on or date.min, reverse=True)[:10]


@dataclass(frozen=True)
class Till(Part):
    payout_kinds: Collection[PayoutKind]
    key_lasts: timedelta

    async def pay(self, order: Order, payout: Payout) -> PayoutStatus:
        paid = await self.client.change(
            "pay",
            Paid,
            **_naming(order),
            kind=payout.kind,
            item=payout.item,
            item_id=next((item.id for item in order.items if item.name == payout.item), ""),
            quantity=payout.quantity,
            amount=str(payout.amount),
            currency=payout.amount.currency,
            key=payout.key,
        )
        return paid.status

    async def find_payout(self, order: Order, key: str) -> PayoutStatus | None:
        return (await self.client.ask("find-payout", Traced, **_naming(order), key=key)).status


class Canceller(Part):
    async def cancel(self, order: Order, key: str) -> None:
        left = order.left_to_refund()
        refund = {"amount": str(left), "currency": left.currency}
        await self.client.change("cancel", Done, **_naming(order), **refund, key=key)


class AddressChanger(Part):
    async def change_address(self, order: Order, address: Address) -> None:
        await self.client.change("change-address", Done, **_naming(order), address=asdict(address))


class SpeedChanger(Part):
    async def change_speed(self, order: Order, speed: str) -> None:
        await self.client.change("change-speed", Done, **_naming(order), speed=speed)


class ResetSender(Part):
    async def send_reset(self, email: str, key: str) -> None:
        await self.client.change("send-reset", Done, email=email, key=key)


class ReturnsDesk(Part):
    async def open_return(
        self, order: Order, item: Item, quantity: int, reason: str, key: str
    ) -> str:
        goods = {"item": item.name, "item_id": item.id, "quantity": quantity}
        opened = await self.client.change(
            "open-return", Opened, **_naming(order), **goods, reason=reason, key=key
        )
        return opened.id

    async def close_return(self, order: Order, id: str) -> None:
        await self.client.change("close-return", Done, **_naming(order), id=id)


class Shelves(Part):
    async def search_products(self, words: Sequence[str]) -> Sequence[Product]:
        found = await self.client.ask("search-products", Matches, words=list(words))
        return [each.as_product() for each in found.products[:50]]

    async def find_product(self, id: str) -> Product | None:
        found = await self.client.ask("find-product", OneProduct, id=id)
        return found.product.as_product() if found.product else None


def _naming(order: Order) -> dict[str, str]:
    return {"order": order.number, "order_id": order.id}
