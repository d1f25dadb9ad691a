"""The tables. A change here needs the same change in `migrations/`."""

from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import JSON, BigInteger, Index, MetaData, String, Table, Text, text
from sqlmodel import Field, SQLModel

Role = Literal["admin", "staff"]


def now() -> datetime:
    return datetime.now(UTC)


class Row(SQLModel):
    # Our own, so that a plugin's SQLModel tables stay out of this database.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        }
    )


def table_of(row: type[Row]) -> Table:
    """For Core statements, which cost a fraction of the ORM's."""
    return Row.metadata.tables[str(row.__tablename__)]


def index_where_set(table: str, first: str, *others: str) -> Index:
    """Of only the rows that have a value in `first`, so that the rest cost nothing."""
    has = text(f"{first} IS NOT NULL")
    return Index(f"ix_{table}_{first}", first, *others, sqlite_where=has, postgresql_where=has)


class StoredEvent(Row, table=True):
    """The log. Its primary key lets only one writer append at a given place."""

    __tablename__ = "events"
    __table_args__ = (
        Index(
            "ix_events_message_id",
            "conversation",
            "message_id",
            unique=True,
            sqlite_where=text("message_id IS NOT NULL"),
            postgresql_where=text("message_id IS NOT NULL"),
        ),
    )

    conversation: str = Field(primary_key=True)
    seq: int = Field(primary_key=True, sa_type=BigInteger)
    store: str
    at: datetime
    kind: str
    message_id: str | None = None
    """A message's sender and client id, so that a resent one cannot be stored twice."""
    body: str = Field(sa_type=Text)


class Conversation(Row, table=True):
    """What the inbox lists. It is derived from the log, and can be rebuilt."""

    __tablename__ = "conversations"
    __table_args__ = (
        Index("ix_conversations_status_updated", "status", "updated", "store"),
        Index("ix_conversations_updated", "updated"),
        index_where_set("conversations", "waiting_since", "id", "store"),
        index_where_set("conversations", "ended"),
    )

    id: str = Field(primary_key=True)
    store: str
    seq: int = Field(sa_type=BigInteger)
    status: str
    reason: str | None = None
    """Why it was handed off."""
    owner: int | None = None
    """The id of the staff member who has claimed it."""
    owner_name: str | None = None
    intent: str | None = None
    email: str | None = None
    """As the customer typed it, so no proof of who they are."""
    preview: str = ""
    flagged: bool = False
    tags: str = ""
    """Each between commas, as in `,late,vip,`."""
    blocked: bool = False
    erased: bool = False
    """Whether it has been erased, and the customer has not written since."""
    alert: str | None = None
    """What calls for the attention of its owner or, while it waits, of everyone."""
    alert_seq: int | None = Field(default=None, sa_type=BigInteger)
    waiting_since: datetime | None = None
    """Set only while it is in the queue."""
    unanswered_since: datetime | None = None
    """Since when staff have owed the customer an answer, in the queue or claimed."""
    owned_since: datetime | None = None
    snoozed_until: datetime | None = None
    created: datetime
    updated: datetime
    ended: datetime | None = None
    """Where the retention period runs from. Set while it is resolved, with something to erase."""


class OrderClaim(Row, table=True):
    """Keeps other changes off an order until the outcome of one call is known."""

    __tablename__ = "order_claims"

    store: str = Field(primary_key=True)
    subject: str = Field(primary_key=True)
    conversation: str = Field(index=True)
    call_key: str
    taken: datetime


class Lease(Row, table=True):
    """Exists while the agent owes a conversation a turn or a receipt."""

    __tablename__ = "leases"

    conversation: str = Field(primary_key=True)
    store: str
    holder: str
    expires: datetime
    in_call: bool
    takeovers: int = 0
    """How often it has changed hands with no progress made."""


class Staff(Row, table=True):
    __tablename__ = "staff"

    id: int = Field(default=None, primary_key=True)
    email: str = Field(unique=True)
    name: str
    password_hash: str
    role: Role = Field(default="staff", sa_type=String)
    stores: list[str] | None = Field(default=None, sa_type=JSON)
    """None is every store, which is what an admin always has."""
    disabled: bool = False
    away: bool = False
    created: datetime = Field(default_factory=now)

    def may_see(self, store_id: str) -> bool:
        return not self.disabled and (self.stores is None or store_id in self.stores)


class Login(Row, table=True):
    __tablename__ = "logins"

    token_hash: str = Field(primary_key=True)
    staff_id: int = Field(foreign_key="staff.id", ondelete="CASCADE", index=True)
    csrf: str
    created: datetime = Field(default_factory=now)
    expires: datetime
