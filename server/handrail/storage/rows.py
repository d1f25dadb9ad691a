"""The row that sums a conversation up for the inbox, and how it follows from the log."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypeAlias

from sqlalchemy import Connection
from sqlmodel import Session, col, select

from handrail.dialogue import events as e
from handrail.dialogue.view import View
from handrail.storage.engines import upsert
from handrail.storage.log import Entry
from handrail.storage.tables import Conversation, table_of

Columns: TypeAlias = dict[str, Any]
"""A `Conversation` as a plain dict, which is far cheaper to build on every turn."""
PREVIEW_LENGTH = 140

_rows = table_of(Conversation)
_insert = upsert(_rows)
_SAVE = _insert.on_conflict_do_update(
    index_elements=["id"],
    set_={name: _insert.excluded[name] for name in Conversation.model_fields if name != "id"},
    where=_rows.c.seq <= _insert.excluded.seq,  # A rebuild must not undo a later append.
)


def first_row(store: str, conversation: str, at: datetime) -> Columns:
    known = {"id": conversation, "store": store, "preview": "", "created": at}
    return dict.fromkeys(Conversation.model_fields) | known


def advance(row: Columns, entry: Entry, view: View) -> None:
    """`view` has already taken in the entry."""
    match entry.event:
        case e.CustomerSaid(text=text) | e.StaffSaid(text=text):
            row["preview"] = _one_line(text)[:PREVIEW_LENGTH]
        case e.RequestStarted(intent=intent, aside=False):
            row["intent"] = intent
        case e.ValueSet(slot="email", value=str(email)):
            row["email"] = _one_line(email)
        case e.ValueCleared(slot="email") if "email" not in view.values:
            row["email"] = None
    owner, with_agent = view.owner, view.status == "agent"
    row.update(
        seq=entry.seq,
        updated=entry.at,
        status=view.status,
        flagged=view.flagged,
        reason=view.handoff.reason if view.handoff and not with_agent else None,
        owner=owner and owner.staff,
        owner_name=owner and owner.name,
        waiting_since=(row["waiting_since"] or entry.at) if view.status == "waiting" else None,
    )


def save(connection: Connection, rows: Sequence[Columns]) -> None:
    connection.execute(_SAVE, rows)


def queue(session: Session, limit: int) -> list[Conversation]:
    """Up to `limit` of each status: the longest waiting first, then the latest of the rest."""
    longest, latest = col(Conversation.waiting_since).asc(), col(Conversation.updated).desc()
    found: list[Conversation] = []
    for status in ("waiting", "claimed", "agent", "resolved"):
        query = select(Conversation).where(Conversation.status == status).limit(limit)
        found += session.exec(query.order_by(longest if status == "waiting" else latest))
    return found


def _one_line(text: str) -> str:
    # PostgreSQL's text cannot hold a NUL.
    return " ".join(text.replace("\0", " ").split())
