"""What happens while a customer waits for a person."""

from typing import Literal, TypeAlias

from handrail.dialogue.event_parts import Versioned


class EmailAsked(Versioned):
    """The customer is told that no answer is coming soon, and is offered one by email."""

    kind: Literal["email-asked"] = "email-asked"
    why: Literal["nobody-there", "no-answer"]
    text: str
    label: str = ""
    """Of the field for their address. Empty when the store can send no mail: there is no form."""
    submit: str = ""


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
