"""Returns. Shopify takes no idempotency key for one, so the key ends the note on its reason."""

from dataclasses import dataclass

from handrail import BackEndError, Item, Order
from handrail_shopify import operations
from handrail_shopify.admin import Admin, Json, ScopeError, messages

LONGEST_NOTE = 255


@dataclass(frozen=True)
class ShopifyReturns:
    admin: Admin

    async def open_return(
        self, order: Order, item: Item, quantity: int, reason: str, key: str
    ) -> str:
        try:
            return await self._open(order, item, quantity, reason, f" (Handrail {key})")
        except ScopeError:  # The scope is optional, and `doctor` names it.
            return ""

    async def close_return(self, order: Order, id: str) -> None:
        returns = await self._returns(order) if id else []
        if any(each["id"] == id and each["status"] == "OPEN" for each in returns):
            closed = (await self.admin.ask(operations.CLOSE_RETURN, id=id))["returnClose"]
            if errors := closed["userErrors"]:
                raise BackEndError(f"Shopify would not close the return. {messages(errors)}")

    async def _open(self, order: Order, item: Item, quantity: int, reason: str, mark: str) -> str:
        for earlier in await self._returns(order):
            lines = earlier["returnLineItems"]["nodes"]
            if any(line["returnReasonNote"].endswith(mark) for line in lines):
                return str(earlier["id"])
        note = {"returnReasonNote": (reason or "Return")[: LONGEST_NOTE - len(mark)] + mark}
        lines = [units | note for units in await self._units(order, item, quantity)]
        asked = {"orderId": order.id, "returnLineItems": lines}
        made = (await self.admin.ask(operations.OPEN_RETURN, input=asked))["returnCreate"]
        if not made["return"]:
            raise BackEndError(f"Shopify would not open the return. {messages(made['userErrors'])}")
        return str(made["return"]["id"])

    async def _returns(self, order: Order) -> list[Json]:
        return await self.admin.every(operations.RETURNS, "order", "returns", id=order.id)

    async def _units(self, order: Order, item: Item, quantity: int) -> list[Json]:
        """A return names the fulfilments that its units left in, which may be several."""
        sent = await self.admin.every(operations.RETURNABLE, "returnableFulfillments", id=order.id)
        units, wanted = [], quantity
        for line in (n for each in sent for n in each["returnableFulfillmentLineItems"]["nodes"]):
            packed, share = line["fulfillmentLineItem"], min(wanted, line["quantity"])
            if share and packed["lineItem"]["id"] == item.id:
                units.append({"fulfillmentLineItemId": packed["id"], "quantity": share})
                wanted -= share
        if wanted:
            raise BackEndError(
                f"Shopify can take back only {quantity - wanted} of {item.name}. The rest is "
                "unsent, refunded or in another return."
            )
        return units
