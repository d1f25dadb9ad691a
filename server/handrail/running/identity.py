"""Whether the customer is known well enough for a call, whatever the dialogue made of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.view import OpenCall
from handrail.service.identity import EMAIL
from handrail.service.tools import Tool

SHORTEST_SECRET = 8
"""A shorter value, such as "2", is bound to turn up in a note by chance."""


@dataclass(frozen=True)
class Page:
    """What came with the customer's last message, and is held in memory only."""

    context: Mapping[str, str] = field(default_factory=dict, repr=False)
    token: str | None = field(default=None, repr=False)
    network: str = ""
    secrets: tuple[str, ...] = field(default=(), repr=False)
    """The token and the sensitive values of the context."""

    def hide_in(self, text: str) -> str:
        """An error may quote what the tool was given."""
        for secret in self.secrets:
            text = text.replace(secret, "[hidden]") if len(secret) >= SHORTEST_SECRET else text
        return text


@dataclass(frozen=True)
class Refusal:
    note: str
    unverified: bool = False
    """Whether proof of the address would mend it."""


def proof_for(call: OpenCall, at: datetime) -> Verified | None:
    return call.verified if call.verified and at < call.verified.until else None


def refusal_of(tool: Tool, call: OpenCall, page: Page, at: datetime) -> Refusal | None:
    proof, email = proof_for(call, at), call.started.values.get(EMAIL)
    # Staff answer for their own calls, and an approved call passed here when it was first made.
    vouched_for = bool(call.started.staff or call.approved)
    signed_in = proof and proof.how == "token" and page.token and not call.started.staff
    if tool.acts_as_user and not signed_in:
        return Refusal("It runs only for a customer who is signed in to the shop.", not vouched_for)
    if vouched_for:
        return None
    if proof and email is not None and str(email).casefold() != proof.email.casefold():
        return Refusal("The customer is verified under another email address.")
    if tool.identity == "verified" and not proof:
        return Refusal("The customer is not verified.", unverified=True)
    if tool.identity == "claimed" and not (proof or email):
        return Refusal("The customer has given no email address.")
    return None
