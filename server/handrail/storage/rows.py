"""The row that sums a conversation up for the inbox, and how it follows from the log."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, TypeAlias

from sqlalchemy import Connection

from handrail.dialogue import events as e
from handrail.dialogue.desk_events import triage
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.desk_events.visitors import PhotoSent
from handrail.dialogue.desk_events.waiting import EmailAsked, EmailLeft
from handrail.dialogue.view import View
from handrail.storage.engines import upsert
from handrail.storage.log import Entry
from handrail.storage.statements import Statement
from handrail.storage.tables import Conversation, table_of

Columns: TypeAlias = dict[str, Any]
"""A `Conversation` as a plain dict, which is far cheaper to build on every turn."""
Alert = Literal["handoff", "released", "still-waiting", "transfer", "message", "woke"]
PREVIEW_LENGTH = 140

_rows = table_of(Conversation)
_insert = upsert(_rows)
_SAVE = Statement(
    _insert.on_conflict_do_update(
        index_elements=["id"],
        set_={name: _insert.excluded[name] for name in Conversation.model_fields if name != "id"},
        where=_rows.c.seq <= _insert.excluded.seq,  # A rebuild must not undo a later append.
    )
)


def first_row(store: str, conversation: str, at: datetime) -> Columns:
    known = {"id": conversation, "store": store, "created": at}
    blank = {"preview": "", "tags": "", "blocked": False, "erased": False}
    return dict.fromkeys(Conversation.model_fields) | known | blank


def advance(row: Columns, entry: Entry, view: View) -> None:
    """`view` has already taken in the entry."""
    _describe(row, entry.event, view)
    if view.status in ("waiting", "claimed"):
        _attend(row, entry, view)
    else:
        row.update(unanswered_since=None, snoozed_until=None, alert=None, alert_seq=None)
    owner, with_agent = view.owner, view.status == "agent"
    row.update(
        seq=entry.seq,
        updated=entry.at,
        ended=entry.at if view.status == "resolved" and entry.event.kind != "erased" else None,
        status=view.status,
        flagged=view.flagged,
        reason=view.handoff.reason if view.handoff and not with_agent else None,
        owner=owner and owner.staff,
        owner_name=owner and owner.name,
        owned_since=owner and (entry.at if owner is entry.event else row["owned_since"]),
        waiting_since=row["unanswered_since"] if view.status == "waiting" else None,
    )


def save(connection: Connection, rows: Sequence[Columns]) -> None:
    _SAVE.run(connection, *rows)


def tags_in(column: str) -> list[str]:
    return [tag for tag in column.split(",") if tag]


def _column(tags: Sequence[str]) -> str:
    return f",{','.join(tags)}," if tags else ""


def one_line(text: str) -> str:
    # PostgreSQL's text cannot hold a NUL.
    return " ".join(text.replace("\0", " ").split())


def _describe(row: Columns, event: e.Event, view: View) -> None:
    match event:
        case e.CustomerSaid(text=text) | e.StaffSaid(text=text):
            row.update(preview=one_line(text)[:PREVIEW_LENGTH], erased=False)
        case PhotoSent():
            row.update(preview="Photo", erased=False)
        case e.RequestStarted(intent=intent, aside=False):
            row["intent"] = intent
        case (
            e.ValueSet(slot="email", value=str(email))
            | EmailLeft(email=email)
            | Verified(email=email)
        ):
            row["email"] = one_line(email) or None
        case e.ValueCleared(slot="email") if "email" not in view.values:
            row["email"] = None
        case triage.Tagged(tags=tags):
            row["tags"] = _column(tags)
        case e.HandedOff(tags=tags):
            row["tags"] = _column(sorted({*tags, *tags_in(row["tags"])}))
        case triage.Blocked(blocked=blocked):
            row["blocked"] = blocked
        case Erased():
            row.update(email=None, preview="", tags="", erased=True)


def _attend(row: Columns, entry: Entry, view: View) -> None:
    """The clock runs only while it is with staff, so the agent's time never counts in a wait."""

    def alert(why: Alert | None) -> None:
        row.update(alert=why, alert_seq=why and entry.seq, snoozed_until=None)

    owed = row["unanswered_since"] or entry.at
    match entry.event:
        case e.HandedOff(to="inbox") | triage.Released():
            row["unanswered_since"] = owed
            alert("handoff" if isinstance(entry.event, e.HandedOff) else "released")
        case e.Claimed() if row["status"] != "claimed":
            row["unanswered_since"] = owed
            alert(None)
        case EmailAsked() if row["unanswered_since"]:
            alert("still-waiting")
        case _ if view.status == "waiting":
            row["unanswered_since"] = owed
        case e.CustomerSaid() | PhotoSent(staff=None):
            row["unanswered_since"] = owed
            alert("message")
        case e.StaffSaid() | PhotoSent():
            row.update(unanswered_since=None, alert=None, alert_seq=None)
        case triage.Transferred():
            alert("transfer")
        case triage.Snoozed(until=until):
            row.update(alert=None, alert_seq=None, snoozed_until=until)
        case triage.Woke(early=early):
            alert(None if early else "woke")
