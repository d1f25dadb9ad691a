"""What a slot's `listed_by` tool found for a verified customer, such as their orders."""

from handrail.dialogue import patterns
from handrail.dialogue.events import FoundRecord
from handrail.dialogue.turn import Turn
from handrail.service.slots import Slot


def list_step(slot: Slot) -> str:
    return f"list.{slot.name}"


def listed(turn: Turn, slot: Slot) -> dict[str, FoundRecord]:
    """By the value that each stands for, the latest last, as "the last one" would have it."""
    result = turn.request.results.get(list_step(slot))
    records = [record for found in result.records.values() for record in found] if result else []
    return {_as_if_typed(turn, slot, record): record for record in reversed(records)}


def _as_if_typed(turn: Turn, slot: Slot, record: FoundRecord) -> str:
    """Claims go by the value, so picking an order and typing it must spell it alike."""
    value = next(iter(record.values.values())).label
    found = patterns.find(slot.pattern or "", value, turn.service.locale)
    return found[0].value if len(found) == 1 and value.endswith(found[0].typed) else value
