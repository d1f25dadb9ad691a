"""Finds the conversations of one customer, and counts what each holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlmodel import Session

from handrail.dialogue import events as e
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.desk_events.triage import Noted
from handrail.dialogue.desk_events.visitors import ContextSet, PhotoSent
from handrail.dialogue.desk_events.waiting import EmailLeft
from handrail.storage import log
from handrail.storage.log import Entry
from handrail.storage.tables import Conversation

_ADDRESS = re.compile(r"(?<![\w.%+'-])[\w.%+'-]{1,64}@(?:[\w-]+\.)+[\w-]+")


@dataclass(frozen=True)
class Holding:
    """What the desk holds of one conversation."""

    row: Conversation
    entries: Sequence[Entry]
    """Those since it was last erased."""
    theirs: bool = True
    """False if the address only comes up in it, so that it may be someone else's."""

    @property
    def counts(self) -> dict[str, int]:
        kinds = {
            "message": (e.CustomerSaid, e.StaffSaid, e.AgentSaid, e.Asked),
            "private note": (Noted,),
            "photo": (PhotoSent,),
            "tool call": (e.CallStarted,),
        }
        events = [entry.event for entry in self.entries]
        return {name: sum(isinstance(x, kind) for x in events) for name, kind in kinds.items()}


def of_conversation(session: Session, conversation: str) -> Holding | None:
    if (row := session.get(Conversation, conversation)) is None:
        return None
    entries = log.read(session, conversation).entries
    erased = max((entry.seq for entry in entries if isinstance(entry.event, Erased)), default=0)
    return Holding(row, [entry for entry in entries if entry.seq > erased])


def of_customer(session: Session, email: str) -> list[Holding]:
    """Every conversation that the address occurs in, the oldest first. It is in lower case."""
    found = []
    for conversation in log.conversations_holding(session, email):
        if holding := of_conversation(session, conversation):
            events = [entry.event for entry in holding.entries]
            if any(email in _addresses(event.model_dump()) for event in events):
                found.append(Holding(holding.row, holding.entries, email in _own_addresses(events)))
    return sorted(found, key=lambda holding: holding.row.created)


def _own_addresses(events: Sequence[e.Event]) -> set[str]:
    """The last one given in each way. If none was, any that the customer wrote."""
    given: dict[str, object] = {}
    for event in events:
        match event:
            case (
                e.ValueSet(slot="email", value=email)
                | EmailLeft(email=email)
                | Verified(email=email)
            ):
                given[event.kind] = email
            case ContextSet():
                given[event.kind] = event.values
    written = [event.text for event in events if isinstance(event, e.CustomerSaid)]
    return set(_addresses(given)) or set(_addresses(written))


def _addresses(value: object) -> Iterator[str]:
    match value:
        case str():
            yield from (address.lstrip(".'") for address in _ADDRESS.findall(value.lower()))
        case dict():
            yield from _addresses([*value, *value.values()])
        case list() | tuple():
            for each in value:
                yield from _addresses(each)
