"""The log as lines for staff. A later event may complete a line: a press, a receipt."""

from collections.abc import Iterable
from dataclasses import dataclass

from handrail.dialogue import events as e
from handrail.storage.log import Entry

SHOWN = (
    e.CustomerSaid
    | e.AgentSaid
    | e.Asked
    | e.StaffSaid
    | e.Flagged
    | e.Consented
    | e.CallStarted
    | e.Ended
    | e.HandedOff
    | e.Claimed
    | e.HandedBack
    | e.Resolved
)


@dataclass
class Line:
    entry: Entry
    speaker: str
    """Tells one speaker from the next. Empty on a quiet line."""
    follows: bool
    """Whether the line above has the same speaker."""
    pressed: str | None = None
    finished: e.CallFinished | None = None


class Transcript:
    def __init__(self) -> None:
        self.lines: dict[int, Line] = {}
        self.calls: dict[str, Line] = {}
        self._speaker = ""

    def take(self, entries: Iterable[Entry]) -> list[Line]:
        """Take in the next entries, and give the lines that they add or change, in order."""
        touched = {line.entry.seq: line for entry in entries for line in self._take(entry)}
        return [touched[seq] for seq in sorted(touched)]

    def _take(self, entry: Entry) -> Iterable[Line]:
        event = entry.event
        if isinstance(event, SHOWN):
            speaker = _speaker(event)
            self.lines[entry.seq] = Line(entry, speaker, follows=speaker == self._speaker)
            self._speaker = speaker
            yield self.lines[entry.seq]
        match event:
            case e.CallStarted():
                self.calls[event.key] = self.lines[entry.seq]
            case e.CallFinished() if call := self.calls.get(event.key):
                call.finished = event
                yield call
            case e.CustomerSaid(press=e.Press() as press):
                question = self.lines.get(press.question)
                if question and question.pressed is None:
                    question.pressed = press.value
                    yield question


def _speaker(event: e.Event) -> str:
    match event:
        case e.CustomerSaid():
            return "customer"
        case e.AgentSaid() | e.Asked():
            return "agent"
        case e.StaffSaid():
            return f"staff {event.staff}"
    return ""
