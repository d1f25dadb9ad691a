"""The tools that hold an exchange against the order and the catalogue. They change nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from handrail import (
    BackEndError,
    Call,
    Catalogue,
    Item,
    Money,
    Orders,
    Record,
    Result,
    Tool,
    Variant,
    units_held,
)
from handrail_catalogue.cards import listed
from handrail_catalogue.variants import variant_words
from handrail_exchanges.choosing import choose, wants_the_same

CHECK, PICK = "check-exchange", "check-variant"
ITEM = ["order_id", "email", "exchange_item"]
_GIVES = [
    *("variants", "standing", "replacement", "units_held", "variant_held", "variant_wanted"),
    *("variants_in_stock", "price_gap", "costs_more"),
]


@dataclass(frozen=True)
class Stock:
    orders: Orders
    catalogue: Catalogue | None

    def tools(self) -> list[Tool]:
        return [
            Tool(
                name,
                description,
                run=self._check,
                needs=[*ITEM, words],
                gives=_GIVES,
                identity="claimed",
                timeout=30,
            )
            for name, description, words in (
                (CHECK, "See whether an item can be exchanged, and for what.", "exchange_words"),
                (PICK, "Check the stock and price of a variant, for an exchange.", "variant"),
            )
        ]

    async def _check(self, call: Call) -> Result:
        order = await self.orders.find_order(call["order_id"], call["email"])
        items = order.items if order else ()
        item = next((each for each in items if each.name == call["exchange_item"]), None)
        if item is None:
            return Result(ok=False, note="The item is no longer on the order.")
        free = item.kept - units_held(call.returns, item)
        if not free:
            return Result(facts={"standing": "coming-back" if item.kept else "returned"})
        if item.final_sale or item.gift_card:
            return Result(facts={"standing": "gift-card" if item.gift_card else "final-sale"})
        text = next(words for slot, words in call.values.items() if slot not in ITEM)
        variants = await self._variants(item)
        held = item.variant or _in_name(item, variants)
        wanted = choose(text, variants, held) if variants else None
        in_stock = [each for each in variants if each.in_stock]
        same = wanted.name == held if wanted else wants_the_same(text)
        if wanted and wanted.in_stock:
            standing = "ready"
        elif variants and not in_stock:
            standing = "all-sold-out"
        elif len(variants) < 2:
            standing = "no-choice"
        else:
            standing = "sold-out" if wanted else "undecided"
        gap = _gap(item, wanted) if wanted and not same else None
        return Result(
            records={"variants": [Record(each.name) for each in in_stock if each.name]},
            facts={
                "standing": standing,
                "replacement": same,
                "units_held": free,
                "variant_held": held,
                "variant_wanted": wanted.name if wanted else "",
                "variants_in_stock": listed(in_stock),
                "price_gap": Money(abs(gap.amount), gap.currency) if gap and gap.amount else None,
                "costs_more": gap.amount > 0 if gap else None,
            },
        )

    async def _variants(self, item: Item) -> Sequence[Variant]:
        if not (self.catalogue and item.product):
            return ()
        try:
            product = await self.catalogue.find_product(item.product)
        except BackEndError:
            return ()  # Staff still get the task, and are told to check the stock.
        return product.variants if product else ()


def _in_name(item: Item, variants: Sequence[Variant]) -> str:
    """Many shops end an item's name with its variant's."""
    name = variant_words(item.name)
    names = (each.name for each in variants)
    found = [x for x in names if (own := variant_words(x)) and name[-len(own) :] == own]
    return max(found, key=len, default="")


def _gap(item: Item, wanted: Variant) -> Money | None:
    """For one unit. None if the order was paid in another currency."""
    if wanted.price.currency != item.price.currency:
        return None
    return Money(wanted.price.amount - item.worth(1), item.price.currency)
