"""Puts a store on a made-up shop, so that trying it out reaches no real back end."""

from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit
from rstr.xeger import Xeger

from handrail.desk.destinations import is_made_up
from handrail.desk.plugins import load_plugin
from handrail.desk.stores import Store, load_store
from handrail.dialogue import patterns
from handrail.service.agents.models import Model
from handrail.service.problems import DefinitionError, Problem

SAMPLE_FILE = "sandbox.toml"
NUMBERS_TRIED = 50
SHORTEST_NUMBER = 4
_ORDERS: list[tuple[str, str, str, dict[str, int]]] = [
    ("ana@example.com", "boots", "120", {"delivered_days_ago": 4}),
    ("ana@example.com", "rain jacket", "85", {}),
    ("sam@example.com", "backpack", "60", {"shipped_days_ago": 2}),
    ("sam@example.com", "tent", "240", {"delivered_days_ago": 45}),
]


def on_sandbox(store: Store, model: Model | None = None) -> Store:
    """A fresh copy to rehearse on. Slow, so not for the event loop. Raises `DefinitionError`.

    It keeps the store's reader and model, and with them the count against the daily cap.
    """
    with TemporaryDirectory() as scratch:
        real = store.back_ends and not is_made_up(store.back_ends)
        text = _with_sandbox(store, Path(scratch)) if real else store.text
        copy = load_store(store.folder, None, store.reader, model or store.service.model, text=text)
    return replace(copy, id=store.id)


def _with_sandbox(store: Store, scratch: Path) -> str:
    sample = store.folder / SAMPLE_FILE
    if not sample.is_file():
        sample = scratch / SAMPLE_FILE
        sample.write_text(tomlkit.dumps(_sample(store)), "utf-8")
    table: dict[str, Any] = tomlkit.parse(store.text).unwrap()
    kept = {name: own for name, own in table["plugins"].items() if not load_plugin(name).back_end}
    return tomlkit.dumps(table | {"plugins": {"sandbox": {"sample": str(sample)}, **kept}})


def _sample(store: Store) -> dict[str, Any]:
    orders = [
        {"number": number, "email": email, "items": [{"name": name, "price": price}], **progress}
        for number, (email, name, price, progress) in zip(_numbers(store), _ORDERS, strict=False)
    ]
    return {"accounts": sorted({email for email, *_ in _ORDERS}), "orders": orders}


def _numbers(store: Store) -> list[str]:
    """Order numbers that the agent would find in a message: the same ones every time."""
    slot = store.service.slots.get("order_id")
    pattern = (slot and slot.pattern) or r"\d{10}"
    maker = Xeger(Random(0), star_plus_limit=8)
    made = {(number := maker.xeger(pattern)).upper(): number for _ in range(NUMBERS_TRIED)}
    found = [
        number
        for number in made.values()
        if number.isprintable()
        and [each.value for each in patterns.find(pattern, number, store.service.locale)]
        == [number]
    ]
    if not found:
        what, fix = f"no sample order number fits {pattern}", "List some orders in this file."
        raise DefinitionError([Problem(str(store.folder / SAMPLE_FILE), what, fix)])
    return sorted(found, key=lambda number: (len(number) < SHORTEST_NUMBER, len(number)))
