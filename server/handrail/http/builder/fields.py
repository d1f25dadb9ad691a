"""What the editor's forms are made of, and how typed text becomes a setting and back."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from hashlib import sha256
from typing import Any, Literal, get_args

from pydantic import BaseModel

from handrail.desk.refusals import Refused
from handrail.desk.versions.differences import Flat
from handrail.dialogue.phrasing import capitalised

Control = Literal[
    "text", "prose", "list", "number", "money", "switch", "table", "one", "several", "secret"
]
"""A `list` has an entry a line. A `table` is a switch for whether a whole table is there.
A `secret` is a choice among the names of variables."""
Row = tuple[str, str, Control]
"""A key, its label and its control."""
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


@dataclass(frozen=True)
class Field:
    key: tuple[str, ...]
    label: str
    control: Control
    hint: str = ""
    _: KW_ONLY
    default: Any = None
    choices: Mapping[str, str] = field(default_factory=dict)
    """Labels by value."""

    @property
    def id(self) -> str:
        return ".".join(self.key)

    def parse(self, typed: str) -> Any:
        """None leaves it unset. What is no number stays text, for the check to explain."""
        typed = _UNPRINTABLE.sub("", typed).strip()
        entries = list(dict.fromkeys(filter(None, map(str.strip, typed.split("\n")))))
        if self.control in ("one", "several", "secret") and not set(entries) <= set(self.choices):
            raise Refused("That is not one of the choices. Reload the page.")
        match self.control:
            case "switch":
                return bool(typed)
            case "table":
                return {} if typed else None
            case "list" | "several":
                return entries
            case "number":
                for kind in (int, float):
                    with suppress(ValueError, OverflowError):
                        if math.isfinite(number := kind(typed)):
                            return number
        return typed or None

    def show(self, value: Any) -> str:
        """As its control holds it."""
        value = self.default if value is None else value
        if self.control in ("switch", "table"):
            return "on" if value else ""
        if self.control == "secret" and value not in self.choices:
            return ""
        if isinstance(value, list | tuple):
            return "\n".join(map(str, value))
        return "" if value is None else str(value)


@dataclass(frozen=True)
class Section:
    title: str
    fields: Sequence[Field]
    hint: str = ""
    _: KW_ONLY
    folded: bool = False
    table: tuple[str, ...] = ()
    """For one that an admin added, and may remove."""
    adds: tuple[tuple[str, ...], str] | None = None
    """The table that an admin may add to here, and what one entry is called."""
    link: tuple[str, str] | None = None
    """An address and its text."""


@dataclass(frozen=True)
class Tab:
    name: str
    title: str
    sections: Sequence[Section]


def fields_of(model: type[BaseModel], at: tuple[str, ...], *rows: Row) -> list[Field]:
    """The table's model supplies each default, hint and set of choices."""
    fields = []
    for key, label, control in rows:
        info = model.model_fields[key]
        choices = {x: in_words(x) for x in get_args(info.annotation)} if control == "one" else {}
        hint = info.description or ""
        fields.append(
            Field((*at, key), label, control, hint, default=info.default, choices=choices)
        )
    return fields


def several(
    key: tuple[str, ...], label: str, choices: Mapping[str, str], values: Flat, default: Any = None
) -> Field:
    """What the draft holds is always among the choices, so that it can be unticked."""
    held = {each: each for each in values.get(key, ()) if each not in choices}
    return Field(key, label, "several", default=default, choices={**choices, **held})


def in_words(name: str) -> str:
    return capitalised(re.sub("[-_.]", " ", name))


def fingerprint(value: Any) -> str:
    """Stands for what an editor last saw in a field."""
    return sha256(repr(value).encode()).hexdigest()[:12]
