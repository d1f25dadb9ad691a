"""What is proved about the customer. The proof itself, a token or a code, is never logged."""

from datetime import datetime
from typing import Literal, TypeAlias

from handrail.dialogue.event_parts import Versioned


class Verified(Versioned):
    kind: Literal["verified"] = "verified"
    email: str
    how: Literal["token", "code"]
    until: datetime


class Lapsed(Versioned):
    """The desk found that the proof had run out. The dialogue has no clock to see it by."""

    kind: Literal["lapsed"] = "lapsed"


IdentityEvent: TypeAlias = Verified | Lapsed
