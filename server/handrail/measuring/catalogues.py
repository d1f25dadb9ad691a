"""Builds a menu from the PIZZA data set's catalogues, and reads its parses as records."""

import re
from decimal import Decimal
from pathlib import Path
from typing import TypeAlias

from handrail.measuring.rows import read_text
from handrail.service.menus import Menu, MenuItem, Modifier, ModifierKind
from handrail.service.problems import DefinitionError, Problem
from handrail.sheets import BadRow

PIZZA = "pizza"
KINDS = {
    "SIZE": "size",
    "STYLE": "style",
    "TOPPING": "topping",
    "CONTAINERTYPE": "container",
    "VOLUME": "drink_volume",
}
"""By a parse's name for each, the name of its catalogue."""

Wanted: TypeAlias = tuple[str, int, tuple[str, ...]]
"""An item, its quantity and its modifiers, in a form that can be compared."""
_Tree: TypeAlias = list["str | _Tree"]


def read_menu(folder: Path, currency: str) -> Menu:
    """Numbers and words such as "extra" are the parser's own, so their catalogues go unread."""
    kinds = [
        ModifierKind(
            kind,
            [Modifier(name, synonyms=each) for name, each in _entries(folder, kind).items()],
            required=kind == "size",
            several=kind in ("style", "topping"),
        )
        for kind in KINDS.values()
    ]
    takes = ["size", "style", "topping"]
    pizza = MenuItem(PIZZA, Decimal(0), takes=takes, synonyms=["pie", "pizza pie"], usual=True)
    takes = ["size", "container", "drink_volume"]
    drinks = [
        MenuItem(name, Decimal(0), takes=takes, synonyms=synonyms, section="Drinks")
        for name, synonyms in _entries(folder, "drinks").items()
    ]
    return Menu([pizza, *drinks], kinds, currency=currency)


def _entries(folder: Path, catalogue: str) -> dict[str, list[str]]:
    file = folder / f"{catalogue}.txt"
    entries: dict[str, list[str]] = {}
    for number, line in enumerate(read_text(file).split("\n"), 1):
        if found := re.fullmatch(r"(\S.*?)\s+\w+\((.+)\)", line.strip()):
            entries.setdefault(_name(found[2]), []).append(found[1])
        elif line.strip():
            fix = "Write the words, a tab, and their meaning, such as topping(HAM)."
            raise DefinitionError([Problem(f"{file}, line {number}", "it is no entry", fix)])
    return entries


def _name(value: str) -> str:
    return " ".join(re.split(r"[\s,_]+", value.strip().lower()))


def read_parse(parse: str) -> list[Wanted]:
    """From a parse such as `(ORDER (PIZZAORDER (NUMBER 1 ) (TOPPING HAM ) ) )`."""
    stack: list[_Tree] = [[]]
    try:
        for piece in re.findall(r"[()]|[^\s()]+", parse.upper()):
            if piece == "(":
                stack.append([])
            else:
                done = stack.pop() if piece == ")" else piece
                stack[-1].append(done)
        [[tree]] = stack
        if tree[0] == "ORDER":
            return sorted(_wanted(list(order)) for order in tree[1:])
    except (IndexError, KeyError, ValueError, TypeError, RecursionError):
        pass
    raise BadRow("its exr is not an order", "Write it as (ORDER (PIZZAORDER (NUMBER 1 ) ) ).")


def _wanted(order: _Tree) -> Wanted:
    item, quantity, modifiers = PIZZA, 1, set()
    for part in order[1:]:
        if part[0] == "NUMBER":
            quantity = int(str(part[1]))
        elif part[0] == "DRINKTYPE":
            item = _name(str(part[1]))
        else:
            modifiers.add(_modifier(part))
    return item, quantity, tuple(sorted(modifiers))


def _modifier(part: str | _Tree) -> str:
    label, inner = part[0], part[1:]
    if label == "NOT":
        return f"no {_modifier(inner[0])}"
    if label == "COMPLEX_TOPPING":
        return " ".join(map(_modifier, sorted(inner, key=lambda each: each[0])))
    if label != "QUANTITY" and label not in KINDS:
        raise KeyError(label)
    return _name(" ".join(map(str, inner)))
