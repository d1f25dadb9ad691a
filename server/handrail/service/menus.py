"""Menus: what can be ordered, at what price, and the records that an order is made of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from handrail.service.cards import Card
from handrail.service.money import Money

Amount = Literal["", "extra", "light"]


@dataclass(frozen=True)
class Modifier:
    name: str
    _: KW_ONLY
    price: Decimal = Decimal(0)
    """Added to the item's price."""
    extra: Decimal | None = None
    """The price when extra is asked for, if it is not twice `price`."""
    synonyms: Sequence[str] = ()


@dataclass(frozen=True)
class ModifierKind:
    """Such as the sizes, the toppings or the milks."""

    name: str
    modifiers: Sequence[Modifier]
    _: KW_ONLY
    required: bool = False
    several: bool = False
    """Whether an item may have more than one, each of them extra or light."""


@dataclass(frozen=True)
class MenuItem:
    name: str
    price: Decimal
    _: KW_ONLY
    takes: Sequence[str] = ()
    """The kinds of modifier that it can have."""
    synonyms: Sequence[str] = ()
    section: str = "Menu"
    description: str = ""
    usual: bool = False
    """Meant when only modifiers are named. Its name also stands for the rest of its section."""


class Chosen(BaseModel):
    """A modifier as it was asked for."""

    model_config = ConfigDict(frozen=True)

    kind: str
    name: str
    amount: Amount = ""
    without: bool = False

    def __str__(self) -> str:
        return " ".join(filter(None, ["no" if self.without else "", self.amount, self.name]))


class MenuRecord(BaseModel):
    """So many of one item, all made the same way."""

    model_config = ConfigDict(frozen=True)

    item: str
    quantity: int = 1
    modifiers: tuple[Chosen, ...] = ()


Records = Iterable[MenuRecord | Mapping[str, Any]]
"""Tools get them as plain mappings."""


@dataclass(frozen=True, eq=False)
class Menu:
    items: Sequence[MenuItem]
    kinds: Sequence[ModifierKind] = ()
    _: KW_ONLY
    currency: str
    most_of_one: int = 20
    most_records: int = 20

    def offers(self, records: Records) -> bool:
        """Whether every record is complete, within the limits, and on the menu as it is now."""
        parsed = _parsed(records)
        return len(parsed) <= self.most_records and all(
            is_listed(self, r) and not kinds_lacking(self, r) and 0 < r.quantity <= self.most_of_one
            for r in parsed
        )

    def total(self, records: Records) -> Money:
        amount = Decimal(0)
        for record in _parsed(records):
            added = sum(
                _price(_modifiers(self, each.kind)[each.name], each.amount)
                for each in record.modifiers
                if not each.without
            )
            amount += record.quantity * (item_named(self, record.item).price + added)
        return Money(amount, self.currency)

    def rows(self, records: Records, locale: str) -> list[tuple[str, str]]:
        return [(in_words(self, r), self.total([r]).format(locale)) for r in _parsed(records)]

    def cards(self, locale: str) -> list[Card]:
        """The whole menu: a card for each section, with the modifiers that its items take."""

        def price(amount: Decimal) -> str:
            return Money(amount, self.currency).format(locale)

        def listed(kind: ModifierKind) -> list[tuple[str, str]]:
            by_price: dict[Decimal, list[str]] = {}
            for modifier in kind.modifiers:
                by_price.setdefault(modifier.price, []).append(modifier.name)
                if modifier.extra:
                    by_price.setdefault(modifier.extra, []).append(f"extra {modifier.name}")
            return [
                (f"{kind.name}: {', '.join(names)}", f"+{price(amount)}")
                for amount, names in sorted(by_price.items())
            ]

        cards = []
        for section in dict.fromkeys(item.section for item in self.items):
            items = [item for item in self.items if item.section == section]
            rows = [
                (f"{i.name}: {i.description}" if i.description else i.name, price(i.price))
                for i in items
            ]
            kinds = dict.fromkeys(name for item in items for name in item.takes)
            rows += [row for name in kinds for row in listed(kind_named(self, name))]
            cards.append(Card(title=section, rows=tuple(rows)))
        return cards


def item_named(menu: Menu, name: str) -> MenuItem:
    return {item.name: item for item in menu.items}[name]


def kinds_lacking(menu: Menu, record: MenuRecord) -> list[ModifierKind]:
    """The required kinds that are yet to be chosen."""
    chosen = {each.kind for each in record.modifiers}
    kinds = (kind_named(menu, name) for name in item_named(menu, record.item).takes)
    return [kind for kind in kinds if kind.required and kind.name not in chosen]


def is_listed(menu: Menu, record: MenuRecord) -> bool:
    item = next((item for item in menu.items if item.name == record.item), None)
    return item is not None and all(
        each.kind in item.takes and each.name in _modifiers(menu, each.kind)
        for each in record.modifiers
    )


def in_words(menu: Menu, record: MenuRecord | Mapping[str, Any]) -> str:
    """Such as "2 x large pizza (ham, no onions)"."""
    [parsed] = _parsed([record])
    leading = [each for each in parsed.modifiers if kind_named(menu, each.kind).required]
    rest = ", ".join(str(each) for each in parsed.modifiers if each not in leading)
    name = " ".join([*map(str, leading), parsed.item])
    return f"{parsed.quantity} \u00d7 {name}" + (f" ({rest})" if rest else "")


def kind_named(menu: Menu, name: str) -> ModifierKind:
    return {kind.name: kind for kind in menu.kinds}[name]


def _modifiers(menu: Menu, kind: str) -> dict[str, Modifier]:
    return {modifier.name: modifier for modifier in kind_named(menu, kind).modifiers}


def _price(modifier: Modifier, amount: Amount) -> Decimal:
    if amount != "extra":
        return modifier.price
    return 2 * modifier.price if modifier.extra is None else modifier.extra


def _parsed(records: Records) -> list[MenuRecord]:
    return [MenuRecord.model_validate(record) for record in records]
