"""What to ask a reader about a slot, given the messages not yet read for it."""

from collections.abc import Sequence

from handrail.dialogue.candidates import is_bare
from handrail.dialogue.events import Candidate
from handrail.dialogue.listing import listed
from handrail.dialogue.questions import NONE, Question, QuestionKind
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import Message
from handrail.service.slots import Option, Slot


def unread_for(turn: Turn, slot: Slot) -> list[Message]:
    through = turn.request.read_through.get(slot.name, 0)
    if slot.always_ask:
        pending = turn.view.pending
        if not (pending and slot.name in (*pending.asked.slots, *turn.view.values)):
            return []
        through = max(through, pending.seq)
    return [m for m in turn.request.messages if m.seq > through and not m.press]


def fresh_candidates(turn: Turn, slot: Slot) -> list[Candidate]:
    """The candidates in those messages, less any that another slot has a better claim to."""
    view = turn.view
    if all(c.slot != slot.name for c in view.candidates):
        return []
    unread = {message.seq for message in unread_for(turn, slot)}
    asked = view.pending.asked.slots if view.pending else ()
    others = [c for c in view.candidates if c.slot != slot.name]
    taken = {c.typed for c in others if c.slot in view.values and _fills(turn, c)}
    if slot.name not in asked:
        taken |= {c.typed for c in others if c.slot in asked and c.message in unread}
    fresh = [
        c
        for c in view.candidates
        if c.slot == slot.name and c.message in unread and c.typed not in taken
    ]
    # One message may hold two requests, each with its own order.
    own = [c for c in fresh if c.typed in turn.request.words]
    return [c for c in fresh if c in own or all(c.message != mine.message for mine in own)]


def _fills(turn: Turn, candidate: Candidate) -> bool:
    return turn.view.values[candidate.slot].value == candidate.value


def plain_candidate(turn: Turn, slot: Slot, rivals: Sequence[str]) -> Candidate | None:
    """The one value in a message of nothing but values, if no rival slot could take it."""
    fresh, candidates = fresh_candidates(turn, slot), turn.view.candidates
    if len({candidate.value for candidate in fresh}) != 1:
        return None
    last = fresh[-1]
    text = next(m.text for m in turn.request.messages if m.seq == last.message)
    contested = any(c.typed == last.typed and c.slot in rivals for c in candidates)
    return last if is_bare(text, candidates) and not contested else None


def slot_question(turn: Turn, slot: Slot) -> Question | None:
    """None when there is nothing to read."""
    if slot.words:
        return None
    pending, messages = turn.view.pending, unread_for(turn, slot)
    asked = bool(pending and pending.asked.action == "ask" and slot.name in pending.asked.slots)
    if slot.options or slot.records:
        said = [m.text for m in messages if not is_bare(m.text, turn.view.candidates)]
        if slot.options:
            return option_question(slot, said, asked) if said else None
        worth_asking = said and len(turn.records(slot.name)[1]) > 1
        return record_question(turn, slot, said, asked) if worth_asking else None
    fresh = fresh_candidates(turn, slot)
    current = turn.view.values.get(slot.name)
    open_to_words = not current or (pending and pending.asked.action == "confirm")
    if not fresh and messages and open_to_words and len(own := listed(turn, slot)) > 1:
        named = [Option(value, record.name) for value, record in own.items()]
        return _question("record", slot, named, [m.text for m in messages], asked)
    if all(current and candidate.value == current.value for candidate in fresh):
        return None
    options = {candidate.value: Option(candidate.value, candidate.typed) for candidate in fresh}
    said = [m.text for m in messages if any(candidate.message == m.seq for candidate in fresh)]
    return _question("candidate", slot, list(options.values()), said, asked)


def record_question(turn: Turn, slot: Slot, said: Sequence[str], asked: bool = False) -> Question:
    records = [Option(record.name, record.name) for record in turn.records(slot.name)[1]]
    return _question("record", slot, records, said, asked)


def option_question(slot: Slot, said: Sequence[str] = (), asked: bool = False) -> Question:
    return _question("option", slot, slot.options, said, asked)


def _question(
    kind: QuestionKind, slot: Slot, options: Sequence[Option], said: Sequence[str], asked: bool
) -> Question:
    subject = f"{slot.label} ({slot.role})" if slot.role else slot.label
    unstated = Option(
        NONE, "The customer has not said, or it is none of these", examples=slot.silent
    )
    prompt = f"Which is the {subject}, by the customer's latest word on it?"
    return Question(
        kind=kind,
        gate="value",
        prompt=prompt,
        options=(*options, unstated),
        said=tuple(said),
        slot=slot.name,
        subject=subject,
        asked=asked,
    )
