"""Edits an agent's draft, one setting at a time, keeping the rest of its text as it was."""

import tomllib
from collections.abc import Sequence
from typing import Any

import tomlkit

from handrail.desk.refusals import Refused
from handrail.desk.trail import Actor
from handrail.desk.versions.publishing import name_of
from handrail.storage.tables import now
from handrail.storage.versions import Agent

DRAFT_LIMIT = 1_000_000
Key = Sequence[str]
"""Such as `("lines", "refund.done")`."""


class Overtaken(Refused):
    """Someone else has changed the same setting."""


def value_in(text: str, key: Key) -> Any:
    """None if it is not set."""
    table = tomllib.loads(text)
    for spelling in _spellings(key):
        value: Any = table
        for part in spelling:
            value = value.get(part) if isinstance(value, dict) else None
        if value is not None and not (key[0] == "lines" and isinstance(value, dict)):
            return value
    return None


def change(agent: Agent, key: Key, value: Any, by: Actor, *, was: Any) -> None:
    """Within a transaction. None removes the setting. `was` is what its editor last saw there."""
    if (current := value_in(agent.draft, key)) == value:
        return
    if current != was:
        raise Overtaken(f"{agent.changed_by} has changed this meanwhile.")
    document = tomlkit.parse(agent.draft)
    for spelling in _spellings(key)[1:]:
        _put(document, spelling, None)
    _put(document, key, value)
    if len(text := tomlkit.dumps(document)) > DRAFT_LIMIT:
        raise Refused(f"An agent's settings can have {DRAFT_LIMIT:,} characters.")
    agent.draft, agent.revision = text, agent.revision + 1
    agent.changed, agent.changed_by = now(), name_of(by)


def _spellings(key: Key) -> list[Key]:
    """A line's name holds dots, which TOML reads as tables unless they are quoted."""
    dotted = key[0] == "lines" and len(key) == 2 and "." in key[1]
    return [key, ("lines", *key[1].split("."))] if dotted else [key]


def _put(table: Any, key: Key, value: Any) -> None:
    first, *rest = key
    if not rest:
        if value is None:
            table.pop(first, None)
        else:
            table[first] = value
    elif isinstance(table.get(first), dict):
        _put(table[first], rest, value)
    elif value is not None:
        table[first] = {}
        _put(table[first], rest, value)
