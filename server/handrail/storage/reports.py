"""What reports add up. It is all derived from the log, and none of it is personal."""

from datetime import datetime

from sqlalchemy import BigInteger, Index
from sqlmodel import Field

from handrail.storage.tables import Row

MONEY_PLACES = 4
COST_PLACES = 9
"""Amounts are whole numbers of such fractions, so that any database adds them exactly."""


class OfChat(Row):
    """What reports filter by. Each table has it, since a join grows faster than its rows."""

    conversation: str = Field(primary_key=True)
    chat: int = Field(primary_key=True, sa_type=BigInteger)
    """The sequence number of its `Pinned` event."""
    store: str
    agent: str
    environment: str
    version: int
    at: datetime
    """When the chat began or, for a payment, when that was made."""


class Chat(OfChat, table=True):
    """A conversation from a `Pinned` event to the next."""

    __tablename__ = "chats"
    __table_args__ = (Index("ix_chats_store_at", "store", "at"),)

    outcome: str
    reason: str | None = None
    """Why it was first handed off."""
    queued: bool = False
    """Whether that put it in the inbox, to wait for staff."""
    response_seconds: int | None = None
    rating: int | None = None
    tokens: int = Field(sa_type=BigInteger)
    cost: int = Field(sa_type=BigInteger)


class ChatRequest(OfChat, table=True):
    """A run of a procedure that has ended."""

    __tablename__ = "chat_requests"
    # In the order that they are grouped in, so that nothing is sorted.
    __table_args__ = (
        Index(
            "ix_chat_requests_places",
            *("store", "environment", "intent", "outcome", "action", "about"),
            *("at", "agent", "version"),
        ),
    )

    seq: int = Field(primary_key=True, sa_type=BigInteger)
    intent: str
    outcome: str
    action: str
    """The last thing that the agent did for it: a kind of question, or `call`."""
    about: str
    """The slots or the tools of that."""


class ChatPayment(OfChat, table=True):
    __tablename__ = "chat_payments"
    __table_args__ = (Index("ix_chat_payments_store_at", "store", "at"),)

    call: str = Field(primary_key=True)
    currency: str = Field(primary_key=True)
    refunded: int = Field(sa_type=BigInteger)
    credited: int = Field(sa_type=BigInteger)


class ChatApproval(OfChat, table=True):
    """A change that the agent left to staff."""

    __tablename__ = "chat_approvals"
    __table_args__ = (Index("ix_chat_approvals_store_at", "store", "at"),)

    call: str = Field(primary_key=True)
    tool: str
    outcome: str
