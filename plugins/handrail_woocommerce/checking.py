"""What `handrail doctor` tries on a WooCommerce shop."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from handrail import BackEndError, Finding
from handrail_woocommerce.api import Api
from handrail_woocommerce.catalogue import WooProduct
from handrail_woocommerce.orders import NEVER_PLACED
from handrail_woocommerce.records import Gateway, Option, StatusCount, WooOrder
from handrail_woocommerce.shop import ACCOUNT_PAGE

KEY = (
    "The key must be Read/Write, for a shop manager or an administrator: see WooCommerce > "
    "Settings > Advanced > REST API."
)
HEADER = (
    "The host drops it, so the key is sent in each address, where the host's logs may keep it. "
    "Ask the host to pass the header on to PHP."
)


@dataclass
class Checker:
    api: Api
    statuses: Collection[str]

    async def check(self) -> list[Finding]:
        reading = await _finding("Read WooCommerce's orders", self._read)
        if reading.fix:
            return [reading]
        header = HEADER if self.api.drops_header else ""
        return [
            reading,
            Finding("Send the key in the Authorization header", header, optional=True),
            await _finding("Change orders and refund them", self._write),
            await _finding("Read products", self._products),
            await _finding("Refund through each payment method", self._gateways, optional=True),
            await _finding("Understand each order status", self._statuses, optional=True),
            await _finding("Find the My account page", self._account_page, optional=True),
        ]

    async def _read(self) -> str:
        await self.api.get(list[WooOrder], "orders", per_page=1)
        return ""

    async def _products(self) -> str:
        await self.api.get(list[WooProduct], "products", per_page=1)
        return ""

    async def _write(self) -> str:
        """An empty batch needs the permission, and changes nothing."""
        await self.api.change(object, "POST", "orders/batch", {})
        return ""

    async def _gateways(self) -> str:
        fields = "title,enabled,method_supports"
        gateways = await self.api.get(list[Gateway], "payment_gateways", _fields=fields)
        manual = ", ".join(each.title for each in gateways if each.enabled and not each.can_refund)
        return manual and f"WooCommerce cannot refund by {manual}. Those refunds will go to staff."

    async def _statuses(self) -> str:
        counts = await self.api.get(list[StatusCount], "reports/orders/totals")
        known = {*self.statuses, *NEVER_PLACED}
        unknown = ", ".join(each.slug for each in counts if each.total and each.slug not in known)
        return unknown and f"Add {unknown} to `statuses`. Until then those orders go to staff."

    async def _account_page(self) -> str:
        page = await self.api.get(Option, ACCOUNT_PAGE, _fields="value")
        return "" if page.value.isdecimal() else "Choose it in WooCommerce > Settings > Advanced."


async def _finding(
    what: str, attempt: Callable[[], Awaitable[str]], *, optional: bool = False
) -> Finding:
    try:
        return Finding(what, await attempt(), optional=optional)
    except BackEndError as error:
        refused = str(error).startswith(("WooCommerce answered 401", "WooCommerce answered 403"))
        return Finding(what, f"{error} {KEY}" if refused else str(error))
