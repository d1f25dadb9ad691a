"""Marks the items that are final sale or gift cards, by how their products are filed."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from markupsafe import Markup
from pydantic import BaseModel

from handrail import Order
from handrail_remote.orders import tag_key
from handrail_woocommerce.api import Api

# The product types of YITH's and Pimwick's plugins. WooCommerce has no gift cards of its own.
GIFT_CARD_TYPES = ("gift-card", "pw-gift-card")


class Term(BaseModel):
    name: str
    slug: str


class Filing(BaseModel):
    id: int
    type: str
    tags: list[Term] = []
    categories: list[Term] = []

    def is_under(self, names: Collection[str]) -> bool:
        terms = [*self.tags, *self.categories]
        own = {tag_key(Markup(text).striptags()) for t in terms for text in (t.name, t.slug)}
        return not own.isdisjoint(map(tag_key, names))


@dataclass(frozen=True)
class Exclusions:
    api: Api
    final_sale: Collection[str]
    gift_cards: Collection[str]

    async def mark(self, order: Order) -> Order:
        if not (ids := ",".join({item.product for item in order.items} - {""})):
            return order
        fields = ",".join(Filing.model_fields)
        found = await self.api.get_all(list[Filing], "products", include=ids, _fields=fields)
        final = {str(each.id) for each in found if each.is_under(self.final_sale)}
        cards = {
            str(each.id)
            for each in found
            if each.type in GIFT_CARD_TYPES or each.is_under(self.gift_cards)
        }
        items = [
            replace(item, final_sale=item.product in final, gift_card=item.product in cards)
            for item in order.items
        ]
        return replace(order, items=items)
