"""The values that a message offers for each slot, found once and kept in the view."""

from collections.abc import Iterable, Sequence

from handrail.dialogue import patterns
from handrail.dialogue.events import Candidate
from handrail.dialogue.names import find_names
from handrail.dialogue.patterns import Found
from handrail.dialogue.phrasing import words
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import Message
from handrail.service.slots import Slot

MOST_A_SLOT = 8
"""From one message. The last ones are kept, since a later value overrides an earlier."""


def extract(turn: Turn, messages: Iterable[Message]) -> tuple[Candidate, ...]:
    return tuple(
        Candidate(slot=slot.name, value=found.value, typed=found.typed, message=message.seq)
        for message in messages
        if not message.press
        for slot in turn.service.slots.values()
        if slot.name not in turn.service.staff_slots
        for found in _find(turn, slot, message.text)[-MOST_A_SLOT:]
    )


def _find(turn: Turn, slot: Slot, text: str) -> list[Found]:
    if slot.date:
        from handrail.dialogue.dates import find_dates  # Most stores have no date slot.

        return find_dates(text, turn.today, slot.date, turn.service.locale)
    if slot.names:
        return find_names(slot.names, text)
    return patterns.find(slot.pattern, text, turn.service.locale) if slot.pattern else []


def is_ambiguous(candidates: Sequence[Candidate], slot: str, value: str) -> bool:
    """Whether the words for a value could as well mean another, which only the customer knows."""
    own = [candidate for candidate in candidates if candidate.slot == slot]
    latest = [(each.message, each.typed) for each in own if each.value == value][-1:]
    return any(each.value != value and (each.message, each.typed) in latest for each in own)


def is_bare(text: str, candidates: Sequence[Candidate]) -> bool:
    """Whether it holds values and nothing else, and so needs no reader."""
    rest = text
    for candidate in sorted(candidates, key=lambda candidate: -len(candidate.typed)):
        # A value made of words, such as "today", may as well be an answer to something else.
        if any(char.isdigit() or char == "@" for char in candidate.typed):
            rest = rest.replace(candidate.typed, " ")
    return rest != text and set(words(rest)) <= {"and"}
