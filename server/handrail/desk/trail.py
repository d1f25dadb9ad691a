"""Writes what a person did to the audit trail, in the transaction that does it."""

from typing import Literal

from sqlmodel import Session

from handrail.storage.audit import AuditEntry
from handrail.storage.tables import Staff

Topic = Literal["money", "change", "access", "privacy"]
Actor = Staff | Literal["Command line", "Retention period", "store.toml"]
COMMAND_LINE: Actor = "Command line"


def record(
    session: Session,
    by: Actor,
    topic: Topic,
    action: str,
    detail: str = "",
    *,
    store: str = "",
    conversation: str = "",
) -> None:
    who, staff = (by, None) if isinstance(by, str) else (by.name, by.id)
    entry = AuditEntry(topic=topic, action=action, who=who, staff=staff, detail=detail)
    entry.store, entry.conversation = store, conversation
    session.add(entry)
