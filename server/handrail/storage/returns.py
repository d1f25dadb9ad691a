"""The returns that tools have opened, each as its latest receipt left it."""

from collections.abc import Collection
from datetime import datetime
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import JSON, Index, bindparam
from sqlmodel import Field, Session, col, or_, select

from handrail.service.orders import order_key
from handrail.service.returns import OPEN_STATES, Return
from handrail.storage.statements import Statement
from handrail.storage.tables import Row, now

_RETURN = TypeAdapter(Return)


class KeptReturn(Row, table=True):
    __tablename__ = "returns"
    __table_args__ = (
        Index("ix_returns_store_order_key", "store", "order_key"),
        Index("ix_returns_store_state", "store", "state"),
    )

    id: str = Field(primary_key=True)
    store: str
    conversation: str = Field(index=True)
    """Where it was opened."""
    order_key: str
    reference: str
    email: str
    state: str
    opened: datetime = Field(default_factory=now)
    body: Any = Field(sa_type=JSON)

    @property
    def value(self) -> Return:
        return _RETURN.validate_python(self.body)


_OF_ORDER = Statement(
    select(KeptReturn.body)
    .filter_by(store=bindparam("store"), order_key=bindparam("order"))
    .order_by(col(KeptReturn.opened))
)


def keep(session: Session, store: str, conversation: str, new: Return) -> KeptReturn | None:
    """None if it is no news: a receipt may come twice, or late."""
    order = order_key(new.order)
    id_ = sha256(f"{store}\0{order}\0{new.reference}".encode()).hexdigest()[:24]
    body = _RETURN.dump_python(new, mode="json")
    if (row := session.get(KeptReturn, id_)) is None:
        row = KeptReturn(
            id=id_,
            store=store,
            conversation=conversation,
            order_key=order,
            reference=new.reference,
            email=new.email.lower(),
            state=new.state,
            body=body,
        )
    elif row.state not in OPEN_STATES or new.state in (row.state, "expected"):
        return None
    row.state, row.body = new.state, body
    session.add(row)
    return row


def of_order(session: Session, store: str, number: object) -> tuple[Return, ...]:
    found = _OF_ORDER.rows(session, store=store, order=order_key(str(number)))
    return tuple(_RETURN.validate_python(body) for (body,) in found)


def of_conversation(session: Session, conversation: str) -> list[KeptReturn]:
    query = select(KeptReturn).filter_by(conversation=conversation)
    return list(session.exec(query.order_by(col(KeptReturn.opened))))


def conversations_with_open(session: Session, store: str) -> set[str]:
    query = select(KeptReturn.conversation).filter_by(store=store)
    return set(session.exec(query.where(col(KeptReturn.state).in_(OPEN_STATES))))


def find(session: Session, stores: Collection[str], text: str, most: int) -> list[KeptReturn]:
    """Without text the open ones, those to pay first and then the oldest. With it, the latest."""
    query = select(KeptReturn).where(col(KeptReturn.store).in_(stores)).limit(most)
    state, opened = col(KeptReturn.state), col(KeptReturn.opened)
    if not text:
        return list(
            session.exec(query.where(state.in_(OPEN_STATES)).order_by(state.desc(), opened))
        )
    letters = "".join(filter(str.isalnum, text)) or text
    matches = or_(
        col(KeptReturn.reference).icontains(letters, autoescape=True),
        col(KeptReturn.order_key) == order_key("".join(text.split())),
        col(KeptReturn.email).icontains(text, autoescape=True),
    )
    return list(session.exec(query.where(matches).order_by(opened.desc())))
