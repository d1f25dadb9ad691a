"""Slots: the values a procedure needs, each with one way of finding candidates."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from handrail.service.menus import Menu


@dataclass(frozen=True)
class Option:
    """One answer that a reader may pick."""

    key: str
    label: str
    _: KW_ONLY
    examples: Sequence[str] = ()
    description: str = ""
    kin: str = ""
    """Where the option is an intent, its family."""

    def __post_init__(self) -> None:
        # Readers cache what they learn by option, so it has to be hashable.
        object.__setattr__(self, "examples", tuple(self.examples))


@dataclass(frozen=True)
class Field:
    """One box of a form."""

    name: str
    label: str
    _: KW_ONLY
    pattern: str | None = None
    optional: bool = False
    secret: bool = False
    """Reaches the tool, and never the log, a reader or staff."""
    autocomplete: str = ""
    """The HTML attribute, such as `postal-code`."""


@dataclass(frozen=True)
class Slot:
    """A value to collect. Give exactly one of the fields in `KINDS`."""

    name: str
    label: str
    _: KW_ONLY
    role: str = ""
    """What the value is for, which tells it from others of the same shape."""
    hint: str = ""
    """What it looks like, said when the agent has to ask again."""
    why: str = ""
    """The answer to "why do you need that?"."""
    keep: bool = False
    """Whether it says who the customer is, and so outlives the request."""
    remember: bool = False
    """Whether a verified customer may be offered it again in a later chat."""
    always_ask: bool = False
    """Whether it is a choice to put to the customer, whatever they have said before."""
    listed_by: str | None = None
    """A tool that lists a verified customer's own values for it, so that they can pick one."""

    pattern: str | None = None
    """A regular expression, or one of `BUILT_IN_PATTERNS`."""
    options: Sequence[Option] = ()
    silent: Sequence[str] = ()
    """Examples of messages on the subject that state none of the options."""
    names: Sequence[str] = ()
    """Known names, such as products."""
    date: Literal["past", "future"] | None = None
    """Which way a date leans when it does not say, as "Friday" does not."""
    form: Sequence[Field] = ()
    menu: Menu | None = None
    """What a `Repeat` step builds its records from."""
    records: str | None = None
    """The name under which a tool reports the records to pick from."""
    several: bool = False
    """Whether the customer may pick more than one record. The request is then run for each."""
    photo: bool = False
    """A photo that the customer sends. Its value is the photo's id, and nothing reads it."""
    words: bool = False
    """What the customer typed, a line for each turn. With `records`, those are its buttons."""
    system: bool = False
    """Filled only by a tool, never from what a customer writes."""


def kinds_of(slot: Slot) -> list[str]:
    given = [kind for kind in KINDS if getattr(slot, kind)]
    return [kind for kind in given if not (slot.words and kind == "records")]


def can_be_remembered(slot: Slot) -> bool:
    """Whether its value is the customer's own, lasts, and is no secret."""
    lasting = slot.pattern or slot.options or slot.names or slot.form
    return bool(lasting) and not any(field.secret for field in slot.form)


def base_name(slot: str) -> str:
    """The declared name of a slot that a step gave another role."""
    return slot.partition("/")[0]


KINDS = (
    "pattern",
    "options",
    "names",
    "date",
    "form",
    "menu",
    "records",
    "photo",
    "words",
    "system",
)
BUILT_IN_PATTERNS = ("email", "phone", "amount", "number", "postcode")
