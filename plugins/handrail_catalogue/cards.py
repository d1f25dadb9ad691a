"""A product's card, with what is in stock."""

from collections.abc import Callable, Sequence
from textwrap import shorten

from handrail import Card, Product, Variant
from handrail_catalogue.variants import having, is_size

LONGEST_TEXT, MOST_LISTED = 400, 16


def about(product: Product) -> str:
    return shorten(product.about, LONGEST_TEXT, placeholder="…")


def listed(variants: Sequence[Variant]) -> str:
    """Such as "Blue: S, M; Red: M"."""
    groups: dict[str, list[str]] = {}
    for variant in variants[:MOST_LISTED]:
        group, _, last = variant.name.rpartition(" / ")
        groups.setdefault(group, []).append(last)
    text = "; ".join(f"{group}: {', '.join(x)}".removeprefix(": ") for group, x in groups.items())
    return text + "…" * (len(variants) > MOST_LISTED)


def product_card(
    fill: Callable[..., Card], product: Product, asked_for: Sequence[str], locale: str
) -> Card:
    wanted = having(product.variants, asked_for)
    prices = sorted({each.price for each in wanted or product.variants}, key=lambda x: x.amount)
    price = " to ".join(dict.fromkeys(each.format(locale) for each in (prices[0], prices[-1])))
    in_stock = [each for each in product.variants if each.in_stock]
    if product.variants[0].name and in_stock:
        sold_out = [each for each in product.variants if not each.in_stock]
        rows = [("In stock", listed(in_stock)), ("Sold out", listed(sold_out))]
        if asked_for:
            label = " / ".join(x.upper() if is_size(x) else x.title() for x in asked_for)
            rows.insert(0, (f"In {label}", _stock(wanted) if wanted else "Not offered"))
    else:
        rows = [("Availability", _stock(product.variants))]
    card = fill(product.name, price, about=about(product), image=product.image, link=product.link)
    return card.model_copy(update={"rows": (*card.rows, *(row for row in rows if row[1]))})


def _stock(variants: Sequence[Variant]) -> str:
    return "In stock" if any(each.in_stock for each in variants) else "Sold out"
