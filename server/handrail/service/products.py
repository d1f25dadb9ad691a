"""What a shop sells, as its back end reports it now."""

from collections.abc import Sequence
from dataclasses import dataclass

from handrail.service.money import Money


@dataclass(frozen=True, kw_only=True)
class Variant:
    name: str
    """Such as "Blue / M". Empty if the product has no other."""
    price: Money
    in_stock: bool


@dataclass(frozen=True, kw_only=True)
class Product:
    id: str
    name: str
    variants: Sequence[Variant]
    about: str = ""
    """Plain text."""
    image: str = ""
    link: str = ""
