"""The audit trail's table, the list of erasures, and the retention periods."""

from datetime import datetime

from sqlmodel import Field

from handrail.storage.tables import Row, now


class AuditEntry(Row, table=True):
    __tablename__ = "audit"

    id: int = Field(default=None, primary_key=True)
    at: datetime = Field(default_factory=now, index=True)
    topic: str = Field(index=True)
    action: str
    """A tool's name, or what an admin did."""
    who: str
    staff: int | None = None
    """The id of `who`, unless that is the customer or the server."""
    approver: str = ""
    detail: str = ""
    """Never about a customer, since erasure leaves it."""
    store: str = ""
    conversation: str = Field(default="", index=True)
    order_id: str = ""
    amount: str = ""
    """A decimal, as text so that no database rounds it."""
    currency: str = ""
    call: str = ""
    outcome: str = ""


class Erasure(Row, table=True):
    """Tells other processes of an erasure, and whether the files may still hold traces of it."""

    __tablename__ = "erasures"

    id: int = Field(default=None, primary_key=True)
    conversation: str
    at: datetime = Field(default_factory=now)
    scrubbed: bool = Field(default=False, index=True)


class Retention(Row, table=True):
    """A period that an admin set. It takes the place of the one in store.toml."""

    __tablename__ = "retention"

    store: str = Field(primary_key=True)
    days: int | None = None
    """None is for ever."""
