"""Staff's own changes, and their decisions on changes that need approval."""

from decimal import Decimal
from typing import Literal, TypeAlias

from pydantic import JsonValue

from handrail.dialogue.event_parts import ByStaff, Part
from handrail.service.cards import Card


class Sum(Part):
    amount: Decimal
    currency: str


class Acting(Part):
    """The staff member who runs a tool, with the rights that they had then."""

    staff: int
    name: str
    role: str
    limit: Sum
    labels: dict[str, str] = {}
    """The call's values as people are shown them, for the line that tells the customer."""
    quiet: bool = False
    """The call only fills in another tool's form, so the customer is told nothing."""
    beside: bool = False
    """It runs beside the chat, which goes on as if it had not."""
    part_of: str = ""
    """If the copilot chose it, the key of what the copilot was asked."""


class Proposed(ByStaff):
    """A read-back for the staff member who asked for the change. The customer never sees it."""

    kind: Literal["proposed"] = "proposed"
    tool: str
    values: dict[str, JsonValue]
    labels: dict[str, str]
    card: Card


class Confirmed(ByStaff):
    kind: Literal["confirmed"] = "confirmed"
    read_back: int
    """The sequence number of the `Proposed` event."""


class Decided(ByStaff):
    """The answer to a change that `authorize` left to staff."""

    kind: Literal["decided"] = "decided"
    call: str
    """The key of the call that needed approval."""
    tool: str = ""
    approved: bool
    resumes: bool = True
    """Whether it was the agent's call, so that the agent now has the conversation again."""


ApprovalEvent: TypeAlias = Proposed | Confirmed | Decided
