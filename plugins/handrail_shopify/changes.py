"""Cancels an order, or changes its address, while nobody has begun to send it."""

import asyncio
from dataclasses import dataclass
from decimal import Decimal

from handrail import Address, BackEndError, Order
from handrail_remote.orders import refuse_above_read_back
from handrail_shopify import operations, refunds
from handrail_shopify.admin import Admin, Json, messages
from handrail_shopify.payments import refundable_payments, refuse_if_manual
from handrail_shopify.shop import about_order

PAUSES = (0.1, 0.4, 1, 1.5, 2, 3, 3, 4)
_BEGUN = ("IN_PROGRESS", "PENDING_FULFILLMENT", "PARTIALLY_FULFILLED", "FULFILLED")


@dataclass(frozen=True)
class ShopifyChanges:
    admin: Admin

    async def cancel(self, order: Order, key: str) -> None:
        progress = await about_order(self.admin, operations.PROGRESS, order.id)
        if not progress["cancelledAt"]:
            _refuse_if_begun(progress)
            payments = await refundable_payments(self.admin, order)
            for payment in payments:
                refuse_if_manual(payment)
            whole = sum((refunds.amount(each["amountSet"]) for each in payments), Decimal(0))
            refuse_above_read_back("Shopify", order, whole)
            asked = await self.admin.ask(operations.CANCEL, id=order.id, note=f"Handrail {key}")
            if errors := asked["orderCancel"]["orderCancelUserErrors"]:
                raise BackEndError(f"Shopify would not cancel the order. {messages(errors)}")
            await self._await_job(asked["orderCancel"]["jobResult"]["id"])
        after = await self._after_change(operations.REFUNDS, id=order.id)
        if held := refunds.still_held(after):
            raise BackEndError(
                f"The order is cancelled, but {held} {order.total.currency} was not refunded.",
                unsure=True,
            )

    async def change_address(self, order: Order, address: Address) -> None:
        progress = await about_order(self.admin, operations.PROGRESS, order.id)
        _refuse_if_begun(progress)
        whole = _whole(address, progress["shippingAddress"] or {})
        asked = await self.admin.ask(operations.CHANGE_ADDRESS, id=order.id, address=whole)
        if errors := asked["orderUpdate"]["userErrors"]:
            raise BackEndError(f"Shopify would not take the address. {messages(errors)}")

    async def _await_job(self, job_id: str) -> None:
        for pause in PAUSES:
            await asyncio.sleep(pause)
            job = await self._after_change(operations.CANCELLING, job=job_id)
            if job.get("status") == "SUCCEEDED":
                return
            if job.get("status") == "FAILED":
                # It may have refunded or restocked before it failed.
                said = f"Shopify's cancellation failed. {messages(job['errors'])}"
                raise BackEndError(said.strip(), unsure=True)
        raise BackEndError("Shopify accepted the cancellation, and has not finished.", unsure=True)

    async def _after_change(self, query: str, **variables: object) -> Json:
        """Once the change is accepted, a failure to read no longer means that nothing happened."""
        try:
            (found,) = (await self.admin.ask(query, **variables)).values()
        except BackEndError as error:
            said = f"Shopify accepted the cancellation, and then: {error}"
            raise BackEndError(said, unsure=True) from error
        return found or {}


def _refuse_if_begun(progress: Json) -> None:
    if progress["displayFulfillmentStatus"] in _BEGUN:
        raise BackEndError("The order is already being packed or sent, so it was not changed.")


def _whole(address: Address, old: Json) -> Json:
    """Shopify replaces the address, so the carrier's phone number is sent again with it."""
    first, _, last = address.name.rpartition(" ")
    if address.name == old.get("name"):
        first, last = old["firstName"], old["lastName"]
    return {
        "firstName": first,
        "lastName": last,
        "address1": address.line1,
        "address2": address.line2,
        "city": address.city,
        "provinceCode": address.region or None,
        "zip": address.postcode,
        "countryCode": address.country,
        "phone": old.get("phone"),
    }
