"""Compares two texts by their settings, whatever their comments, order and spelling."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

Flat = Mapping[tuple[str, ...], Any]


@lru_cache(maxsize=64)
def settings_in(text: str) -> Flat:
    """By key. A table that means something by being there at all stands as True."""
    return dict(_walk(tomllib.loads(text), ()))


def differences(old: str, new: str) -> dict[tuple[str, ...], tuple[Any, Any]]:
    """Before and after, by key. None is a setting that is not there."""
    before, after = settings_in(old), settings_in(new)
    pairs = {key: (before.get(key), after.get(key)) for key in {**after, **before}}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def _counts_when_empty(key: tuple[str, ...]) -> bool:
    match key:
        case ("model",) | ("plugins" | "asides" | "teams", _) | ("teams", _, "specialists", _):
            return True
    return False


def _walk(table: Mapping[str, Any], at: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for name, value in table.items():
        key = (*at, name)
        if isinstance(value, dict):
            if _counts_when_empty(key):
                yield key, True
            yield from _walk(value, key)
        else:
            yield ("lines", ".".join(key[1:])) if key[0] == "lines" else key, value
