"""Tells a change of course from a change of wording, in two answers to the same message."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from handrail.desk.rehearsal import messages_of
from handrail.dialogue import events as e
from handrail.service.slots import base_name

_MENUS = ("ask-intent", "wrap-up")
"""A button more or less on these changes a chat's course only if it is the one pressed."""
_QUESTIONS = {
    "ask-intent": "asks what the customer needs",
    "clarify": "asks which request is meant",
    "ask-fixed": "asks whether that helped",
    "repeat-ask": "asks what else to add",
    "repeat-check": "checks the order so far",
    "wrap-up": "asks if there is anything else",
}


@dataclass(frozen=True)
class Answer:
    does: tuple[str, ...]
    says: tuple[str, ...]
    options: tuple[str, ...]
    steps: tuple[tuple[str, str], ...]

    def goes_like(self, other: "Answer", *, by_step: bool = False) -> bool:
        """Steps are known by their place, so they compare only within the same procedures."""
        alike = (self.does, self.options) == (other.does, other.options)
        return alike and (not by_step or self.steps == other.steps)


@dataclass(frozen=True)
class Turning:
    """Where a chat leaves its course. Nothing after it can be compared."""

    message: int
    said: str
    before: Answer
    after: Answer


@dataclass
class Comparison:
    title: str
    conversation: str = ""
    """Empty for a test conversation."""
    answers: int = 0
    turning: Turning | None = None
    reworded: list[tuple[str, str]] = field(default_factory=list)
    partly: bool = False
    """Whether its end was out of reach, as when it ran on an older version."""

    def add(self, message: int, said: str, before: Answer, after: Answer, *, by_step: bool) -> None:
        self.answers += 1
        if not before.goes_like(after, by_step=by_step):
            self.turning = Turning(message, said, before, after)
            return
        for edit, a, b, c, d in SequenceMatcher(None, before.says, after.says).get_opcodes():
            old, new = before.says[a:b], after.says[c:d]
            if edit != "equal" and len(old) == len(new):
                self.reworded += zip(old, new, strict=True)
            elif edit != "equal":
                self.reworded.append(("\n".join(old), "\n".join(new)))


def answer_in(events: Sequence[e.Event]) -> Answer:
    questions = [event for event in events if isinstance(event, e.Asked)]
    buttons = [f"[{choice.label}]" for asked in questions for choice in asked.choices]
    return Answer(
        does=tuple(filter(None, map(_deed, events))),
        says=tuple(filter(None, [*messages_of(events), *buttons])),
        options=tuple(c.value for q in questions if q.action not in _MENUS for c in q.choices),
        steps=tuple((x.step, x.outcome) for x in events if isinstance(x, e.StepEnded)),
    )


def _deed(event: e.Event) -> str:
    match event:
        case e.RequestStarted():
            return f"takes up {event.intent}"
        case e.ValueDoubted():
            return f"doubts {base_name(event.slot)}={event.value}"
        case e.CallStarted():
            return f"{'checks' if event.probe else 'calls'} {_call(event.tool, event.values)}"
        case e.CallFinished() if event.receipt.status != "ok":
            return f"gets “{event.receipt.status.replace('_', ' ')}” from {event.tool}"
        case e.Asked(action="confirm"):
            return f"reads back {', '.join(_call(x.tool, x.values) for x in event.changes)}"
        case e.Asked(action="ask" | "check-value"):
            verb = "asks for" if event.action == "ask" else "checks"
            return f"{verb} {', '.join(map(base_name, event.slots))}"
        case e.Asked():
            return _QUESTIONS.get(event.action, event.action)
        case e.HandedOff():
            return f"hands off ({event.reason})"
        case e.Ended():
            return "ends the chat"
    return ""


def _call(tool: str, values: Mapping[str, object]) -> str:
    return " ".join([tool, *(f"{name}={value}" for name, value in sorted(values.items()))])
