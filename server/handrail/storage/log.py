"""Reads and extends conversations' logs."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic import ValidationError
from sqlalchemy import Connection, bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session

from handrail.dialogue.desk_events.triage import Noted
from handrail.dialogue.events import EVENT_JSON, CustomerSaid, Event, Flagged, StaffSaid
from handrail.storage.statements import Statement
from handrail.storage.tables import StoredEvent, table_of

log = logging.getLogger(__name__)
LAST_SEQ = 2**63 - 1

_events = table_of(StoredEvent)
_INSERT = Statement(insert(_events))
_AFTER = Statement(
    select(_events.c.store, _events.c.seq, _events.c.at, _events.c.body)
    .where(_events.c.conversation == bindparam("conversation"), _events.c.seq > bindparam("after"))
    .order_by(_events.c.seq)
)


class Conflict(Exception):
    """The log already has an event with that number, or a message with that id."""


@dataclass(frozen=True, slots=True)
class Entry:
    seq: int
    at: datetime
    event: Event
    readable: bool = True
    """If not, `event` is a flag for staff that stands in for what was stored."""


@dataclass(frozen=True, slots=True)
class Tail:
    """The end of a log. `store` is empty if there is nothing in it."""

    store: str
    entries: list[Entry]


def message_id(event: Event) -> str | None:
    if isinstance(event, CustomerSaid):
        return f"customer:{event.client_id}"
    if isinstance(event, StaffSaid):
        return f"staff:{event.staff}:{event.client_id}"
    if isinstance(event, Noted):
        return f"note:{event.staff}:{event.client_id}"
    return None


def encode(store: str, conversation: str, entries: Iterable[Entry]) -> list[dict[str, object]]:
    return [
        {
            "conversation": conversation,
            "seq": entry.seq,
            "store": store,
            "at": entry.at,
            "kind": entry.event.kind,
            "message_id": message_id(entry.event),
            "body": entry.event.model_dump_json(),
        }
        for entry in entries
    ]


def extend(connection: Connection, encoded: Sequence[dict[str, object]]) -> None:
    try:
        _INSERT.run(connection, *encoded)
    except IntegrityError as error:
        raise Conflict from error


def read(session: Session, conversation: str, after: int = 0) -> Tail:
    found = _AFTER.rows(session, conversation=conversation, after=min(max(after, 0), LAST_SEQ))
    entries = [_decode(conversation, seq, at, body) for _, seq, at, body in found]
    return Tail(found[0][0] if found else "", entries)


def rewrite(session: Session, conversation: str, change: Callable[[Event], Event]) -> None:
    """Only for erasure. An event that cannot be read gives way to the flag that stands for it."""
    for entry in read(session, conversation).entries:
        event = change(entry.event)
        stored = update(_events).filter_by(conversation=conversation, seq=entry.seq)
        session.exec(stored.values(kind=event.kind, body=event.model_dump_json()))


def conversations_holding(session: Session, text: str) -> list[str]:
    """Reads the whole log, so it is for rare use."""
    holding = _events.c.body.icontains(text, autoescape=True)
    return list(session.scalars(select(_events.c.conversation).where(holding).distinct()))


def has_message(session: Session, conversation: str, message: Event) -> bool:
    query = select(_events.c.seq).where(
        _events.c.conversation == conversation, _events.c.message_id == message_id(message)
    )
    return session.scalar(query) is not None


def conversation_ids(session: Session) -> list[str]:
    return list(session.scalars(select(_events.c.conversation).distinct()))


def _decode(conversation: str, seq: int, at: datetime, body: str) -> Entry:
    try:
        return Entry(seq, at, EVENT_JSON.validate_json(body))
    except ValidationError:
        log.error("Event %d of conversation %s cannot be read", seq, conversation)
        return Entry(seq, at, Flagged(why=f"Event {seq} cannot be read."), readable=False)
