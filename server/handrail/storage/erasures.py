"""Which conversations are due for erasure, and which have had it."""

from datetime import UTC, datetime

from sqlmodel import Session, col, func, or_, select, update

from handrail.storage.audit import Erasure
from handrail.storage.tables import Conversation, OrderClaim


def expired(session: Session, store: str, cutoff: datetime) -> dict[str, int]:
    """The length of each that ended before the cut-off, and has not been erased since."""
    ended = col(Conversation.ended) < cutoff.astimezone(UTC)
    query = select(Conversation.id, Conversation.seq).where(Conversation.store == store, ended)
    return dict(session.exec(query).all())


def holds_a_claim(session: Session, conversation: str) -> bool:
    query = select(OrderClaim.subject).filter_by(conversation=conversation)
    return session.exec(query).first() is not None


def add(session: Session, conversation: str) -> None:
    session.add(Erasure(conversation=conversation))


def latest(session: Session) -> int:
    return session.exec(select(func.max(Erasure.id))).one() or 0


def news(session: Session, after: int | None) -> list[Erasure]:
    """Those past `after` (with None, the last one), and any that are not scrubbed yet."""
    after = latest(session) - 1 if after is None else after
    return list(
        session.exec(select(Erasure).where(or_(Erasure.id > after, ~col(Erasure.scrubbed))))
    )


def mark_scrubbed(session: Session, through: int) -> None:
    waiting = update(Erasure).where(~col(Erasure.scrubbed), col(Erasure.id) <= through)
    session.exec(waiting.values(scrubbed=True))
