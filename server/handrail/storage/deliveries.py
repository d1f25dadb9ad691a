"""The outbox's rows."""

from collections.abc import Collection
from datetime import datetime
from uuid import uuid4

from sqlalchemy import Index, Text, delete, func, update
from sqlmodel import Field, Session, col, select

from handrail.storage.tables import Row


class Delivery(Row, table=True):
    __tablename__ = "deliveries"
    __table_args__ = (Index("ix_deliveries_status_created", "status", "created"),)

    id: str = Field(default_factory=lambda: f"msg_{uuid4().hex}", primary_key=True)
    store: str
    destination: str
    conversation: str | None = Field(default=None, index=True)
    type: str
    body: str = Field(sa_type=Text)
    mailbox: str | None = Field(default=None, index=True)
    """Of a mail to a customer, whose daily limit it counts against."""
    created: datetime
    status: str = "pending"
    due: datetime | None = Field(default=None, index=True)
    """When to try it. While someone is sending it, when their lease runs out."""
    lease: str | None = None
    attempts: int = 0
    cause: str = ""
    """Why the last attempt failed."""


class KeptMail(Row, table=True):
    """The mailbox of a made-up shop, from which no mail leaves."""

    __tablename__ = "kept_mail"

    id: str = Field(primary_key=True, foreign_key="deliveries.id", ondelete="CASCADE")
    store: str = Field(index=True)
    to: str
    subject: str
    body: str = Field(sa_type=Text)
    sent: datetime


def lanes_due(session: Session, stores: Collection[str], at: datetime) -> list[tuple[str, str]]:
    """Each store and destination that has something to send."""
    lanes = select(Delivery.store, Delivery.destination).distinct()
    return list(session.exec(lanes.where(col(Delivery.due) <= at, col(Delivery.store).in_(stores))))


def take(
    session: Session, store: str, destination: str, at: datetime, until: datetime
) -> Delivery | None:
    """Lease the oldest that is due."""
    due = col(Delivery.due) <= at
    lane = select(Delivery.id).filter_by(store=store, destination=destination).where(due)
    oldest = lane.order_by(col(Delivery.created)).limit(1).scalar_subquery()
    taking = update(Delivery).where(col(Delivery.id) == oldest, due).returning(Delivery)
    leased = taking.values(due=until, lease=uuid4().hex, attempts=Delivery.attempts + 1)
    return session.scalars(leased).first()


def settle(
    session: Session, delivery: Delivery, status: str, cause: str = "", due: datetime | None = None
) -> None:
    """Does nothing if the lease has passed to someone else, or the row was erased."""
    ours = update(Delivery).filter_by(id=delivery.id, lease=delivery.lease)
    session.exec(ours.values(status=status, cause=cause, due=due, lease=None))


def hold_lane(session: Session, delivery: Delivery, until: datetime) -> None:
    """Put off all else that waits for the same destination."""
    lane = update(Delivery).filter_by(
        store=delivery.store, destination=delivery.destination, lease=None
    )
    session.exec(lane.where(col(Delivery.due) < until).values(due=until))


def retry(session: Session, delivery: str, at: datetime) -> bool:
    idle = update(Delivery).filter_by(id=delivery, lease=None).where(col(Delivery.status) != "sent")
    return bool(session.exec(idle.values(status="pending", due=at, attempts=0)).rowcount)


def latest(session: Session, stores: Collection[str], status: str, limit: int) -> list[Delivery]:
    found = select(Delivery).filter_by(status=status).where(col(Delivery.store).in_(stores))
    return list(session.exec(found.order_by(col(Delivery.created).desc()).limit(limit)))


def mails_since(session: Session, store: str, mailbox: str, since: datetime) -> int:
    count = select(func.count()).select_from(Delivery).filter_by(store=store, mailbox=mailbox)
    return session.exec(count.where(col(Delivery.created) > since)).one()


def kept_mail(session: Session, store: str, limit: int) -> list[KeptMail]:
    found = select(KeptMail).filter_by(store=store)
    return list(session.exec(found.order_by(col(KeptMail.sent).desc()).limit(limit)))


def prune(session: Session, status: str, before: datetime) -> None:
    session.exec(delete(Delivery).filter_by(status=status).where(col(Delivery.created) < before))
