"""Order claims: within a store, one change at a time on any one thing."""

from sqlalchemy import bindparam, delete, select
from sqlmodel import Session

from handrail.storage.engines import upsert
from handrail.storage.statements import Statement
from handrail.storage.tables import OrderClaim, now, table_of

_claims = table_of(OrderClaim)
_mine = (_claims.c.conversation == bindparam("conversation")) & (
    _claims.c.call_key == bindparam("call_key")
)
_TAKE = Statement(upsert(_claims).on_conflict_do_nothing())
_HELD = Statement(select(_claims.c.store, _claims.c.subject).where(_mine))
_RELEASE = Statement(delete(_claims).where(_mine))


def take(session: Session, store: str, subject: str, conversation: str, call_key: str) -> bool:
    """Whether the call holds the claim now. An interrupted call finds its own claim waiting."""
    mine = {"conversation": conversation, "call_key": call_key}
    _TAKE.run(session, {**mine, "store": store, "subject": subject, "taken": now()})
    return (store, subject) in map(tuple, _HELD.rows(session, **mine))


def release(session: Session, conversation: str, call_key: str) -> None:
    _RELEASE.run(session, {"conversation": conversation, "call_key": call_key})


def release_all(session: Session, conversation: str) -> None:
    session.exec(delete(_claims).filter_by(conversation=conversation))
