"""Everything that a reader makes of one typed reply, asked for in a single batch."""

from dataclasses import dataclass

from handrail.dialogue import events as e
from handrail.dialogue import values
from handrail.dialogue.candidates import is_bare
from handrail.dialogue.mentions import Topics, topic_questions, topics_in
from handrail.dialogue.questions import QuestionKind
from handrail.dialogue.read_backs import typed_answer, without_echo
from handrail.dialogue.readings import Reading
from handrail.dialogue.stock import stock_question
from handrail.dialogue.turn import Reads, Turn

_ALWAYS: tuple[QuestionKind, ...] = ("escalation", "instruction", "move")
_IN_ANSWER_TO: dict[e.Action | None, tuple[QuestionKind, ...]] = {
    "confirm": ("confirm",),
    "check-value": ("yes_no",),
    "ask-fixed": ("fixed",),
    "repeat-ask": ("yes_no",),
    "repeat-check": ("yes_no",),
    "wrap-up": ("more", "yes_no"),
}


@dataclass(frozen=True)
class Reply:
    text: str
    stock: dict[QuestionKind, Reading]
    topics: Topics | None
    """None, and `stock` empty, when the reply is nothing but values for the request in hand."""
    slots: tuple[str, ...]
    """The slots that were asked for, and those that it might correct."""
    of_slots: tuple[Reading, ...]

    def picked(self, kind: QuestionKind) -> str | None:
        return self.stock[kind].picked if kind in self.stock else None

    @property
    def answer(self) -> str | None:
        """What it says to a read-back or a yes-or-no question."""
        if "confirm" in self.stock:
            return typed_answer(self.stock["confirm"], self.text)
        return self.picked("yes_no") or self.picked("fixed")


def read_reply(turn: Turn, text: str) -> Reads[Reply]:
    view = turn.view
    asked = view.pending.asked if view.pending else None
    text = without_echo(asked, text) if asked else text
    slots: tuple[str, ...] = ()
    if view.request:
        # At a read-back they may yet say what an earlier step was passed over for.
        lacked = values.lacked(turn) if asked and asked.action == "confirm" else ()
        slots = tuple(dict.fromkeys([*(asked.slots if asked else ()), *view.values, *lacked]))
    bare = view.request and is_bare(text, view.candidates)
    kinds = () if bare else (*_ALWAYS, *_IN_ANSWER_TO.get(asked.action if asked else None, ()))
    on_topics = [] if bare else topic_questions(turn, text)
    on_slots = values.questions_for(turn, slots)
    readings = iter(
        (yield from turn.read(*(stock_question(k, text) for k in kinds), *on_topics, *on_slots))
    )
    stock = {kind: next(readings) for kind in kinds}
    topics = topics_in(on_topics, [next(readings) for _ in on_topics]) if on_topics else None
    return Reply(text, stock, topics, slots, tuple(readings))
