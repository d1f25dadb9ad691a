"""The tables that the inbox keeps beside the conversations."""

from datetime import datetime

from sqlalchemy import Text, UniqueConstraint
from sqlmodel import Field

from handrail.storage.tables import Row


class Sighting(Row, table=True):
    """When a staff member last had the inbox open, on any process."""

    __tablename__ = "sightings"

    staff_id: int = Field(primary_key=True)
    seen: datetime


class SavedReply(Row, table=True):
    __tablename__ = "saved_replies"
    __table_args__ = (UniqueConstraint("store", "name"),)

    id: int = Field(default=None, primary_key=True)
    store: str
    """Empty if it is for every store."""
    name: str
    text: str = Field(sa_type=Text)


class SearchText(Row, table=True):
    """What search looks through. It is derived from the log, and can be rebuilt."""

    __tablename__ = "search_texts"

    id: int = Field(default=None, primary_key=True)
    conversation: str = Field(index=True)
    text: str = Field(sa_type=Text)


class Room(Row, table=True):
    """Who is online, viewing and typing on one process, for the others to read."""

    __tablename__ = "rooms"

    process: str = Field(primary_key=True)
    people: str = Field(sa_type=Text)
    seen: datetime
