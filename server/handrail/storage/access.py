"""The tables that guard the way in: invitations, and tries at a password."""

from datetime import datetime

from sqlalchemy import JSON, String
from sqlmodel import Field

from handrail.storage.tables import Role, Row


class Invitation(Row, table=True):
    __tablename__ = "invitations"

    id: int = Field(default=None, primary_key=True)
    token_hash: str = Field(unique=True)
    email: str = Field(unique=True)
    role: Role = Field(sa_type=String)
    stores: list[str] | None = Field(default=None, sa_type=JSON)
    invited_by: int = Field(foreign_key="staff.id", ondelete="CASCADE")
    expires: datetime


class PasswordTry(Row, table=True):
    """A recent try that has not turned out right."""

    __tablename__ = "password_tries"

    id: int = Field(default=None, primary_key=True)
    account: str = Field(index=True)
    """A hash of what was typed as the email, which is sometimes a password."""
    source: str = Field(index=True)
    at: datetime = Field(index=True)


class KnownBrowser(Row, table=True):
    """One that has signed in to an account, so that strangers' tries do not count against it."""

    __tablename__ = "known_browsers"

    account: str = Field(primary_key=True)
    token_hash: str = Field(primary_key=True)
    expires: datetime
