"""Finds orders, and the page where customers sign in."""

from dataclasses import dataclass, replace
from datetime import tzinfo

from handrail import BackEndError, Order
from handrail_remote.orders import tag_key
from handrail_shopify import operations
from handrail_shopify.admin import Admin, Json, ScopeError, quoted
from handrail_shopify.orders import read_order

RECENT = 10


@dataclass(frozen=True)
class ShopifyShop:
    admin: Admin
    time_zone: tzinfo
    final_sale_tag: str = ""

    async def find_order(self, number: str, email: str) -> Order | None:
        if not (bare := number.strip().lstrip("#")):
            return None
        names = f"(name:{quoted(bare)} OR name:{quoted('#' + bare)})"
        for found in await self._search(email, names):
            if found["name"].lstrip("#").casefold() == bare.casefold():
                return await self._order(found["id"])
        return None

    async def recent_orders(self, email: str) -> list[Order]:
        # One at a time: together they would ask for more points than a shop has.
        return [await self._order(found["id"]) for found in (await self._search(email))[:RECENT]]

    async def sign_in_page(self) -> str:
        shop = (await self.admin.ask(operations.SHOP))["shop"]
        return shop["customerAccountsV2"]["url"] or f"{shop['url'].rstrip('/')}/account/login"

    async def _search(self, email: str, *terms: str) -> list[Json]:
        """Shopify's search also matches parts of a value, so each result is compared again."""
        if not (email := email.strip()):
            return []
        query = " AND ".join([f"email:{quoted(email)}", *terms])
        found = (await self.admin.ask(operations.SEARCH, query=query))["orders"]["nodes"]
        return [each for each in found if (each["email"] or "").casefold() == email.casefold()]

    async def _order(self, order_id: str) -> Order:
        found = await about_order(self.admin, operations.ORDER, order_id)
        lines, page = found["lineItems"]["nodes"], found["lineItems"]["pageInfo"]
        if page["hasNextPage"]:
            lines += await self.admin.every(
                operations.MORE_LINES, "order", "lineItems", id=order_id, after=page["endCursor"]
            )
        return await self._with_products(read_order(found, lines, self.time_zone))

    async def _with_products(self, order: Order) -> Order:
        try:
            lines = await self.admin.every(
                operations.LINE_PRODUCTS, "order", "lineItems", id=order.id
            )
        except ScopeError:  # Any other failure must not let a final sale pass for returnable.
            return order
        products, items = {line["id"]: line["product"] for line in lines}, []
        for item in order.items:
            product = products.get(item.id) or {"id": "", "tags": []}
            final = tag_key(self.final_sale_tag) in map(tag_key, product["tags"])
            items.append(replace(item, product=product["id"], final_sale=final))
        return replace(order, items=items)


async def about_order(admin: Admin, query: str, order_id: str, **variables: object) -> Json:
    order: Json | None = (await admin.ask(query, id=order_id, **variables))["order"]
    if order is None:
        raise BackEndError("Shopify no longer shows the order. It is deleted, or over 60 days old.")
    return order
