"""Lets a customer pick several records at once. Each is then seen through by itself."""

from collections.abc import Sequence
from dataclasses import replace

from babel.lists import format_list

from handrail.dialogue import events as e
from handrail.dialogue import phrasing, values
from handrail.dialogue.buttons import BETWEEN_PICKS
from handrail.dialogue.slot_questions import record_question
from handrail.dialogue.turn import Reads, Turn
from handrail.service.slots import Slot

MOST_BUTTONS = 12


def buttons(turn: Turn, slot: Slot, named: Sequence[str] = ()) -> tuple[e.Choice, ...]:
    names = [record.name for record in turn.records(slot.name)[1]]
    choices = [e.Choice(value=name, label=name) for name in names if len(names) <= MOST_BUTTONS]
    if 1 < len(named) < len(names):
        label = format_list(list(named), locale=turn.service.locale)
        choices.append(e.Choice(value=BETWEEN_PICKS.join(named), label=label))
    if slot.several and len(names) > 1:
        choices.append(e.Choice(value=BETWEEN_PICKS.join(names), label=turn.line("button.all")))
    return tuple(choices)


def press(turn: Turn, name: str, value: str) -> None:
    if turn.service.slots[name].several and BETWEEN_PICKS in value:
        said = "\n".join(each.text for each in turn.request.messages if not each.press)
        _split(
            turn, name, [e.Pick(name=x, words=said) for x in value.split(BETWEEN_PICKS)], "button"
        )
    else:
        values.set_value(turn, name, value, "button")


def listen(turn: Turn, slot: Slot) -> Reads[list[str]]:
    """Take several picks if that is plainly meant. Gives those that were only mentioned."""
    request, names = turn.request, [record.name for record in turn.records(slot.name)[1]]
    mark = f"{slot.name}/several"
    through = request.read_through.get(mark, 0)
    fresh = [each for each in request.messages if each.seq > max(through, 1) and not each.press]
    held, pending = turn.view.values.get(slot.name), turn.view.pending
    if len(names) < 2 or not fresh or (held and held not in turn.events):
        return []
    asked = bool(pending and slot.name in pending.asked.slots)
    text = fresh[-1].text if asked else "\n".join(each.text for each in fresh)
    earlier = [each.text for each in request.messages[:-1] if asked and not each.press]
    pieces = phrasing.clauses(text.replace(" & ", " and "))
    if len(pieces) < 2:
        return []
    questions = [replace(record_question(turn, slot, [each]), slot=mark) for each in pieces]
    picked = [reading.picked for reading in (yield from turn.read(*questions))]
    named = list(dict.fromkeys(filter(None, picked)))
    if len(named) < 2 or phrasing.corrects(text):
        return []
    # "I bought a tent and a stove, and it leaks" names two, and is about one.
    wanted = phrasing.asks(pieces[picked.index(named[0])]) or phrasing.names(text, "both")
    if not (asked or (wanted and len(named) == len([each for each in picked if each]))):
        return named

    def words_for(name: str) -> str:
        own = [piece for piece, pick in zip(pieces, picked, strict=True) if pick in (name, None)]
        return "\n".join([*earlier, " ".join(own)])

    _split(turn, slot.name, [e.Pick(name=x, words=words_for(x)) for x in named], "typed")
    return []


def _split(turn: Turn, slot: str, picks: Sequence[e.Pick], source: e.Source) -> None:
    step = turn.records(slot)[0]
    used = turn.request.steps[step].used if step in turn.request.steps else ()
    held = turn.view.values
    shared = {name: str(held[name].value) for name in used if name in held and not held[name].keep}
    turn.emit(e.RequestSplit(slot=slot, picks=tuple(picks), shared=shared))
    values.set_value(turn, slot, picks[0].name, source)
    turn.say("first-pick", name=picks[0].name)
