"""What staff need at a glance, folded from the log."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from handrail.dialogue import events as e
from handrail.storage.log import Entry


@dataclass
class Collected:
    label: str
    source: str
    """A `ValueSet` source, or `doubted` or `rejected`."""
    seq: int | None
    """The line of the transcript that it came from."""
    keep: bool = False


@dataclass
class Summary:
    """Unlike the agent's view, it keeps a request's values after the request has ended."""

    wants: dict[str, str] = field(default_factory=dict)
    """Intents in the order raised, each with how far it got."""
    words: str = ""
    """What the customer wrote to raise the latest request, or failing one, last wrote."""
    guesses: list[str] = field(default_factory=list)
    handoff: e.HandedOff | None = None
    flags: list[str] = field(default_factory=list)
    values: dict[str, Collected] = field(default_factory=dict)

    _in_hand: str | None = None
    _last_said: int | None = None
    _last_words: str = ""
    _last_call: int | None = None
    _typed_in: dict[tuple[str, str], int] = field(default_factory=dict)

    def take(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._take_request(entry.event)
            self._take_value(entry.seq, entry.event)

    def _take_request(self, event: e.Event) -> None:
        match event:
            case e.CustomerSaid():
                self._last_words = "" if event.press else event.text
            case e.Read(reading=reading) if reading.question == "intent":
                unsure = reading.outcome == "unsure" and self._in_hand is None
                likely = [key for key in reading.likeliest if reading.probabilities[key] >= 0.15]
                self.guesses = likely if unsure else self.guesses
                if self._in_hand is None:
                    self.words = self._last_words
            case e.RequestQueued():
                self.wants[event.intent] = "queued"
            case e.RequestStarted():
                self.wants[event.intent] = "open"
                if not event.aside:
                    self._in_hand, self.guesses = event.intent, []
                    self.words = self._last_words or ("" if len(self.wants) > 1 else self.words)
                    self.values = {slot: kept for slot, kept in self.values.items() if kept.keep}
            case e.RequestEnded():
                self.wants[event.intent] = event.outcome
                self._in_hand = None if self._in_hand == event.intent else self._in_hand
            case e.Flagged() if event.why not in self.flags:
                self.flags.append(event.why)
            case e.HandedOff():
                self.handoff, self.words = event, self.words or self._last_words
            case e.HandedBack() | e.Resolved():
                self._in_hand = None
                for intent, state in self.wants.items():
                    self.wants[intent] = state if state in ("done", "dropped") else "staff"

    def _take_value(self, seq: int, event: e.Event) -> None:
        match event:
            case e.CustomerSaid():
                self._last_said = seq
            case e.Heard():
                self._typed_in |= {(c.slot, c.value): c.message for c in event.candidates}
            case e.CallStarted():
                self._last_call = seq
            case e.ValueSet():
                origin = self._origin(event)
                self.values[event.slot] = Collected(event.label, event.source, origin, event.keep)
            case e.ValueDoubted():
                self.values[event.slot] = Collected(event.label, "doubted", self._last_said)
            case e.ValueCleared() if event.rejected and event.slot in self.values:
                self.values[event.slot].source = "rejected"
                self.values[event.slot].keep = False
            case e.ValueCleared():
                self.values.pop(event.slot, None)

    def _origin(self, value: e.ValueSet) -> int | None:
        if value.source == "tool":
            return self._last_call
        if value.source == "typed":
            # An option is read from the conversation as a whole, so it has no one message.
            return self._typed_in.get((value.slot, str(value.value)))
        return self._last_said
