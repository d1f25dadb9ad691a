"""One turn in the making: the events so far, and the view that they lead to."""

from collections.abc import Generator, Iterable
from datetime import date
from typing import Any, TypeAlias, TypeVar

from jinja2 import UndefinedError

from handrail.dialogue import events as e
from handrail.dialogue.desk_events.articles import Search
from handrail.dialogue.fold import apply
from handrail.dialogue.memory.held import Memory
from handrail.dialogue.questions import Question
from handrail.dialogue.readings import Reading
from handrail.dialogue.view import Request, View
from handrail.service.identity import page_fact
from handrail.service.lines import render
from handrail.service.services import CheckedService
from handrail.service.steps import HandoffReason

T = TypeVar("T")
Reads: TypeAlias = Generator[list[Question] | Search, Any, T]
"""Part of a turn that may stop for a reader's answers or a search, which the caller brings."""
ENDS_A_TURN = (e.Asked, e.CallStarted, e.HandedOff, e.Ended)


class Turn:
    def __init__(self, service: CheckedService, view: View, today: date = date.min) -> None:
        self.service, self.view, self.today = service, view, today
        self.events: list[e.Event] = []
        self.memory: Memory | None = None
        """Brought by the caller, unless the agent has none. What is used of it is logged."""
        self.has_articles = False

    @property
    def over(self) -> bool:
        """Whether it is now someone else's move: the customer's, a tool's or a person's."""
        return bool(self.events) and isinstance(self.events[-1], ENDS_A_TURN)

    @property
    def request(self) -> Request:
        assert self.view.in_hand, "no request is in hand"
        return self.view.in_hand

    def emit(self, event: e.Event) -> None:
        if isinstance(event, e.AgentSaid) and event.card and event.card.plain:
            event = e.AgentSaid(text=event.card.as_text())
        self.events.append(event)
        apply(self.view, event)

    def start(self, intent: str, words: str = "") -> None:
        aside, shape = self.service.intents[intent].aside, self.service.shapes[intent]
        self.emit(e.RequestStarted(intent=intent, aside=aside, words=words, shape=shape))

    def read(self, *questions: Question) -> Reads[list[Reading]]:
        readings: list[Reading] = (yield list(questions)) if questions else []
        for reading in readings:
            self.emit(e.Read(reading=reading))
        return readings

    def miss(self, about: str) -> int:
        """Count a miss, and give the number so far."""
        self.emit(e.Missed(about=about))
        return self.view.missed(about)

    def outcome(self, step: str) -> e.StepOutcome | None:
        ended = self.request.steps.get(step)
        return ended.outcome if ended else None

    def end_step(
        self, step: str, outcome: e.StepOutcome, used: Iterable[str] = ()
    ) -> e.StepOutcome:
        self.emit(e.StepEnded(step=step, outcome=outcome, used=tuple(dict.fromkeys(used))))
        return outcome

    def line(self, name: str, /, **values: object) -> str:
        shown = {slot: value.label for slot, value in self._values().items()}
        known = self._facts() | shown | values
        try:
            return render(self.service.lines[name], known)
        except (UndefinedError, TypeError):
            # No check can tell whether a slot or a tool's fact will be there by now.
            return render(self.service.declared_lines.get(name, self.service.lines[name]), known)

    def say(self, name: str, /, **values: object) -> None:
        self.emit(e.AgentSaid(text=self.line(name, **values)))

    def buttons(self, **lines: str) -> tuple[e.Choice, ...]:
        """Choices by value, each labelled with one of the `button.` lines."""
        if self.service.conduct.place_for("request") != "inbox":
            lines = {value: name for value, name in lines.items() if name != "person"}
        return tuple(e.Choice(value=v, label=self.line(f"button.{n}")) for v, n in lines.items())

    def hand_off(
        self, reason: HandoffReason, note: str = "", *, owed: bool = False, tags: Iterable[str] = ()
    ) -> None:
        """With `owed`, staff have something to finish, so it goes to the inbox in any store."""
        place = self.service.conduct.place_for(reason)
        if place == "inbox" or owed or self.view.approvals:
            own_line = f"handoff.{reason}"
            self.say(own_line if own_line in self.service.lines else "handoff")
            self.leave_to_staff(reason, note, tags)
            return
        if reason == "safety":
            self.say("no-person.safety")
        self.say(f"no-person.{place}")
        self.emit(e.HandedOff(reason=reason, note=note, to=place))

    def leave_to_staff(self, reason: HandoffReason, note: str, tags: Iterable[str] = ()) -> None:
        if picks := [each.given[-1][1] for each in self.view.queue if each.given]:
            note = f"{note} They also asked about: {', '.join(picks)}.".strip()
        self.emit(e.HandedOff(reason=reason, note=note, tags=tuple(tags)))

    def known(self) -> dict[str, Any]:
        """The facts and canonical values by name, as rules see them."""
        return self._facts() | {slot: value.value for slot, value in self._values().items()}

    def records(self, slot: str) -> tuple[str | None, tuple[e.FoundRecord, ...]]:
        """The step that last reported records for a slot, and those records."""
        name = self.service.slots[slot].records
        for step, result in reversed(self.request.results.items()):
            if name in result.records:
                return step, result.records[name]
            for record in self._picked_among(result):
                if name in record.records:
                    return step, record.records[name]
        return None, ()

    def _picked_among(self, result: e.CallFinished) -> Iterable[e.FoundRecord]:
        for name, picked in self.view.values.items():
            found = name in self.service.slots and self.service.slots[name].records
            yield from (r for r in result.records.get(found or "", ()) if r.name == picked.value)

    def _results(self) -> Iterable[e.CallFinished]:
        return self.view.in_hand.results.values() if self.view.in_hand else ()

    def _values(self) -> dict[str, e.Value]:
        given = {slot: v for result in self._results() for slot, v in result.values.items()}
        return {**given, **self.view.values}

    def _facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = dict(self.service.facts)
        facts |= {page_fact(key): value for key, value in self.view.context}
        for result in self._results():
            facts |= result.facts
        for name, picked in self.view.values.items() if self.view.in_hand else ():
            if name in self.service.slots and self.service.slots[name].records:
                for record in self.records(name)[1]:
                    facts |= record.facts if record.name == picked.value else {}
        return facts
