"""Products and their variations, with today's prices and stock."""

import asyncio
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from markupsafe import Markup
from pydantic import BaseModel

from handrail import Money, Product, Variant
from handrail_woocommerce.api import Api
from handrail_woocommerce.records import Amount, Text

# Each word is a request, and so is each product that has variations.
MOST_WORDS, MOST_FOUND, AT_ONCE = 6, 20, 6


class Attribute(BaseModel):
    option: Text = ""


class Offer(BaseModel):
    """A variation, or a product that has none."""

    price: Amount
    purchasable: bool
    stock_status: str
    attributes: list[Attribute] = []


class Image(BaseModel):
    src: Text


class WooProduct(Offer):
    id: int
    name: Text
    status: str
    catalog_visibility: str
    permalink: Text
    short_description: Text
    description: Text
    images: list[Image]
    variations: list[int]


class Currency(BaseModel):
    code: str


_FIELDS = ",".join(WooProduct.model_fields)


@dataclass(frozen=True)
class WooCommerceCatalogue:
    api: Api

    async def search_products(self, words: Sequence[str]) -> list[Product]:
        # WordPress reads quotes and a leading minus as syntax, and wants all of a search's words.
        plain = dict.fromkeys(" ".join(re.findall(r"\w+", word)) for word in words)
        searches = [{"search": word} for word in plain if word][:MOST_WORDS] if words else [{}]
        pages = await asyncio.gather(*map(self._listed, searches))
        found = [each for rank in zip_longest(*pages) for each in rank if each]
        by_id, hits = {each.id: each for each in found}, Counter(each.id for each in found)
        return await self._products([by_id[id] for id, _ in hits.most_common(MOST_FOUND)])

    async def find_product(self, id: str) -> Product | None:
        if not re.fullmatch("[0-9]{1,18}", id):
            return None
        woo = await self.api.find(WooProduct, f"products/{id}", _fields=_FIELDS)
        on_sale = [woo] if woo and woo.status == "publish" else []
        return next(iter(await self._products(on_sale)), None)

    async def _listed(self, search: dict[str, str]) -> list[WooProduct]:
        query = {"status": "publish", "per_page": 50, "_fields": _FIELDS, **search}
        found = await self.api.get(list[WooProduct], "products", **query)
        return [each for each in found if each.purchasable and each.catalog_visibility != "hidden"]

    async def _products(self, found: list[WooProduct]) -> list[Product]:
        if not found:
            return []
        currency = (await self.api.get(Currency, "data/currencies/current")).code
        turns = asyncio.Semaphore(AT_ONCE)

        async def offers(woo: WooProduct) -> list[Offer]:
            if not woo.variations:
                return [woo]
            path, fields = f"products/{woo.id}/variations", ",".join(Offer.model_fields)
            async with turns:
                return await self.api.get_all(list[Offer], path, status="publish", _fields=fields)

        offered = zip(found, await asyncio.gather(*map(offers, found)), strict=True)
        products = (_product(woo, its_offers, currency) for woo, its_offers in offered)
        return [each for each in products if each.variants]


def _product(woo: WooProduct, offers: list[Offer], currency: str) -> Product:
    variants = [
        Variant(
            name=" / ".join(_plain(each.option) for each in offer.attributes if each.option),
            price=Money(offer.price, currency),
            in_stock=offer.stock_status == "instock",
        )
        for offer in offers
        if offer.purchasable
    ]
    return Product(
        id=str(woo.id),
        name=_plain(woo.name),
        variants=variants,
        about=_plain(woo.short_description) or _plain(woo.description),
        image=woo.images[0].src if woo.images else "",
        link=woo.permalink,
    )


def _plain(html: str) -> str:
    return Markup(html).striptags()
