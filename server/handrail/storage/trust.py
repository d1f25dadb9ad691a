"""Each store's mode, and the payouts that count towards its caps."""

from datetime import date
from typing import Literal, TypeAlias

from sqlalchemy import BigInteger, Index, String, bindparam, select
from sqlmodel import Field, Session

from handrail.storage.statements import Statement
from handrail.storage.tables import Row, table_of

Mode: TypeAlias = Literal["automatic", "staff-approve", "staff-only", "hidden"]
WITHOUT_AGENT: tuple[Mode, ...] = ("staff-only", "hidden")


class StoreMode(Row, table=True):
    __tablename__ = "store_modes"

    store: str = Field(primary_key=True)
    mode: Mode = Field(sa_type=String)
    in_file: Mode = Field(sa_type=String)
    """What store.toml said at the last start, so that an edit there can be told from no edit."""


class Reservation(Row, table=True):
    """Money that a call has paid, or may have."""

    __tablename__ = "reservations"
    __table_args__ = (
        Index("ix_reservations_store_day", "store", "day"),
        Index("ix_reservations_store_customer", "store", "customer", "day"),
    )

    conversation: str = Field(primary_key=True)
    call: str = Field(primary_key=True)
    store: str
    day: date
    """In the store's time zone."""
    customer: str
    subject: str
    """Keyed hashes of the mailbox and of the order. Both are empty once erased."""
    amount: int = Field(sa_type=BigInteger)
    """As in reports, a whole number of small fractions."""
    currency: str


_modes = table_of(StoreMode)
_MODE = Statement(select(_modes.c.mode).where(_modes.c.store == bindparam("store")))


def mode_of(session: Session, store: str) -> Mode:
    mode: Mode = _MODE.rows(session, store=store)[0][0]
    return mode
