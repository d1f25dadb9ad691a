"""The log as lines for staff. A later event may complete a line: a press, a receipt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from handrail.dialogue import events as e
from handrail.dialogue.by_staff.unheld import Holdings
from handrail.dialogue.desk_events import triage
from handrail.dialogue.desk_events.copilot import CopilotAnswered, CopilotAsked
from handrail.dialogue.desk_events.runs import Progressed, RunCancelled
from handrail.dialogue.desk_events.visitors import PhotoSent
from handrail.dialogue.desk_events.waiting import EmailAsked, EmailLeft
from handrail.http.inbox.remarks import Remark, Remarks
from handrail.http.inbox.runs import RunCard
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
    run: RunCard | None = None
    answer: CopilotAnswered | None = None
    look_ups: list["Line"] = field(default_factory=list)
    """The copilot's calls, which are drawn inside its line."""
    unheld: Sequence[str] = ()
    """The amounts in its draft that no receipt held when it was written."""


class Transcript:
    def __init__(self, currency: str = "USD", locale: str = "en_US") -> None:
        self._holdings = Holdings(currency, locale)
        self._asked: dict[str, Line] = {}
        """The copilot's lines, by their own keys and those of their calls."""
        self.lines: dict[int, Line] = {}
        self.calls: dict[str, Line] = {}
        self._speaker = ""
        self._remarks = Remarks()

    def take(self, entries: Iterable[Entry]) -> list[Line]:
        """Take in the next entries, and give the lines that they add or change, in order."""
        touched = {line.entry.seq: line for entry in entries for line in self._take_any(entry)}
        return [touched[seq] for seq in sorted(touched)]

    @property
    def order(self) -> Line | None:
        """The latest look-up that found an order's items."""
        for line in reversed(self.calls.values()):
            call, result = line.entry.event, line.finished
            about_order = isinstance(call, e.CallStarted) and call.values.get("order_id")
            found = result and result.receipt.status == "ok" and result.records
            if about_order and found and result and result.key not in self._asked:
                return line
        return None

    @property
    def briefed(self) -> Line | None:
        """The latest run that left a brief."""
        lines = reversed(self.calls.values())
        return next((x for x in lines if x.run and x.run.ended and x.run.ended.brief), None)

    def _take_any(self, entry: Entry) -> Iterable[Line]:
        event = entry.event
        self._holdings.take(event)
        match event:
            case CopilotAsked():
                self.lines[entry.seq] = line = Line(entry, "", False)
                self._asked[event.key], self._speaker = line, ""
            case CopilotAnswered() if event.key in self._asked:
                line = self._asked[event.key]
                line.answer, line.unheld = event, self._holdings.unheld_in(event.text)
            case e.CallStarted() if event.staff and event.staff.part_of in self._asked:
                self._asked[event.key] = line = self._asked[event.staff.part_of]
                self.calls[event.key] = Line(entry, "", False)
                line.look_ups.append(self.calls[event.key])
            case e.CallFinished() if event.key in self._asked:
                self.calls[event.key].finished, line = event, self._asked[event.key]
            case _:
                return self._take(entry)
        return [line]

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
                if (call.run or event.run) and not _fills_a_form(call):
                    call.run = call.run or RunCard()
                    call.run.end(event.run)
                    if event.run and event.run.brief:
                        call.unheld = self._holdings.unheld_in(event.run.brief.reply)
                yield call
            case Progressed() if (call := self.calls.get(event.call)) and not _fills_a_form(call):
                call.run = call.run or RunCard()
                call.run.progress(event.run)
                yield call
            case RunCancelled() if call := self.calls.get(event.call):
                call.run = call.run or RunCard()
                call.run.cancelled_by = event.name
                yield call
            case e.CustomerSaid(press=e.Press() as press):
                question = self.lines.get(press.question)
                if question and question.pressed is None:
                    question.pressed = press.value
                    yield question


def _fills_a_form(line: Line) -> bool:
    """Such a run gets no card, or each action would repeat the brief that it came from."""
    call = line.entry.event
    return isinstance(call, e.CallStarted) and bool(
        call.staff and call.staff.quiet and not call.beside
    )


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
