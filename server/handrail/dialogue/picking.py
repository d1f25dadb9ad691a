"""Spares a verified customer from typing their email address and their order's number."""

import re
from collections.abc import Sequence
from textwrap import shorten

from handrail.dialogue import events as e
from handrail.dialogue import values
from handrail.dialogue.calling import start
from handrail.dialogue.listing import list_step, listed
from handrail.dialogue.phrasing import capitalised
from handrail.dialogue.turn import Turn
from handrail.service.identity import EMAIL
from handrail.service.slots import Slot

NAME_SHOWN = 60
_LATEST = re.compile(r"\b(my|the) (latest|last|newest|most recent) (order|purchase)\b", re.I)
_OTHER = re.compile(r"\b(not|before|except)\W+(\w+\W+)?$", re.I)


def fill_email(turn: Turn, wanted: Sequence[str]) -> None:
    verified, held = turn.view.verified, turn.view.values.get(EMAIL)
    if verified and EMAIL in wanted and not (held and held.value == verified.email):
        values.set_value(turn, EMAIL, verified.email, "verified")


def fetch_list(turn: Turn, missing: Sequence[Slot]) -> bool:
    """Whether it has called a tool, to list what the customer can pick one of the slots from."""
    for slot in missing:
        if turn.view.verified and slot.listed_by and not turn.outcome(list_step(slot)):
            given = {EMAIL: turn.view.verified.email}
            start(turn, e.Change(step=list_step(slot), tool=slot.listed_by, values={**given}))
            return True
    return False


def pick_the_obvious(turn: Turn, slot: Slot) -> None:
    """The only one, or the latest if they said so. After a miss nothing is obvious."""
    found = list(listed(turn, slot))
    if not found or any(about.startswith("tries:") for about in turn.request.misses):
        return
    said = "\n".join(message.text for message in turn.request.messages)
    latest = _LATEST.search(said)
    if latest and not _OTHER.search(said[: latest.start()]):
        values.set_value(turn, slot.name, found[-1], "typed")
    elif len(found) == 1:
        values.set_value(turn, slot.name, found[0], "tool")


def choices(turn: Turn, slot: Slot) -> tuple[e.Choice, ...]:
    return tuple(
        e.Choice(value=value, label=_label(value, record))
        for value, record in listed(turn, slot).items()
    )


def _label(value: str, record: e.FoundRecord) -> str:
    name = shorten(record.name, NAME_SHOWN, placeholder="…")
    parts = [capitalised(name), value, *record.facts.values()]
    return " · ".join(str(part) for part in parts if part)
