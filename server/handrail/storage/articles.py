"""The help articles that admins have uploaded."""

from datetime import datetime

from sqlmodel import Field

from handrail.storage.tables import Row, now


class Upload(Row, table=True):
    __tablename__ = "articles"

    store: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    file: str
    content: bytes
    digest: str
    changed: datetime = Field(default_factory=now)
    changed_by: str
