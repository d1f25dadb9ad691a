"""The tables behind the widget: whose browser a chat is in, its photos, and pinned notices."""

from datetime import datetime

from sqlalchemy import LargeBinary
from sqlmodel import Field

from handrail.storage.tables import Row, now


class Visit(Row, table=True):
    __tablename__ = "visits"

    conversation: str = Field(primary_key=True)
    visitor: str = Field(index=True)
    """A hash of the store and a secret that the browser keeps until its user logs out."""
    blocked: bool = False
    created: datetime = Field(default_factory=now)


class Photo(Row, table=True):
    __tablename__ = "photos"

    id: str = Field(primary_key=True)
    store: str
    conversation: str = Field(index=True)
    jpeg: bytes = Field(sa_type=LargeBinary)


class Notice(Row, table=True):
    """Takes the place of the one in store.toml, even when it is empty."""

    __tablename__ = "notices"

    store: str = Field(primary_key=True)
    text: str
