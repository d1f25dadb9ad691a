"""Sums up the chats in a log, from receipts and from what the customer was shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Literal

from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Decided
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.desk_events.memory import ChangeOutcome, PastChange, PastChat, PastRequest
from handrail.dialogue.fold import apply
from handrail.dialogue.memory.held import ORDER
from handrail.dialogue.view import OpenCall, View
from handrail.service.identity import EMAIL
from handrail.storage.log import Entry

MOST_TOLD = 5
_OUTCOMES: dict[str, ChangeOutcome] = {
    "ok": "done",
    "needs_approval": "waiting",
    "unknown": "unknown",
}


@dataclass
class Chat:
    """From a customer's first message to the end. A conversation may hold several."""

    conversation: str
    began: datetime
    proved: set[str] = field(default_factory=set)
    requests: list[PastRequest] = field(default_factory=list)
    changes: dict[str, PastChange] = field(default_factory=dict)
    """By the key of the call that first asked for each."""
    ending: Literal["with-staff", "closed-by-staff"] | None = None
    open: bool = True

    def as_past(self, zone: tzinfo) -> PastChat:
        return PastChat(
            day=self.began.astimezone(zone).date(),
            requests=tuple(dict.fromkeys(self.requests))[-MOST_TOLD:],
            changes=tuple(self.changes.values())[-MOST_TOLD:],
            ending=self.ending,
        )


def chats_of(email: str, entries: Iterable[Entry]) -> list[Chat]:
    """Those in which that address was proved, and no other."""
    view, chats = View(), list[Chat]()
    for entry in entries:
        event = entry.event
        if isinstance(event, Erased):
            chats.clear()
        elif isinstance(event, e.CustomerSaid) and not (chats and chats[-1].open):
            chats.append(Chat(view.conversation, entry.at))
        if chats:
            _take(chats[-1], email, view, event)
        apply(view, event)
        if chats and chats[-1].open:
            if view.verified and isinstance(event, e.CustomerSaid | Verified):
                chats[-1].proved.add(view.verified.email)
            _stand(chats[-1], view, event)
    return [chat for chat in chats if chat.proved == {email}]


def _take(chat: Chat, email: str, before: View, event: e.Event) -> None:
    call = before.open_call
    match event:
        case e.RequestStarted(aside=False):
            chat.requests.append(PastRequest(intent=event.intent))
        case e.CallFinished() if call and call.started.key == event.key:
            _take_receipt(chat, email, call, event.receipt.status)
        case Decided(approved=False) if change := chat.changes.get(event.call):
            chat.changes[event.call] = PastChange(title=change.title, outcome="not-done")


def _take_receipt(chat: Chat, email: str, call: OpenCall, status: str) -> None:
    started = call.started
    if started.values.get(EMAIL, email) != email:
        return  # Before they proved their own address, they typed someone else's.
    if started.staff and (started.staff.quiet or status != "ok"):
        return  # The customer was not told of it.
    if started.changes and call.card:
        change = PastChange(title=call.card.title, outcome=_OUTCOMES.get(status, "not-done"))
        chat.changes[started.approval or started.key] = change
    if status == "ok" and chat.requests and not started.staff and ORDER in started.values:
        intent = chat.requests[-1].intent
        chat.requests[-1] = PastRequest(intent=intent, order=str(started.values[ORDER]))


def _stand(chat: Chat, view: View, event: e.Event) -> None:
    chat.open = view.status != "resolved"
    chat.ending = "with-staff" if view.status in ("waiting", "claimed") else None
    if isinstance(event, e.Resolved):
        chat.ending = "closed-by-staff"
    for key, change in chat.changes.items():
        if change.outcome == "waiting" and (not chat.open or isinstance(event, e.HandedBack)):
            chat.changes[key] = PastChange(title=change.title, outcome="not-done")
