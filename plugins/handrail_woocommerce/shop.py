"""The shop protocols, on WooCommerce."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta, tzinfo
from decimal import Decimal

from handrail import Address, BackEndError, Order, Payout, PayoutKind, PayoutStatus
from handrail_remote.orders import refuse_above_read_back
from handrail_woocommerce.api import Api
from handrail_woocommerce.exclusions import Exclusions
from handrail_woocommerce.orders import NEVER_PLACED, State, to_contact, to_order
from handrail_woocommerce.records import Option, WooOrder
from handrail_woocommerce.refunds import is_paid, refund_line, refund_once, refunds_of

ACCOUNT_PAGE = "settings/advanced/woocommerce_myaccount_page_id"


@dataclass
class WooCommerceShop:
    api: Api
    states: Mapping[str, State]
    zone: tzinfo
    exclusions: Exclusions
    payout_kinds: tuple[PayoutKind, ...] = ("refund", "partial")
    # A gateway's error deletes the refund's record, so finding none does not make a repeat safe.
    key_lasts = timedelta(0)

    async def find_order(self, number: str, email: str) -> Order | None:
        number = number.strip().lstrip("#").casefold()

        def is_it(woo: WooOrder) -> bool:
            return woo.number.lstrip("#").casefold() == number and _placed_by(woo, email)

        # The number is the id unless a plugin numbers the orders.
        if re.fullmatch("[0-9]{1,18}", number):
            woo = await self.api.find(WooOrder, f"orders/{number}")
            if woo and is_it(woo):
                return await self._report(woo)
        woo = next(filter(is_it, await self._orders_of(email)), None)
        return await self._report(woo) if woo else None

    async def recent_orders(self, email: str) -> list[Order]:
        understood = [woo for woo in await self._orders_of(email) if woo.status in self.states]
        return await asyncio.gather(*map(self._report, understood[:10]))

    async def pay(self, order: Order, payout: Payout) -> PayoutStatus:
        woo, amount = await self._fresh(order), payout.amount.amount
        ids = [item.id for item in order.items if item.name == payout.item]
        lines = []
        for line in (line for line in woo.line_items if str(line.id) in ids):
            units = payout.quantity * (line.quantity if line.quantity % 1 else Decimal(1))
            lines.append(refund_line(line, units, amount, woo.currency))
        await refund_once(self.api, woo, amount, lines, payout.key)
        return "paid"

    async def find_payout(self, order: Order, key: str) -> PayoutStatus | None:
        refunds = await refunds_of(self.api, await self._fresh(order))
        return "paid" if is_paid(refunds, key) else None

    async def cancel(self, order: Order, key: str) -> None:
        woo = await self._fresh(order)
        if woo.status == "cancelled" and not woo.refundable:
            return
        # A refund of everything sets this status, and may be the first half of this cancellation.
        if woo.status != "refunded" or woo.date_completed_gmt:
            self._require_unshipped(woo)
        if woo.transaction_id and not woo.date_paid_gmt:
            raise BackEndError("Its payment has begun and is not confirmed. Nothing was changed.")
        refuse_above_read_back("WooCommerce", order, woo.refundable)
        bought = [*woo.line_items, *woo.shipping_lines, *woo.fee_lines]
        lines = [refund_line(each, each.quantity, each.with_tax, woo.currency) for each in bought]
        await refund_once(self.api, woo, woo.refundable, [] if woo.refunds else lines, key)
        try:
            await self.api.change(WooOrder, "PUT", f"orders/{woo.id}", {"status": "cancelled"})
        except BackEndError as error:
            if not woo.refundable:
                raise
            said = f"{woo.refundable} was refunded, but the order may not be cancelled. {error}"
            raise BackEndError(said, unsure=True) from None

    async def change_address(self, order: Order, address: Address) -> None:
        self._require_unshipped(woo := await self._fresh(order))
        if address.country != woo.shipping.country or (
            woo.total_tax and address.region != woo.shipping.state
        ):
            raise BackEndError(
                "WooCommerce would work out the tax again for that country or region, and the "
                "total would no longer be what was paid. Nothing was changed."
            )
        body = {"shipping": to_contact(address)}
        await self.api.change(WooOrder, "PUT", f"orders/{woo.id}", body)

    async def sign_in_page(self) -> str:
        page = (await self.api.get(Option, ACCOUNT_PAGE, _fields="value")).value
        path = f"?page_id={page}" if page.isdecimal() else "wp-login.php"
        return f"{self.api.url}/{path}"

    async def _orders_of(self, email: str) -> list[WooOrder]:
        """The latest first. The search also matches parts of names, addresses and products."""
        if not re.fullmatch(r"[^@\s]+@[^@\s]+", email.strip()):
            return []
        found = await self.api.get_all(list[WooOrder], "orders", search=email.strip())
        return [woo for woo in found if _placed_by(woo, email)]

    async def _fresh(self, order: Order) -> WooOrder:
        return await self.api.get(WooOrder, f"orders/{order.id}")

    async def _report(self, woo: WooOrder) -> Order:
        order = to_order(woo, await refunds_of(self.api, woo), self._state(woo), self.zone)
        return await self.exclusions.mark(order)

    def _state(self, woo: WooOrder) -> State:
        if woo.status not in self.states:
            raise BackEndError(
                f'Order {woo.number} has the custom status "{woo.status}". Say what that means in '
                "`statuses`, under [plugins.woocommerce]."
            )
        return self.states[woo.status]

    def _require_unshipped(self, woo: WooOrder) -> None:
        """WooCommerce itself would change an order in any state."""
        if self._state(woo) != "unshipped":
            raise BackEndError(f"The order is now {woo.status}. Nothing was changed.")


def _placed_by(woo: WooOrder, email: str) -> bool:
    own = woo.billing.email.casefold()
    placed = woo.line_items and woo.status not in NEVER_PLACED
    return bool(placed and own and own == email.strip().casefold())
