"""What the agent took from a verified customer's memory. Only what it used is logged."""

from datetime import date
from typing import Literal, TypeAlias

from pydantic import JsonValue

from handrail.dialogue.event_parts import Part, Versioned

ChangeOutcome = Literal["done", "waiting", "not-done", "unknown"]


class Detail(Part):
    slot: str
    value: JsonValue
    label: str


class PastRequest(Part):
    intent: str
    order: str = ""


class PastChange(Part):
    title: str
    """That of its read-back."""
    outcome: ChangeOutcome


class PastChat(Part):
    day: date
    requests: tuple[PastRequest, ...] = ()
    changes: tuple[PastChange, ...] = ()
    ending: Literal["with-staff", "closed-by-staff"] | None = None


class DetailOffered(Versioned, Detail):
    kind: Literal["detail-offered"] = "detail-offered"
    of_chat: bool = False
    """It is the order of a chat that was recalled, and no remembered detail."""


class DetailForgotten(Versioned):
    kind: Literal["detail-forgotten"] = "detail-forgotten"
    slot: str


class ChatRecalled(Versioned):
    kind: Literal["chat-recalled"] = "chat-recalled"
    chat: PastChat | None = None
    order: str = ""
    """The one to offer for the next request."""


MemoryEvent: TypeAlias = DetailOffered | DetailForgotten | ChatRecalled
