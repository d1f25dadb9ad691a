"""What comes from the widget besides words."""

from typing import Literal, TypeAlias

from handrail.dialogue.event_parts import Versioned


class PhotoSent(Versioned):
    kind: Literal["photo-sent"] = "photo-sent"
    photo: str
    width: int
    height: int
    client_id: str
    staff: int | None = None
    """None when the customer sent it."""
    name: str = ""


class Rated(Versioned):
    kind: Literal["rated"] = "rated"
    score: int
    """From 1 to 5."""
    comment: str = ""


class ContextSet(Versioned):
    """The public keys of what the shop's page says. Nothing vouches for it."""

    kind: Literal["context-set"] = "context-set"
    values: dict[str, str]


VisitorEvent: TypeAlias = PhotoSent | Rated | ContextSet
