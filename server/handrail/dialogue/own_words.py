"""Fills a slot with what the customer typed, for a tool to make sense of."""

from handrail.dialogue.slot_questions import unread_for
from handrail.dialogue.turn import Turn
from handrail.dialogue.values import set_value
from handrail.service.slots import Slot
from handrail.service.steps import Use, needs_left, walk
from handrail.service.tools import slots_in


def are_asked_for(turn: Turn) -> bool:
    asked = turn.view.pending.asked.slots if turn.view.pending else ()
    return any(turn.service.slots[name].words for name in asked)


def begin(turn: Turn, intent: str) -> bool:
    """Whether the intent's first step goes by the customer's words, as a search does."""
    first = (x for x in walk(turn.service.intents[intent].procedure[:1]) if isinstance(x, Use))
    needs = (need for step in first for need in needs_left(step, turn.service.tool(step.tool)))
    return any(turn.service.slots[name].words for name in slots_in(list(needs)))


def fill_unasked(turn: Turn, slot: Slot) -> None:
    """With what they have said so far, which may be nothing. Once refused, it is asked for."""
    if not (slot.always_ask or slot.name in turn.request.read_through):
        _fill(turn, slot)


def take_reply(turn: Turn) -> None:
    for name in turn.view.pending.asked.slots if turn.view.pending else ():
        if turn.service.slots[name].words:
            _fill(turn, turn.service.slots[name])


def _fill(turn: Turn, slot: Slot) -> None:
    """A line for each turn, the latest last."""
    request, latest = turn.request, turn.view.latest
    typed = unread_for(turn, slot) if slot.always_ask else request.messages
    turns = [[m] for m in typed if m not in latest] + [[m for m in typed if m in latest]]
    lines = (" ".join(w for m in each if not m.press for w in m.text.split()) for each in turns)
    # One message may hold two requests, each with its own words.
    own = (request.words if request.words and request.words in x else x for x in lines)
    set_value(turn, slot.name, "\n".join(filter(None, own)), "typed")
