"""One small class for each protocol, so that a store has only those that its shop answers."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import date, timedelta

from handrail import Address, BackEndError, Finding, Order, Payout, PayoutKind, PayoutStatus
from handrail_http.client import Client
from handrail_http.replies import Done, Found, Offered, Paid, Recent, Traced

NOBODY = "nobody@example.com"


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


@dataclass(frozen=True)
class Checker(Part):
    endpoints: Collection[str]

    async def check(self) -> Sequence[Finding]:
        answers = "The shop answers a signed request"
        try:
            offered = (await self.client.ask("check", Offered)).endpoints
            guarded = await self.client.refuses_strangers()
        except BackEndError as error:
            fix = f"Check url, both clocks, and that the shop has the same {self.client.variable}."
            return [Finding(answers, f"{error} {fix}")]
        unguarded = "Anyone could ask it for a refund. Verify every request, and answer 401."
        findings = [
            Finding(answers),
            Finding("The shop refuses a wrong signature", "" if guarded else unguarded),
        ]
        paying = ["find-payout"] if "pay" in self.endpoints else []
        for endpoint in ["find-order", *self.endpoints, *paying]:
            fix = await self._try(endpoint) if endpoint in offered else _unlisted(endpoint)
            findings.append(Finding(f"The shop has the endpoint {endpoint}", fix))
        return findings

    async def _try(self, endpoint: str) -> str:
        """The rest need a real order, or would change one."""
        try:
            if endpoint == "find-order":
                await Finder(self.client).find_order("0", NOBODY)
            elif endpoint == "recent-orders":
                await History(self.client).recent_orders(NOBODY)
        except BackEndError as error:
            return f"{error} It should answer 200 even when it finds nothing."
        return ""


def _unlisted(endpoint: str) -> str:
    return f"Its reply to check does not list {endpoint}. Add it there, or change `endpoints`."


def _naming(order: Order) -> dict[str, str]:
    return {"order": order.number, "order_id": order.id}
