"""The checks on a menu."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from handrail.service.menus import Menu, MenuItem, Modifier
from handrail.service.money import Money
from handrail.service.problems import Problem, unknown

WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:['\u2019][^\W\d_]+)?")


def plain_word(word: str) -> str:
    """Without case, accents or an apostrophe."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in "'\u2019")


def singular(word: str) -> str:
    """A stem that a word shares with its plural."""
    return re.sub(r"(?<=...)(?:ie|y|e)$", "", re.sub(r"(?<=.[^s])s$", "", word))


def name_key(name: str) -> tuple[str, ...]:
    """What is the same in all spellings of a name."""
    words = WORD.findall(name.replace("&", " and "))
    return tuple(singular(plain_word(word)) for word in words)


def problems_in_menu(menu: Menu, place: str) -> Iterator[Problem]:
    if not menu.items:
        yield Problem(place, "the menu has no items", "Add one.")
    if min(menu.most_of_one, menu.most_records) < 1:
        yield Problem(place, "a limit is under 1", "Raise `most_of_one` or `most_records`.")
    kinds = Counter(kind.name for kind in menu.kinds)
    for kind in menu.kinds:
        at = f"{place}, kind {kind.name!r}"
        if kinds[kind.name] > 1 or not kind.name.strip():
            yield Problem(at, "its name is blank or repeated", "Rename it.")
        if not kind.modifiers:
            yield Problem(at, "it has no modifiers", "Add one.")
        if not any(kind.name in item.takes for item in menu.items):
            yield Problem(at, "no item takes it", "Add it to an item's `takes`.")
        for modifier in kind.modifiers:
            yield from _entry(menu, modifier, f"{at}, modifier {modifier.name!r}")
    sections: dict[tuple[str, ...], str] = {}
    for item in menu.items:
        if (first := sections.setdefault(name_key(item.section), item.section)) != item.section:
            what = f"the section {first!r} is also spelled {item.section!r}"
            yield Problem(place, what, "Spell it one way.")
        at = f"{place}, item {item.name!r}"
        yield from _entry(menu, item, at)
        yield from (unknown(at, "kind", name, kinds) for name in item.takes if name not in kinds)
    # Two kinds may share a name, such as "large", as long as no item takes both.
    clashes = set(_clashes(menu.items))
    for takes in {frozenset(item.takes) for item in menu.items}:
        modifiers = [each for kind in menu.kinds if kind.name in takes for each in kind.modifiers]
        clashes |= set(_clashes([*menu.items, *modifiers]))
    for name, one, other in sorted(clashes):
        what = f"{name!r} would mean both {one!r} and {other!r}"
        yield Problem(place, what, "Rename one, or remove the synonym.")


def _entry(menu: Menu, entry: MenuItem | Modifier, place: str) -> Iterator[Problem]:
    if isinstance(entry.synonyms, str):
        yield Problem(place, "its synonyms are one string", "Give a list.")
    elif not all(map(name_key, [entry.name, *entry.synonyms])):
        yield Problem(place, "its name or a synonym is blank", "Write one.")
    extra = [entry.extra] if isinstance(entry, Modifier) and entry.extra is not None else []
    for price in (entry.price, *extra):
        payable = isinstance(price, Decimal) and price.is_finite() and price >= 0
        if not payable or Decimal(str(Money(price, menu.currency))) != price:
            fix = "Give a decimal amount of zero or more, in whole coins."
            yield Problem(place, f"{price} is not a price in {menu.currency}", fix)


def _clashes(entries: Sequence[MenuItem | Modifier]) -> Iterator[tuple[str, str, str]]:
    owners: dict[tuple[str, ...], int] = {}
    for index, entry in enumerate(entries):
        for name in (entry.name, *entry.synonyms):
            if (owner := owners.setdefault(name_key(name), index)) != index:
                yield name, entries[owner].name, entry.name
