"""The log as lines for staff. A later event may complete a line: a press, a receipt."""

from collections.abc import Iterable
from dataclasses import dataclass

from handrail.dialogue import events as e
from handrail.dialogue.desk_events import triage
from handrail.dialogue.desk_events.visitors import PhotoSent
from handrail.dialogue.desk_events.waiting import EmailAsked, EmailLeft
from handrail.http.inbox.remarks import Remark, Remarks
from handrail.storage.log import Entry


@dataclass
class Line:
    entry: Entry
    speaker: str
    """Tells one speaker from the next. Empty on a quiet line."""
    follows: bool
    """Whether the line above has the same speaker."""
    remark: Remark | None = None
    pressed: str | None = None
    finished: e.CallFinished | None = None


class Transcript:
    def __init__(self) -> None:
        self.lines: dict[int, Line] = {}
        self.calls: dict[str, Line] = {}
        self._speaker = ""
        self._remarks = Remarks()

    def take(self, entries: Iterable[Entry]) -> list[Line]:
        """Take in the next entries, and give the lines that they add or change, in order."""
        touched = {line.entry.seq: line for entry in entries for line in self._take(entry)}
        return [touched[seq] for seq in sorted(touched)]

    @property
    def order(self) -> Line | None:
        """The latest look-up that found an order's items."""
        for line in reversed(self.calls.values()):
            call, result = line.entry.event, line.finished
            about_order = isinstance(call, e.CallStarted) and call.values.get("order_id")
            if about_order and result and result.receipt.status == "ok" and result.records:
                return line
        return None

    def _take(self, entry: Entry) -> Iterable[Line]:
        event = entry.event
        speaker, remark = _speaker(event), self._remarks.on(event)
        if speaker or remark or isinstance(event, e.CallStarted):
            self.lines[entry.seq] = Line(entry, speaker, speaker == self._speaker, remark)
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
        case e.CustomerSaid() | PhotoSent(staff=None):
            return "customer"
        case e.AgentSaid() | e.Asked() | EmailAsked() | EmailLeft():
            return "agent"
        case e.StaffSaid() | PhotoSent():
            return f"staff {event.staff}"
        case triage.Noted():
            return f"note {event.staff}"
    return ""
