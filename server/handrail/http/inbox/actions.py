"""What staff can do to a conversation, as frames."""

from typing import Literal

from pydantic import BaseModel, Field

from handrail.desk.desk import Desk
from handrail.desk.refusals import Refused
from handrail.storage.tables import Staff


class Action(BaseModel):
    action: Literal["claim", "reply", "hand-back", "resolve", "ping"]
    client_id: str = Field(min_length=1, max_length=64)
    text: str = ""


async def carry_out(desk: Desk, conversation: str | None, staff: Staff, action: Action) -> None:
    """Raises `Refused`."""
    if action.action == "ping":
        return
    if conversation is None:
        raise Refused("Open a conversation first.")
    match action.action:
        case "claim":
            await desk.handoffs.claim(conversation, staff)
        case "reply":
            await desk.handoffs.reply(conversation, staff, action.text, action.client_id)
        case "hand-back":
            await desk.handoffs.hand_back(conversation, staff)
        case "resolve":
            await desk.handoffs.resolve(conversation, staff)
