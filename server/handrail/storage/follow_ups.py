"""Which waiting customers to look in on and when, and the links that bring them back."""

import secrets
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import BigInteger, delete, update
from sqlmodel import Field, Session, col, select

from handrail.storage.engines import upsert
from handrail.storage.tables import Row, table_of
from handrail.storage.tokens import digest


class FollowUp(Row, table=True):
    """Exists once a conversation has involved staff."""

    __tablename__ = "follow_ups"

    conversation: str = Field(primary_key=True)
    store: str
    due: datetime | None = Field(default=None, index=True)
    seq: int = Field(sa_type=BigInteger)
    """The latest event that called for a look."""
    seen: int = Field(default=0, sa_type=BigInteger)
    """The latest event that the customer has had on their screen."""
    reminded: int = Field(default=0, sa_type=BigInteger)
    """The event that began the latest wait of which staff were reminded."""


class ReturnLink(Row, table=True):
    __tablename__ = "return_links"

    token_hash: str = Field(primary_key=True)
    store: str
    conversation: str = Field(index=True)
    expires: datetime


def look_in(session: Session, store: str, conversation: str, seq: int, at: datetime) -> None:
    row = upsert(table_of(FollowUp)).values(
        conversation=conversation, store=store, due=at, seq=seq, seen=0, reminded=0
    )
    session.exec(
        row.on_conflict_do_update(index_elements=["conversation"], set_={"due": at, "seq": seq})
    )


def due(session: Session, stores: Collection[str], at: datetime, limit: int) -> list[FollowUp]:
    found = select(FollowUp).where(col(FollowUp.due) <= at, col(FollowUp.store).in_(stores))
    return list(session.exec(found.order_by(col(FollowUp.due)).limit(limit)))


def put_off(session: Session, follow_up: FollowUp, until: datetime | None) -> None:
    """Does nothing if something new has called for a look meanwhile."""
    same = update(FollowUp).filter_by(conversation=follow_up.conversation, seq=follow_up.seq)
    session.exec(same.values(due=until))


def raise_to(session: Session, conversation: str, column: str, seq: int) -> bool:
    """Whether the column was lower, which is true for only one of those who try."""
    table = table_of(FollowUp)
    lower = update(table).where(table.c.conversation == conversation, table.c[column] < seq)
    return bool(session.exec(lower.values({column: seq})).rowcount)


def new_link(session: Session, store: str, conversation: str, expires: datetime) -> str:
    token = secrets.token_urlsafe(32)
    session.add(
        ReturnLink(
            token_hash=digest(token), store=store, conversation=conversation, expires=expires
        )
    )
    return token


def linked(session: Session, store: str, token: str, at: datetime) -> str | None:
    link = session.get(ReturnLink, digest(token))
    return link.conversation if link and link.store == store and at < link.expires else None


def drop_expired_links(session: Session, at: datetime) -> None:
    session.exec(delete(ReturnLink).where(col(ReturnLink.expires) <= at))
