"""Decides which products a wish is about."""

from collections.abc import Iterable
from dataclasses import dataclass

from handrail import Product
from handrail_catalogue.vocabulary import names_for, stem, words
from handrail_catalogue.wishes import Wish


@dataclass(frozen=True)
class Match:
    product: Product
    fit: tuple[bool, int, int]
    """Whether it is the very kind of thing, the words that it holds, and those in its name."""
    unmet: tuple[str, ...]
    """The words that neither its name nor its description holds."""


def best_matches(wish: Wish, products: Iterable[Product]) -> list[Match]:
    matches = [match for each in products if each.variants and (match := _match(wish, each))]
    best = max((match.fit for match in matches), default=None)
    return [match for match in matches if match.fit == best]


def _among(wanted: Iterable[str], text: str) -> set[str]:
    stems = set(map(stem, words(text)))
    return {word for word in wanted if stems & set(map(stem, names_for(word)))}


def _match(wish: Wish, product: Product) -> Match | None:
    named = _among(wish.words, product.name)
    variants = " ".join(each.name for each in product.variants)
    held = named | _among(wish.words, f"{product.about} {variants}")
    unmet = tuple(word for word in wish.words if word not in held)
    things = [each for each in wish.phrases if not each.is_purpose] or wish.phrases
    # A tent is no answer to "tent pegs", though it is to "is the tent fireproof?".
    heads = [
        word
        for phrase in things
        for at, word in enumerate(phrase.words)
        if word in named and (wish.is_question or held.issuperset(phrase.words[at:]))
    ]
    if not (heads or (wish.is_vague and not unmet)):
        return None
    very_kind = bool(_among(heads, " ".join(words(product.name)[-1:])))
    return Match(product, (very_kind, len(held), len(named)), unmet)
