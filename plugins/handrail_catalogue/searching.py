"""`search-products`, which answers a wish with cards."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from handrail import Call, Card, Catalogue, Product, Result, Tool
from handrail_catalogue.budgets import Budget
from handrail_catalogue.cards import about, product_card
from handrail_catalogue.matching import Match, best_matches
from handrail_catalogue.variants import having
from handrail_catalogue.vocabulary import KNOWN, mend, names_for, stem, words
from handrail_catalogue.wishes import Wish, read_wish

SEARCH = "search-products"
MOST_SHOWN = 3
BETWEEN_NAMES = "; "
_DECLINES = re.compile(r"(\W*\b(no|nope|nothing|else|ok|okay|thanks|thank you|anyway))+\W*", re.I)
_POINTS_BACK = re.compile(r"\b(it|its|they|them|these|those|this|that|ones?)\b", re.I)


@dataclass(frozen=True)
class Searching:
    catalogue: Catalogue
    fill: Callable[..., Card]
    locale: str

    def tool(self) -> Tool:
        return Tool(
            SEARCH,
            "Find products by a customer's words and budget, with their price and stock.",
            run=self._search,
            needs=["wish"],
            gives=["shown", "unanswered"],
            timeout=30,
        )

    async def _search(self, call: Call) -> Result:
        *earlier, latest = call["wish"].split("\n")
        if earlier and _DECLINES.fullmatch(latest):
            return Result(facts={"unanswered": False})
        wish = read_wish(latest)
        before = [each for each in map(read_wish, earlier) if each.words]
        if not wish.words and before and (wish.budget or wish.variant):
            wish = replace(before[-1], budget=wish.budget, variant=wish.variant)
        matches = await self._find(wish) if wish.words else []
        if not matches and "shown" in call.values and _follows_up(wish, latest):
            matches = await self._find_again(wish, call["shown"].split(BETWEEN_NAMES))
        if not (matches or wish.words) and wish.budget:
            anything = await self.catalogue.search_products([])
            matches = [Match(each, (False, 0, 0), ()) for each in anything if each.variants]
        if matches:
            return self._show(wish, matches)
        if wish.is_question and wish.words and not _POINTS_BACK.search(latest):
            return Result(facts={"unanswered": True})
        say = "product.none" if wish.words and not wish.is_question else None
        return Result(ok=False, say=say, mend=["wish"], note="No product was found.")

    async def _fetch(self, wanted: Sequence[str]) -> Sequence[Product]:
        # A stem such as "batteri" is no part of "battery".
        names = (stem(name).removesuffix("i") for word in wanted for name in names_for(word))
        return await self.catalogue.search_products(list(dict.fromkeys(filter(None, names))))

    async def _find(self, wish: Wish) -> list[Match]:
        products = await self._fetch(wish.words)
        matches = best_matches(wish, products)
        if matches and not matches[0].unmet:
            return matches
        products = [*products, *await self.catalogue.search_products([])]
        known = KNOWN.union(*(words(f"{each.name} {each.about}") for each in products))
        mended = wish.respelt(lambda word: mend(word, known))
        if mended == wish:
            return matches
        return best_matches(mended, await self._fetch(mended.words))

    async def _find_again(self, wish: Wish, names: Sequence[str]) -> list[Match]:
        products = await self._fetch([word for name in names for word in words(name)[-1:]])
        matches = []
        for product in (each for each in products if each.name in names):
            named = replace(wish, phrases=wish.phrases + read_wish(product.name).phrases)
            matches += best_matches(replace(named, is_question=True), [product])
        return matches

    def _show(self, wish: Wish, matches: Sequence[Match]) -> Result:
        budget = wish.budget or Budget()

        def prices(match: Match, *, in_stock: bool = False) -> list[Decimal]:
            variants = having(match.product.variants, wish.variant) or match.product.variants
            amounts = (each.price.amount for each in variants if each.in_stock or not in_stock)
            return list(filter(budget.allows, amounts))

        def rank(match: Match) -> tuple[bool, Decimal]:
            return not prices(match, in_stock=True), abs(min(prices(match)) - (budget.aim or 0))

        if not (affordable := sorted(filter(prices, matches), key=rank)):
            note = "No such product is within the budget."
            return Result(ok=False, say="product.over-budget", mend=["wish"], note=note)
        as_asked = [each for each in affordable if having(each.product.variants, wish.variant)]
        shown = (as_asked or affordable)[:MOST_SHOWN]
        unmet = any(each.unmet for each in shown)
        # An answer that was cut from the card has not been given.
        cut = any(about(each.product).endswith("…") for each in shown)
        gone = not all(prices(each, in_stock=True) for each in shown)
        unanswered = (wish.is_question and (unmet or (cut and len(wish.words) > 1))) or (
            wish.asks_restock and gone
        )
        line = "product.closest" if unmet or not as_asked else "product.found"
        return Result(
            cards=[product_card(self.fill, x.product, wish.variant, self.locale) for x in shown],
            say=None if unanswered else line,
            values={"shown": BETWEEN_NAMES.join(each.product.name for each in shown)},
            facts={"unanswered": unanswered},
        )


def _follows_up(wish: Wish, text: str) -> bool:
    """As "is it waterproof?" and "what about in blue?" do."""
    points_back = bool(_POINTS_BACK.search(text))
    if wish.words:
        return wish.is_question and points_back
    return points_back or bool(wish.variant or wish.budget)
