"""The transcript's quiet lines: what happened, as opposed to what was said."""

from datetime import datetime
from typing import NamedTuple

from handrail.dialogue import events as e
from handrail.dialogue.desk_events import approvals, triage
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.identity import Lapsed, Verified
from handrail.dialogue.desk_events.visitors import Rated
from handrail.dialogue.desk_events.waiting import Mailed
from handrail.http.inbox.words import PROOFS, REASONS, plain

HANDED = {"inbox": "Handed to staff", "slack": "Ended and sent to Slack", "nowhere": "Ended"}


class Remark(NamedTuple):
    icon: str
    text: str
    until: datetime | None = None


class Remarks:
    """Remembers who had the conversation, which tells a claim from a takeover or a reopening."""

    def __init__(self) -> None:
        self._claim = "took over from the agent"
        self._transfer: triage.Transferred | None = None
        self._proof = ""

    def on(self, event: e.Event) -> Remark | None:
        match event:
            case e.HandedOff(to="inbox") | triage.Released():
                self._claim = "claimed the conversation"
            case e.Resolved() | e.Ended() | e.HandedOff() | triage.ClosedIdle() | Erased():
                self._claim = "reopened the conversation"
            case e.HandedBack() | e.Heard() | approvals.Decided(resumes=True):
                self._claim = "took over from the agent"
            case Verified() if event.how != self._proof:  # A token's renewals are no news.
                self._proof = event.how
                return Remark("check", f"The customer was verified {PROOFS[event.how]}")
            case Lapsed():
                self._proof = ""
                return Remark("clock", "The customer's verification ran out")
            case triage.Transferred():
                self._transfer = event
            case e.Claimed():
                by, self._transfer = self._transfer, None
                said = f"{by.name} transferred it to {event.name}" if by else None
                return Remark("person", said or f"{event.name} {self._claim}")
        return _by_staff(event) or _by_others(event)


def _by_staff(event: e.Event) -> Remark | None:
    match event:
        case e.HandedBack():
            return Remark("hand-back", f"{event.name} handed it back to the agent")
        case e.Resolved():
            return Remark("check", f"{event.name} resolved the conversation")
        case triage.Released(why="chosen"):
            return Remark("inbox", f"{event.name} returned it to the queue")
        case triage.Released():
            return Remark("inbox", f"Back in the queue, because {event.name} has gone")
        case triage.Tagged(tags=tags):
            change = f"set the tags: {', '.join(tags)}" if tags else "cleared the tags"
            return Remark("tag", f"{event.name} {change}")
        case triage.Snoozed():
            return Remark("clock", f"{event.name} snoozed it until", event.until)
        case triage.Blocked():
            verb = "blocked" if event.blocked else "unblocked"
            return Remark("block", f"{event.name} {verb} this visitor")
        case approvals.Confirmed():
            return Remark("check", f"{event.name} confirmed the read-back")
        case approvals.Decided():
            icon, verb = ("check", "approved") if event.approved else ("block", "refused")
            return Remark(icon, f"{event.name} {verb}: {plain(event.tool or 'change').lower()}")
    return None


def _by_others(event: e.Event) -> Remark | None:
    match event:
        case e.Consented():
            return Remark("check", "The customer agreed to the read-back")
        case e.Ended():
            return Remark("check", "The agent ended the conversation")
        case e.Flagged():
            return Remark("flag", event.why)
        case e.HandedOff():
            return Remark("handoff", f"{HANDED[event.to]}: {REASONS[event.reason][0].lower()}")
        case triage.Woke():
            return Remark("clock", "The snooze ended")
        case triage.ClosedIdle():
            return Remark("clock", "Closed after a long silence")
        case Rated():
            return Remark("star", f"The customer rated it {event.score} out of 5")
        case Mailed():
            return Remark("mail", "Replies that the customer had not seen were queued for email")
        case Erased():
            why = "on request" if event.why == "request" else "after the retention period"
            return Remark("block", f"Personal data was erased {why}")
    return None
