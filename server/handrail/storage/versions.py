"""A store's agents, their drafts, and the versions that have been published."""

from datetime import datetime

from sqlalchemy import Text
from sqlmodel import Field

from handrail.storage.tables import Row, now


class Agent(Row, table=True):
    __tablename__ = "agents"

    store: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    production: int | None = None
    development: int | None = None
    archived: bool = False
    draft: str = Field(sa_type=Text)
    """A whole store.toml, which need not be valid."""
    revision: int = 0
    """Counts the draft's changes, so that an edit made on an older one is noticed."""
    changed: datetime = Field(default_factory=now)
    changed_by: str


class Version(Row, table=True):
    """Never changed or deleted. Its number counts through all of a store's agents."""

    __tablename__ = "versions"

    store: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    agent: str
    text: str = Field(sa_type=Text)
    note: str
    author: str
    from_file: bool
    created: datetime = Field(default_factory=now)
