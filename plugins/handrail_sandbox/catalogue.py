"""The sample's products. Each one's id is its name in lower case."""

from collections.abc import Sequence

from handrail import Money, Product, Variant
from handrail_sandbox.sample import SampleProduct

MOST_FOUND = 50


class SandboxCatalogue:
    def __init__(self, products: Sequence[SampleProduct], currency: str) -> None:
        self._products = {each.name.lower(): _product(each, currency) for each in products}

    async def search_products(self, words: Sequence[str]) -> list[Product]:
        def holds_a_word(product: Product) -> bool:
            return any(word.lower() in f"{product.name} {product.about}".lower() for word in words)

        return [each for each in self._products.values() if not words or holds_a_word(each)][
            :MOST_FOUND
        ]

    async def find_product(self, id: str) -> Product | None:
        return self._products.get(id)


def _product(sample: SampleProduct, currency: str) -> Product:
    price, gone = Money(sample.price, currency), sample.sold_out
    variants = [
        Variant(
            name=name, price=price, in_stock=not (gone if isinstance(gone, bool) else name in gone)
        )
        for name in sample.variants or [""]
    ]
    return Product(id=sample.name.lower(), name=sample.name, variants=variants, about=sample.about)
