"""What staff need at a glance, folded from the log."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Decided
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.identity import Lapsed, Verified
from handrail.dialogue.desk_events.triage import ClosedIdle
from handrail.dialogue.desk_events.visitors import ContextSet, Rated
from handrail.dialogue.desk_events.waiting import EmailLeft
from handrail.storage.log import Entry

QUOTES_KEPT = 3
WORTH_GUESSING = 0.15


@dataclass
class Want:
    progress: Literal["open", "queued", "paused", "dropped", "done", "staff"]
    quotes: list[str]
    """What the customer wrote to raise it."""


@dataclass
class Collected:
    label: str
    source: e.Source | Literal["doubted", "rejected"]
    seq: int | None
    """The line of the transcript that it came from."""
    keep: bool = False


class Summary:
    """Unlike the agent's view, it keeps a request's values after the request has ended."""

    def __init__(self) -> None:
        self.wants: dict[str, Want] = {}
        self.loose: list[str] = []
        """What the customer wrote to the agent that belongs to no request."""
        self.guesses: list[str] = []
        self.handoff: e.HandedOff | None = None
        self.flags: list[str] = []
        self.values: dict[str, Collected] = {}
        self.drafts: dict[str, e.RecordsEdited] = {}
        self.rating: Rated | None = None
        self.context: dict[str, str] = {}
        self.verified: Verified | None = None
        self.lapsed = False
        self.reply_to = ""
        """The address that the customer left for replies."""

        self._in_hand: str | None = None
        self._with_staff = self._wants_a_person = False
        self._last_said: int | None = None
        self._last_words: list[str] = []
        self._calls: dict[str | None, int] = {}
        self._typed_in: dict[tuple[str, str], int] = {}

    def take(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._take_request(entry.event)
            self._take_hands(entry.event)
            self._take_value(entry.seq, entry.event)
            self._take_visit(entry.event)

    def _take_visit(self, event: e.Event) -> None:
        match event:
            case Rated():
                self.rating = event
            case ContextSet():
                self.context = event.values
            case Verified():
                self.verified, self.lapsed = event, False
            case Lapsed():
                self.lapsed = True
            case Erased():
                self.verified = None
            case EmailLeft():
                self.reply_to = event.email

    def _take_request(self, event: e.Event) -> None:
        match event:
            case e.CustomerSaid() if not self._with_staff:
                self._last_words = [] if event.press else [event.text]
                if self._in_hand is None:
                    self.loose = (self.loose + self._last_words)[-QUOTES_KEPT:]
            case e.Read(reading=read) if read.question == "escalation":
                self._wants_a_person = read.picked == "request"
            case e.Read(reading=read) if read.question == "intent" and read.outcome == "unsure":
                if self._in_hand is None and not self._wants_a_person:
                    odds = read.probabilities
                    self.guesses = [key for key in read.likeliest if odds[key] >= WORTH_GUESSING]
            case e.RequestQueued():
                self.wants[event.intent] = Want(
                    "queued", [event.words] if event.words else self._last_words
                )
            case e.RequestStarted():
                self._start(event)
            case e.RequestEnded():
                self.wants.setdefault(event.intent, Want("open", [])).progress = event.outcome
                self._in_hand = None if self._in_hand == event.intent else self._in_hand

    def _start(self, started: e.RequestStarted) -> None:
        want = self.wants.get(started.intent)
        resumed = want and want.progress in ("queued", "paused")
        quotes = want.quotes if want and resumed else self.loose or self._last_words
        self.wants[started.intent] = Want("open", quotes)
        self.loose, self.guesses = [], []
        if not started.aside:
            self._in_hand, self.drafts = started.intent, {}
            self.values = {slot: value for slot, value in self.values.items() if value.keep}

    def _take_hands(self, event: e.Event) -> None:
        match event:
            case e.Flagged() if event.why not in self.flags:
                self.flags.append(event.why)
            case e.HandedOff():
                self.handoff, self._with_staff = event, True
            case e.Claimed() if not self._with_staff:
                # Taken over from the agent, so an earlier handoff is not why it is here.
                self.handoff, self._with_staff = None, True
            case Decided(resumes=True):
                self._with_staff = False
            case e.HandedBack() | e.Resolved() | ClosedIdle():
                unattended = isinstance(event, ClosedIdle) and not self._with_staff
                self._in_hand, self._with_staff = None, False
                for want in self.wants.values():
                    if want.progress not in ("done", "dropped", "staff"):
                        want.progress = "dropped" if unattended else "staff"

    def _take_value(self, seq: int, event: e.Event) -> None:
        match event:
            case e.CustomerSaid():
                self._last_said = seq
            case e.Heard():
                self._typed_in |= {(c.slot, c.value): c.message for c in event.candidates}
            case e.CallStarted():
                self._calls[event.step] = seq
            case e.ValueSet():
                origin = self._origin(event)
                self.values[event.slot] = Collected(event.label, event.source, origin, event.keep)
            case e.RecordsEdited():
                self.drafts[event.slot] = event
            case e.ValueDoubted():
                self.values[event.slot] = Collected(event.label, "doubted", self._last_said)
            case e.ValueCleared() if event.rejected and event.slot in self.values:
                self.values[event.slot] = Collected(self.values[event.slot].label, "rejected", None)
            case e.ValueCleared():
                self.values.pop(event.slot, None)

    def _origin(self, value: e.ValueSet) -> int | None:
        if value.source == "tool":
            return self._calls.get(value.step)
        if value.source == "verified":
            return None
        if value.source == "typed":
            # An option is read from the conversation as a whole, so it has no one message.
            return self._typed_in.get((value.slot, str(value.value)))
        return self._last_said
