"""Staff's decisions on changes."""

from typing import Literal, TypeAlias

from handrail.dialogue.event_parts import ByStaff


class Decided(ByStaff):
    """The answer to a change that `authorize` left to staff."""

    kind: Literal["decided"] = "decided"
    call: str
    """The key of the call that needed approval."""
    approved: bool


ApprovalEvent: TypeAlias = Decided
