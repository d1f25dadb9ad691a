"""What staff can do in the inbox, as frames."""

from typing import Literal

from pydantic import AwareDatetime, BaseModel, Field

from handrail.desk.desk import Desk
from handrail.desk.refusals import Refused
from handrail.desk.staff import set_away
from handrail.dialogue.desk_events.copilot import Task
from handrail.storage.tables import Staff

Hands = Literal["claim", "reopen", "transfer", "release", "hand-back", "resolve"]
Triage = Literal["tag", "untag", "snooze", "wake", "block", "unblock"]
Writing = Literal["reply", "note", "typing", "noting"]


class Action(BaseModel):
    action: Literal[Hands, Triage, Writing, Task, "away", "back", "ping"]
    client_id: str = Field(min_length=1, max_length=64)
    text: str = ""
    colleague: int = Field(0, ge=0, lt=2**31)
    until: AwareDatetime | None = None


async def carry_out(desk: Desk, conversation: str | None, staff: Staff, action: Action) -> None:
    """Raises `Refused`."""
    handoffs, triage = desk.handoffs, desk.triage
    match action.action:
        case "ping":
            pass
        case "away" | "back":
            await set_away(desk.db, staff, action.action == "away")
        case _ if conversation is None:
            raise Refused("Open a conversation first.")
        case "claim" | "reopen":
            await handoffs.claim(conversation, staff, reopen=action.action == "reopen")
        case "transfer":
            await handoffs.transfer(conversation, staff, action.colleague)
        case "release":
            await handoffs.release(conversation, staff)
        case "hand-back":
            await handoffs.hand_back(conversation, staff)
        case "resolve":
            await handoffs.resolve(conversation, staff)
        case "tag":
            await triage.tag(conversation, staff, action.text)
        case "untag":
            await triage.untag(conversation, staff, action.text)
        case "snooze":
            if action.until is None:
                raise Refused("Choose when the snooze should end.")
            await triage.snooze(conversation, staff, action.until)
        case "wake":
            await triage.wake(conversation, staff)
        case "block" | "unblock":
            await triage.block(conversation, staff, blocked=action.action == "block")
        case "reply":
            await handoffs.reply(conversation, staff, action.text, action.client_id)
        case "note":
            await triage.note(conversation, staff, action.text, action.client_id)
        case "summarize" | "draft" | "ask":
            await desk.copilot.ask(conversation, staff, action.action, action.text)
        case "typing" | "noting":
            # The customer learns only of a reply that can be sent.
            owner = (await desk.journal.remembered(conversation)).view.owner
            replying = action.action == "typing" and owner and owner.staff == staff.id
            desk.presence.typing(conversation, "staff" if replying else staff.id)
