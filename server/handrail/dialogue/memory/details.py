"""Offers what a customer gave in an earlier chat. A value from memory is only ever a doubt."""

from collections.abc import Collection, Sequence

from handrail.dialogue import events as e
from handrail.dialogue import values
from handrail.dialogue.desk_events.memory import Detail, DetailForgotten, DetailOffered
from handrail.dialogue.memory.held import ORDER
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import View
from handrail.service.slots import Slot


def offer(turn: Turn, slot: Slot) -> bool:
    """Whether memory had a value for the slot, which is now to be checked."""
    memory, order = turn.memory, turn.view.recalled_order
    if not (memory and memory.is_for(turn.view)):
        return False
    detail = next((each for each in memory.details if each.slot == slot.name), None)
    if order and slot.name == ORDER:
        offered = DetailOffered(slot=ORDER, value=order, label=order, of_chat=True)
    elif detail and slot.name not in turn.request.offered and _fits(slot, detail):
        label = detail.label if slot.form else values.label_of(turn, slot.name, str(detail.value))
        offered = DetailOffered(slot=slot.name, value=detail.value, label=label)
    else:
        return False
    turn.emit(offered)
    turn.emit(e.ValueDoubted(slot=slot.name, value=offered.value, label=offered.label))
    return True


def _fits(slot: Slot, detail: Detail) -> bool:
    """The slot may have been declared otherwise when the detail was given."""
    if isinstance(detail.value, dict):
        needed = {field.name for field in slot.form if not field.optional}
        return needed <= detail.value.keys() <= {field.name for field in slot.form}
    keys = [option.key for option in slot.options]
    return not slot.form and (not keys or detail.value in keys)


def check_line(turn: Turn, doubted: e.ValueDoubted) -> str:
    offered = turn.request.offered.get(doubted.slot)
    if not offered or offered.value != doubted.value:
        return "check-value"
    return "recall.check-order" if offered.of_chat else "memory.check"


def forget_refused(turn: Turn) -> None:
    """Forget each detail that was offered and then turned down, corrected or refused by a tool."""
    for slot, offered in list(turn.request.offered.items()):
        held = turn.request.doubts.get(slot) or turn.view.values.get(slot)
        if offered and not offered.of_chat and not (held and held.value == offered.value):
            turn.emit(DetailForgotten(slot=slot))
            if not held and turn.view.pending and turn.view.pending.asked.action == "check-value":
                turn.say("memory.forgotten")


def news(view: View, events: Sequence[e.Event], slots: Collection[str]) -> dict[str, Detail | None]:
    """What to keep or, with None, forget, after events that the view has taken in.

    A value is kept once it has been acted on, by a tool or by a task for staff.
    """
    changed: dict[str, Detail | None] = {}
    used: Collection[str] = ()
    for event in events:
        match event:
            case DetailForgotten():
                changed[event.slot] = None
            case e.CallFinished() if view.finished and view.finished[1].key == event.key:
                call = view.finished[0]
                if event.receipt.status in ("ok", "needs_approval") and not call.probe:
                    used = call.used
            case e.HandedOff() if event.tags:
                used = view.values
    for slot in used:
        if slot in slots and (held := view.values.get(slot)) and held.source != "tool":
            changed[slot] = Detail(slot=slot, value=held.value, label=held.label)
    return changed
