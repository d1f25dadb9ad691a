"""The tables behind identity: emailed codes, and wrong guesses at orders."""

from datetime import datetime

from sqlalchemy import Text
from sqlmodel import Field

from handrail.storage.tables import Row


class Code(Row, table=True):
    __tablename__ = "codes"

    call_key: str = Field(primary_key=True)
    store: str
    conversation: str = Field(index=True)
    mailbox: str = Field(index=True)
    """A keyed hash, like `digest`."""
    digest: str
    """Of the code, its address and its conversation. Empty once it has been used."""
    tries: int = 0
    sent: datetime
    letter: str | None = Field(default=None, sa_type=Text)
    """Only of a made-up shop, whose storefront shows it in place of sending it."""


class Guess(Row, table=True):
    """One of the things that a look-up which found nothing counts against."""

    __tablename__ = "guesses"

    id: int = Field(default=None, primary_key=True)
    conversation: str = Field(index=True)
    subject: str = Field(index=True)
    """A keyed hash of the store and an email address, an order number or a network."""
    at: datetime
