"""What a conversation's log says is owed to its customer: an answer, or news by email."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Decided
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.triage import Blocked, ClosedIdle, Released
from handrail.dialogue.desk_events.visitors import PhotoSent
from handrail.dialogue.desk_events.waiting import EmailAsked, EmailLeft, Mailed
from handrail.sending.addresses import email_address
from handrail.storage.log import Entry


@dataclass
class Owed:
    queued: Entry | None = None
    """What put it in the queue, if no person has answered since."""
    told: bool = False
    """Whether the customer has been told, in this wait, that it may be long."""
    news: list[Entry] = field(default_factory=list)
    """Replies and approvals' outcomes that were neither mailed nor answered."""
    left: list[str] = field(default_factory=list)
    matched: str | None = None
    """The address that the agent's look-up matched to an order."""
    blocked: bool = False

    @property
    def address(self) -> str | None:
        return self.left[-1] if self.left else self.matched


def owed_by(entries: Sequence[Entry]) -> Owed:
    owed, decided = Owed(), False
    look_ups: dict[str, str] = {}
    mailed_already = set[str]()
    for entry in entries:
        match event := entry.event:
            case e.CallFinished() if event.return_:
                mailed_already.add(event.receipt.id)
            case e.StaffSaid() if event.client_id in mailed_already:
                pass
            case e.HandedOff(to="inbox") | Released():
                owed.queued, owed.told = entry, False
            case e.StaffSaid() | PhotoSent(staff=int()):
                owed.queued = None
                owed.news.append(entry)
            case Decided(resumes=True):
                owed.queued, decided = None, True
            case e.AgentSaid() if decided:
                owed.news.append(entry)
            case e.HandedBack() | e.Resolved() | ClosedIdle():
                owed.queued = None
            case e.CustomerSaid(seen=seen):
                decided = False
                owed.news = [each for each in owed.news if each.seq > seen]
            case Mailed(through=through):
                owed.news = [each for each in owed.news if each.seq > through]
            case EmailAsked():
                owed.told = True
            case EmailLeft():
                owed.left.append(event.email)
            # What staff look up need not be this customer's order.
            case e.CallStarted(staff=None, values={"order_id": _, "email": str(email)}):
                look_ups[event.key] = email
            case e.CallFinished() if event.receipt.status == "ok" and event.key in look_ups:
                with suppress(ValueError):
                    owed.matched = email_address(look_ups[event.key])
            case Blocked():
                owed.blocked = event.blocked
            case Erased():
                owed, decided, look_ups = Owed(), False, {}
    return owed
