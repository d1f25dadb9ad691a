"""What happens while a customer waits for a person."""

from typing import Literal, TypeAlias

from handrail.dialogue.event_parts import Versioned


class EmailAsked(Versioned):
    kind: Literal["email-asked"] = "email-asked"
    why: Literal["nobody-there", "no-answer"]
    text: str


class EmailLeft(Versioned):
    kind: Literal["email-left"] = "email-left"
    email: str
    text: str
    """What the customer is told in return."""


class Mailed(Versioned):
    """Replies that the customer had not seen were put in the outbox."""

    kind: Literal["mailed"] = "mailed"
    through: int


WaitingEvent: TypeAlias = EmailAsked | EmailLeft | Mailed
