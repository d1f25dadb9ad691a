"""What monitoring asks of the database. Each query goes by an index."""

from collections import Counter

from sqlalchemy import func
from sqlmodel import Session, select

from handrail.storage.deliveries import Delivery
from handrail.storage.tables import Conversation


def probe(session: Session) -> None:
    session.exec(select(Conversation.id).limit(1)).first()


def count_by_store(
    session: Session, table: type[Conversation | Delivery], status: str
) -> Counter[str]:
    counts = select(table.store, func.count()).filter_by(status=status).group_by(table.store)
    return Counter(dict(session.exec(counts).all()))
