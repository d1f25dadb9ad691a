"""Order claims: within a store, one change at a time on any one thing."""

from sqlalchemy import delete, select
from sqlmodel import Session

from handrail.storage.engines import upsert
from handrail.storage.tables import OrderClaim, now, table_of

_claims = table_of(OrderClaim)


def take(session: Session, store: str, subject: str, conversation: str, call_key: str) -> bool:
    """Whether the call holds the claim now. An interrupted call finds its own claim waiting."""
    mine = {"store": store, "subject": subject, "conversation": conversation, "call_key": call_key}
    session.exec(upsert(_claims).values(**mine, taken=now()).on_conflict_do_nothing())
    return session.scalar(select(_claims.c.subject).filter_by(**mine)) is not None


def release(session: Session, conversation: str, call_key: str) -> None:
    session.exec(delete(_claims).filter_by(conversation=conversation, call_key=call_key))


def release_all(session: Session, conversation: str) -> None:
    session.exec(delete(_claims).filter_by(conversation=conversation))
