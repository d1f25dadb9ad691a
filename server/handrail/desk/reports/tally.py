"""Folds a conversation's events into the rows of reports. It reads nothing that erasure blanks."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Decided
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.triage import ClosedIdle
from handrail.dialogue.desk_events.versions import Pinned
from handrail.dialogue.desk_events.visitors import Rated
from handrail.dialogue.view import View
from handrail.storage.log import Entry
from handrail.storage.reports import (
    COST_PLACES,
    MONEY_PLACES,
    Chat,
    ChatApproval,
    ChatPayment,
    ChatRequest,
    OfChat,
)
from handrail.storage.tables import Row

TAKEN_OVER = "taken_over"
"""In place of a handoff's reason, when staff took the chat from the agent unasked."""


@dataclass
class Tally:
    """Its `chat` and `requests` are replaced and never changed, so a fork can share them."""

    chat: dict[str, Any] = field(default_factory=dict)
    requests: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Those that are in hand or paused, by intent."""
    answered: bool = False
    misunderstood: bool = False
    """Whether a message has been missed since the last answer."""
    waiting_since: datetime | None = None
    changed: dict[tuple[type[Row], object], dict[str, Any]] = field(default_factory=dict)
    """The rows to write for the events taken in since the fork."""

    def fork(self) -> Self:
        return replace(self, changed={})

    def take_in(self, store: str, entry: Entry, before: View) -> None:
        if self.chat:
            self._note_approval(entry.event, before)
        match event := entry.event:
            case Pinned():
                self._begin(store, before.conversation, entry, event)
            case _ if not self.chat:
                pass
            case e.Read(reading=reading) if reading.tokens or reading.cost:
                cost = self.chat["cost"] + round(reading.cost.scaleb(COST_PLACES))
                self._set(cost=cost, tokens=self.chat["tokens"] + reading.tokens)
            case e.Missed(about="intent"):
                self.misunderstood = True
            case e.RequestStarted(aside=False) if event.intent not in self.requests:
                started = {"seq": entry.seq, "intent": event.intent, "action": "", "about": ""}
                self.requests = self.requests | {event.intent: started}
            case e.Asked() if not before.aside:
                tools = [change.tool for change in event.changes]
                self._reach(before, event.action, ",".join(tools or event.slots))
            case e.CallStarted(staff=None) if not before.aside:
                self._reach(before, "call", event.tool)
            case e.RequestEnded() if event.outcome != "paused":
                self._end_request(event.intent, event.outcome)
                if event.outcome == "done":
                    self.answered, self.misunderstood = True, False
            case e.CallFinished() if event.receipt.status == "ok":
                self._paid(entry, event)
            case e.HandedOff(to="nowhere"):
                self._end("abandoned")
            case e.HandedOff():
                if self.chat["outcome"] == "open" and event.to == "inbox":
                    self._set(queued=True)
                    self.waiting_since = entry.at
                self._end("handed_off", event.reason)
            case e.Claimed() if before.status == "agent":
                self._end("handed_off", TAKEN_OVER)
            case e.StaffSaid() | Decided() if self.waiting_since:
                self._set(response_seconds=round((entry.at - self.waiting_since).total_seconds()))
                self.waiting_since = None
            case e.Ended() | ClosedIdle() | Erased():
                self._close(before, goodbye=isinstance(event, e.Ended))
            case Rated():
                self._set(rating=event.score)

    def _begin(self, store: str, conversation: str, entry: Entry, pinned: Pinned) -> None:
        vars(self).update(vars(Tally(dict.fromkeys(Chat.model_fields), changed=self.changed)))
        self._set(conversation=conversation, chat=entry.seq, store=store, at=entry.at)
        self._set(agent=pinned.agent, environment=pinned.environment, version=pinned.number)
        self._set(outcome="open", queued=False, tokens=0, cost=0)

    def _set(self, **columns: object) -> None:
        self.chat = self.chat | columns
        self.changed[Chat, self.chat["chat"]] = self.chat

    def _add(self, table: type[Row], key: object, **columns: object) -> None:
        own = {name: self.chat[name] for name in OfChat.model_fields}
        self.changed[table, key] = own | columns

    def _note_approval(self, event: e.Event, before: View) -> None:
        asked = before.open_call and before.open_call.started
        match event:
            case e.CallFinished() if event.receipt.status == "needs_approval":
                if not (asked and asked.key == event.key and asked.changes and not asked.staff):
                    return
                call, outcome = event.key, "undecided"
            case Decided(resumes=True):
                call, outcome = event.call, "approved" if event.approved else "refused"
            case _:
                return
        self._add(ChatApproval, call, call=call, tool=event.tool, outcome=outcome)

    def _reach(self, view: View, action: str, about: str) -> None:
        if view.request and (request := self.requests.get(view.request.intent)):
            reached = request | {"action": action, "about": about}
            self.requests = self.requests | {view.request.intent: reached}

    def _end_request(self, intent: str, outcome: str) -> None:
        if request := self.requests.get(intent):
            self.requests = {k: v for k, v in self.requests.items() if k != intent}
            self._add(ChatRequest, request["seq"], outcome=outcome, **request)

    def _close(self, view: View, *, goodbye: bool) -> None:
        owed = view.in_hand or view.unread or any(not each.guessed for each in view.queue)
        settled = self.answered and not owed and (goodbye or not self.misunderstood)
        self._end("resolved" if settled else "abandoned")

    def _end(self, outcome: str, reason: str | None = None) -> None:
        """A chat's first outcome stands, so none is counted under two."""
        for intent in self.requests:
            self._end_request(intent, "handed_off" if reason else "abandoned")
        if self.chat["outcome"] == "open":
            self._set(outcome=outcome, reason=reason)

    def _paid(self, entry: Entry, call: e.CallFinished) -> None:
        sums = {"refunded": call.refunded, "credited": call.credited}
        for currency in {each.currency for each in sums.values() if each and each.amount}:
            amounts = {
                kind: round(x.amount.scaleb(MONEY_PLACES)) if x and x.currency == currency else 0
                for kind, x in sums.items()
            }
            columns = {"call": call.key, "at": entry.at, "currency": currency, **amounts}
            self._add(ChatPayment, (call.key, currency), **columns)
