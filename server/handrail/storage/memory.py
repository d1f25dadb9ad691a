"""Which conversations a customer was verified in, and the details remembered of them."""

from datetime import datetime
from secrets import token_hex
from typing import Any

from sqlalchemy import JSON, Index, Text
from sqlmodel import Field, Session, col, func, select

from handrail.storage.tables import Row, now


class Proof(Row, table=True):
    __tablename__ = "proofs"
    __table_args__ = (Index("ix_proofs_store_email", "store", "email"),)

    conversation: str = Field(primary_key=True)
    email: str = Field(primary_key=True)
    store: str
    id: str = Field(default_factory=lambda: token_hex(12), unique=True)
    """Stands for the customer in a URL."""
    at: datetime = Field(default_factory=now)
    """When the address was last proved."""


class KeptDetail(Row, table=True):
    __tablename__ = "details"

    store: str = Field(primary_key=True)
    email: str = Field(primary_key=True)
    slot: str = Field(primary_key=True)
    value: Any = Field(sa_type=JSON)
    label: str = Field(sa_type=Text)
    conversation: str = Field(index=True)
    """Where it was last given or confirmed. Erasing that one deletes it."""
    at: datetime = Field(default_factory=now, index=True)
    edited_by: str = ""


def details_of(session: Session, store: str, email: str, since: datetime) -> list[KeptDetail]:
    query = select(KeptDetail).filter_by(store=store, email=email).where(KeptDetail.at >= since)
    return list(session.exec(query.order_by(KeptDetail.slot)))


def proofs_of(session: Session, store: str, email: str, most: int) -> list[Proof]:
    """The latest first."""
    query = select(Proof).filter_by(store=store, email=email)
    return list(session.exec(query.order_by(col(Proof.at).desc()).limit(most)))


def customers(session: Session, stores: list[str], text: str, most: int) -> list[Proof]:
    """One for each customer whose address holds the text, those seen last coming first."""
    last = func.max(Proof.at)
    query = (
        select(Proof.store, Proof.email, func.min(Proof.id), last)
        .where(col(Proof.store).in_(stores), col(Proof.email).contains(text, autoescape=True))
        .group_by(col(Proof.store), col(Proof.email))
        .order_by(last.desc())
        .limit(most)
    )
    return [
        Proof(conversation="", store=store, email=email, id=id_, at=at)
        for store, email, id_, at in session.exec(query)
    ]
