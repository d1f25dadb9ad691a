"""The review queue's tables."""

from datetime import datetime

from sqlalchemy import BigInteger, Index, Text
from sqlmodel import Field

from handrail.storage.tables import Row


class Doubt(Row, table=True):
    """A message that the agent was unsure of or handed off. It is derived from the log."""

    __tablename__ = "doubts"
    __table_args__ = (Index("ix_doubts_store_agent_at", "store", "agent", "at"),)

    conversation: str = Field(primary_key=True)
    seq: int = Field(primary_key=True, sa_type=BigInteger)
    store: str
    agent: str
    at: datetime
    text: str = Field(sa_type=Text)
    reason: str | None = None
    """Why it was handed off, if it was."""
    question: int | None = Field(default=None, sa_type=BigInteger)
    """The sequence number of the question that asked the customer to clarify."""
    picked: str | None = None
    """The intent that they chose in answer."""

    @property
    def key(self) -> str:
        return f"{self.conversation}:{self.seq}"


class Reviewed(Row, table=True):
    """A doubt that an admin has dealt with. It is not in the log, so a rebuild leaves it."""

    __tablename__ = "reviewed"

    conversation: str = Field(primary_key=True)
    seq: int = Field(primary_key=True, sa_type=BigInteger)
