"""Reads a shop's menu.toml."""

import tomllib
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from handrail import Menu, SetupError

_MENU = TypeAdapter(Menu)
_ADVICE = {
    "missing": "It is missing",
    "unexpected_keyword_argument": "There is no such key",
    "decimal_parsing": "Write a price as a plain number, such as 9.50",
    "sequence_str": 'Write it as a list, such as ["one", "other"]',
}


def read_menu(file: Path, currency: str) -> Menu:
    try:
        return _parse(file.read_text("utf-8-sig"), currency, file)
    except OSError as error:
        fix = "Create it, or name another file with `menu`."
        raise SetupError(f"{file}: {error.strerror}. {fix}") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        fix = "Mend that line, and save the file as UTF-8."
        raise SetupError(f"{file} is not valid TOML: {error}. {fix}") from None


@lru_cache(maxsize=8)  # Every rehearsed chat builds its own kitchen.
def _parse(text: str, currency: str, file: Path) -> Menu:
    table = tomllib.loads(text, parse_float=Decimal)
    if "currency" in table:
        raise SetupError(f"{file}: `currency` belongs in store.toml. Move it there.")
    try:
        return _MENU.validate_python(table | {"currency": currency}, extra="forbid")
    except ValidationError as error:
        faults = (_fault(table, fault) for fault in error.errors())
        raise SetupError("\n  ".join([f"Mend {file}:", *faults])) from None


def _fault(table: Any, fault: ErrorDetails) -> str:
    """Such as `items 'cola' price: ...`, naming an entry as its owner knows it."""
    place = []
    for part in fault["loc"]:
        table = table[part] if isinstance(part, int) or part in table else {}
        named = isinstance(table, dict) and "name" in table
        place.append(
            part if isinstance(part, str) else repr(table["name"]) if named else f"#{part + 1}"
        )
    return f"{' '.join(place)}: {_ADVICE.get(fault['type'], fault['msg'])}."
