"""Asks for the values that a step lacks, and checks those that are in doubt."""

from collections.abc import Sequence

from babel.lists import format_list

from handrail.dialogue import events as e
from handrail.dialogue import own_words, picking, several, values
from handrail.dialogue.buttons import PERSON
from handrail.dialogue.forms import ask_form
from handrail.dialogue.memory import details
from handrail.dialogue.turn import Reads, Turn
from handrail.service.slots import Slot
from handrail.service.tools import Need, slots_in


def collect(turn: Turn, needs: Sequence[Need]) -> Reads[bool]:
    """Whether every need is filled. If not, the customer has been asked."""
    yield from gather(turn, needs)
    for slot in (turn.service.slots[name] for name in slots_in(needs)):
        if slot.several and (named := (yield from several.listen(turn, slot))):
            turn.emit(e.ValueCleared(slot=slot.name))
            _ask(turn, [slot], named)
            return False
    if check_doubts(turn):
        return False
    missing = [_next_to_ask(turn, need) for need in needs if not first_filled(turn, need)]
    askable = [slot for slot in missing if not slot.system]
    if picking.fetch_list(turn, askable):
        return False
    if askable:
        _ask(turn, [slot for slot in askable if not slot.form] or askable[:1])
    elif missing:
        raise LookupError(f"no step before this one supplied {missing[0].name}")
    return not missing


def gather(turn: Turn, needs: Sequence[Need]) -> Reads[None]:
    """Fill what can be filled without asking."""
    if turn.view.aside:
        return
    for name in slots_in(needs):
        if (given := turn.request.given.get(name)) is not None:
            values.set_value(turn, name, given, "typed")
    picking.fill_email(turn, slots_in(needs))
    yield from values.read_slots(turn, slots_in(needs))
    details.forget_refused(turn)
    for need in needs:
        for name in slots_in([need]):
            if not first_filled(turn, need) and name not in turn.request.doubts:
                _fill_from_before(turn, turn.service.slots[name])


def first_filled(turn: Turn, need: Need) -> str | None:
    return next((name for name in slots_in([need]) if name in turn.view.values), None)


def _next_to_ask(turn: Turn, need: Need) -> Slot:
    slots = [turn.service.slots[name] for name in slots_in([need])]
    return next((slot for slot in slots if not (slot.system or _given_up(turn, slot))), slots[-1])


def _given_up(turn: Turn, slot: Slot) -> bool:
    nothing_to_pick = slot.records and not turn.records(slot.name)[1]
    return (
        bool(nothing_to_pick)
        or turn.view.missed(f"slot:{slot.name}") >= turn.service.conduct.most_unclear
    )


def _fill_from_before(turn: Turn, slot: Slot) -> None:
    if slot.photo:
        if turn.view.photo:
            sent = e.Value(value=turn.view.photo, label=turn.line("photo-attached"))
            values.put(turn, slot.name, sent, "photo")
        return
    if slot.words:
        own_words.fill_unasked(turn, slot)
        return
    if slot.records:
        records = turn.records(slot.name)[1]
        if len(records) == 1:
            values.set_value(turn, slot.name, records[0].name, "tool")
        return
    if details.offer(turn, slot):
        return
    if turn.view.verified and slot.listed_by:
        picking.pick_the_obvious(turn, slot)
        return
    own = {message.seq for message in turn.request.messages}
    candidates = turn.view.candidates
    earlier = {c.value for c in candidates if c.slot == slot.name and c.message not in own}
    earlier -= {str(value.value) for value in turn.view.values.values()}
    # It was given for another request, so it may well not hold for this one.
    if len(earlier) == 1:
        values.doubt(turn, slot.name, earlier.pop())


def check_doubts(turn: Turn) -> bool:
    doubted = next(iter(turn.request.doubts.values()), None)
    if doubted:
        wanted = turn.service.slots[doubted.slot].label
        text = turn.line(details.check_line(turn, doubted), wanted=wanted, value=doubted.label)
        choices = turn.buttons(yes="yes", no="no")
        turn.emit(e.Asked(action="check-value", text=text, choices=choices, slots=(doubted.slot,)))
    return doubted is not None


def _ask(turn: Turn, slots: Sequence[Slot], named: Sequence[str] = ()) -> None:
    for slot in slots:
        if _given_up(turn, slot):
            turn.hand_off("missing_value", f"The agent could not get the {slot.label}.")
            return
    if any(e.Missed(about=f"slot:{slot.name}") in turn.events for slot in slots):
        hints = [turn.line("hint", wanted=s.label, hint=s.hint) for s in slots if s.hint]
        lacking = any(isinstance(x, e.Read) and x.reading.picked == "lacking" for x in turn.events)
        lines = [*hints, turn.line("lacking")] if lacking else [turn.line("missed"), *hints]
        turn.emit(e.AgentSaid(text=" ".join(lines)))
    if slots[0].form:
        ask_form(turn, slots[0], {}, {})
        return
    for slot in slots:
        if own := picking.choices(turn, slot):
            text = turn.line("pick", wanted=slot.label)
            turn.emit(e.Asked(action="ask", text=text, choices=own, slots=(slot.name,)))
            return
    choices = _choices(turn, slots[0], named) if len(slots) == 1 else ()
    if slots[0].words:
        choices += turn.buttons(**{PERSON: "person"})
    own_line = f"ask.{slots[0].name}" if len(slots) == 1 else "ask"
    line = own_line if own_line in turn.service.lines else "ask-which" if choices else "ask"
    wanted = format_list([slot.label for slot in slots], locale=turn.service.locale)
    names = tuple(slot.name for slot in slots)
    text = turn.line(line, wanted=wanted)
    photo = any(slot.photo for slot in slots)
    turn.emit(e.Asked(action="ask", text=text, choices=choices, slots=names, photo=photo))


def _choices(turn: Turn, slot: Slot, named: Sequence[str]) -> tuple[e.Choice, ...]:
    if slot.records:
        return several.buttons(turn, slot, named)
    return tuple(e.Choice(value=option.key, label=option.label) for option in slot.options)


def answer_check(turn: Turn, name: str, answer: str | None) -> None:
    """Take the reply to a check: "yes", "no", or None when it was neither."""
    doubted = turn.request.doubts.get(name)
    if doubted is None:
        return  # The reply gave the value itself.
    if answer == "yes":
        values.put(turn, name, e.Value(value=doubted.value, label=doubted.label), "checked")
    elif answer == "no":
        turn.emit(e.ValueCleared(slot=name, rejected=True))
    elif turn.miss(f"check:{name}") >= turn.service.conduct.most_unclear:
        turn.hand_off("low_confidence", f"No clear answer on the {turn.service.slots[name].label}.")
    else:
        turn.say("missed")


def explain(turn: Turn, asked: e.Asked) -> None:
    slots = [turn.service.slots[name] for name in asked.slots]
    reasons = dict.fromkeys(slot.why for slot in slots if slot.why)
    turn.emit(e.AgentSaid(text=" ".join(reasons) or turn.line("why")))
