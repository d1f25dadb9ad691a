"""Fills slots from what the customer wrote, and redoes what rested on a corrected value."""

from collections.abc import Sequence
from datetime import date

from babel.dates import format_date

from handrail.dialogue import events as e
from handrail.dialogue.candidates import is_ambiguous
from handrail.dialogue.questions import NONE, Question
from handrail.dialogue.readings import Reading
from handrail.dialogue.slot_questions import plain_candidate, slot_question
from handrail.dialogue.turn import Reads, Turn
from handrail.service.slots import Slot


def read_slots(turn: Turn, names: Sequence[str]) -> Reads[None]:
    """Fill or correct the slots from messages that have not been read for them."""
    readings = yield from turn.read(*questions_for(turn, names))
    take(turn, names, readings)


def questions_for(turn: Turn, names: Sequence[str]) -> list[Question]:
    slots = [turn.service.slots[name] for name in names if not _plain(turn, name, names)]
    return [
        question
        for slot in slots
        if not (slot.system or slot.form or slot.photo) and (question := slot_question(turn, slot))
    ]


def take(turn: Turn, names: Sequence[str], readings: Sequence[Reading]) -> None:
    """Act on the answers to `questions_for`, and on the values that needed no question."""
    plain = [candidate for name in names if (candidate := _plain(turn, name, names))]
    for candidate in plain:
        set_value(turn, candidate.slot, candidate.value, "typed")
    for reading in readings:
        slot = turn.service.slots[reading.slot]
        if reading.top == NONE or (slot.records and not _record(turn, slot, reading.top)):
            continue
        if reading.picked and not is_ambiguous(turn.view.candidates, slot.name, reading.picked):
            set_value(turn, slot.name, reading.picked, "typed")
        elif differs(turn, reading) and worth_checking(turn, reading):
            doubt(turn, slot.name, reading.top)


def _plain(turn: Turn, name: str, among: Sequence[str]) -> e.Candidate | None:
    rivals = [other for other in among if other != name and other not in turn.view.values]
    return plain_candidate(turn, turn.service.slots[name], rivals)


def differs(turn: Turn, reading: Reading) -> bool:
    current = turn.view.values.get(reading.slot)
    return reading.top != NONE and (current is None or current.value != reading.top)


def worth_checking(turn: Turn, reading: Reading) -> bool:
    """A settled choice is not reopened on a hunch, but a newly typed value always matters."""
    if reading.question == "record" and turn.service.slots[reading.slot].listed_by:
        return False  # Buttons settle it better than a number that they never typed.
    return reading.question == "candidate" or reading.slot not in turn.view.values


def doubt(turn: Turn, name: str, value: str) -> None:
    turn.emit(e.ValueDoubted(slot=name, value=value, label=label_of(turn, name, value)))


def label_of(turn: Turn, name: str, value: str) -> str:
    slot = turn.service.slots[name]
    if slot.date:
        return format_date(date.fromisoformat(value), format="full", locale=turn.service.locale)
    return next((option.label for option in slot.options if option.key == value), value)


def set_value(turn: Turn, name: str, value: str, source: e.Source) -> None:
    put(turn, name, e.Value(value=value, label=label_of(turn, name, value)), source)


def put(turn: Turn, name: str, new: e.Value, source: e.Source) -> None:
    slot, old = turn.service.slots[name], turn.view.values.get(name)
    if old and old.value != new.value:
        _clear_picks_within(turn, _record(turn, slot, str(old.value)))
        undo_steps_using(turn, name)
    elif not old and name in lacked(turn):
        undo_steps_using(turn, name)
    step = turn.records(name)[0] if slot.records else None
    turn.emit(e.ValueSet(**dict(new), slot=name, source=source, keep=slot.keep, step=step))
    # Said again, a pick would overwrite what a pick within it gave, such as some units' price.
    again = old and (old.value, old.step) == (new.value, step)
    if not again and (record := _record(turn, slot, str(new.value))):
        supply(turn, record.values, step)


def lacked(turn: Turn) -> list[str]:
    """The slots for want of which a step was passed over."""
    steps = turn.view.request.steps.values() if turn.view.request else ()
    used = (name for ended in steps if ended.outcome == "skipped" for name in ended.used)
    return [name for name in used if name not in turn.view.values]


def supply(turn: Turn, values: dict[str, e.Value], step: str | None) -> None:
    """Take values that a tool reported."""
    for name, given in values.items():
        keep = turn.service.slots[name].keep
        turn.emit(e.ValueSet(**dict(given), slot=name, source="tool", keep=keep, step=step))


def _record(turn: Turn, slot: Slot, name: str) -> e.FoundRecord | None:
    records = turn.records(slot.name)[1] if slot.records else ()
    return next((record for record in records if record.name == name), None)


def _clear_picks_within(turn: Turn, record: e.FoundRecord | None) -> None:
    for name in [*turn.request.doubts, *turn.view.values] if record else ():
        if record and turn.service.slots[name].records in record.records:
            turn.emit(e.ValueCleared(slot=name))


def undo_steps_using(turn: Turn, name: str) -> None:
    undone: list[str] = []
    for step, ended in turn.request.steps.items():
        if ended.changed:
            undone.clear()  # A change that was made stands, and so does all that led to it.
        elif undone or name in ended.used:
            undone.append(step)
    for doubted in list(turn.request.doubts):
        # A yes to it would pick a record that is no longer on offer.
        if turn.service.slots[doubted].records and turn.records(doubted)[0] in undone:
            turn.emit(e.ValueCleared(slot=doubted))
    if undone:
        turn.emit(e.StepsUndone(steps=tuple(undone)))
    for value in list(turn.view.values.values()):
        if value.step in undone:
            turn.emit(e.ValueCleared(slot=value.slot))
