"""How staff keep the queue in order."""

from datetime import datetime
from typing import Literal, TypeAlias

from handrail.dialogue.event_parts import ByStaff, Versioned


class Noted(ByStaff):
    kind: Literal["noted"] = "noted"
    text: str
    client_id: str


class Tagged(ByStaff):
    kind: Literal["tagged"] = "tagged"
    tags: tuple[str, ...]
    """All that it has now."""


class Transferred(ByStaff):
    """Followed by a `Claimed` for the colleague."""

    kind: Literal["transferred"] = "transferred"


class Released(ByStaff):
    """It is back in the queue. The staff member is the one who had it."""

    kind: Literal["released"] = "released"
    why: Literal["chosen", "gone"]


class Snoozed(ByStaff):
    kind: Literal["snoozed"] = "snoozed"
    until: datetime


class Woke(Versioned):
    kind: Literal["woke"] = "woke"
    early: bool = False
    """Its owner woke it. A customer's message ends a snooze without this event."""


class Blocked(ByStaff):
    kind: Literal["blocked"] = "blocked"
    blocked: bool = True


class ClosedIdle(Versioned):
    kind: Literal["closed-idle"] = "closed-idle"


TriageEvent: TypeAlias = (
    Noted | Tagged | Transferred | Released | Snoozed | Woke | Blocked | ClosedIdle
)
