"""The online store's products, with today's prices and stock."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from handrail import Money, Product, Variant
from handrail_shopify import operations
from handrail_shopify.admin import Admin, Json, quoted

MOST_WORDS = 12
_ON_SALE = "status:active AND published_status:published"


@dataclass(frozen=True)
class ShopifyCatalogue:
    admin: Admin

    async def search_products(self, words: Sequence[str]) -> list[Product]:
        terms = " OR ".join(map(_term, words[:MOST_WORDS]))
        query = f"{_ON_SALE} AND ({terms})" if terms else _ON_SALE
        found = await self.admin.ask(operations.PRODUCTS, query=query)
        # Shopify ignores a filter that it does not understand, so each is looked at again.
        on_sale = filter(_is_on_sale, found["products"]["nodes"])
        return [await self._product(each, found["shop"]["currencyCode"]) for each in on_sale]

    async def find_product(self, id: str) -> Product | None:
        if not re.fullmatch("gid://shopify/Product/[0-9]+", id):
            return None
        found = await self.admin.ask(operations.PRODUCT, id=id)
        if not (found["product"] and _is_on_sale(found["product"])):
            return None
        return await self._product(found["product"], found["shop"]["currencyCode"])

    async def _product(self, found: Json, currency: str) -> Product:
        variants = found["variants"]["nodes"]
        if len(variants) < (found["variantsCount"] or {}).get("count", 0):
            variants = await self.admin.every(
                operations.VARIANTS, "product", "variants", id=found["id"]
            )
        image = ((found["featuredMedia"] or {}).get("preview") or {}).get("image")
        return Product(
            id=found["id"],
            name=found["title"],
            variants=[
                Variant(
                    name="" if found["hasOnlyDefaultVariant"] else each["title"],
                    price=Money(Decimal(each["price"]), currency),
                    in_stock=each["availableForSale"],
                )
                for each in variants
            ],
            about=found["description"],
            image=image["url"] if image else "",
            link=found["onlineStoreUrl"] or "",
        )


def _term(word: str) -> str:
    """A plain word is a prefix, so that "boot" finds boots. Anything else is a quoted phrase."""
    is_plain = word.isalnum() and word.lower() not in ("and", "or", "not")
    return f"{word}*" if is_plain else quoted(word)


def _is_on_sale(product: Json) -> bool:
    return product["status"] in ("ACTIVE", "UNLISTED") and bool(product["publishedAt"])
