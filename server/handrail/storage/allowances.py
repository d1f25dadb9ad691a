"""Counts that every process shares, for limits on what is written anyway."""

import hashlib
from datetime import datetime, timedelta

from sqlalchemy import delete
from sqlmodel import Field, Session, col

from handrail.storage.engines import upsert
from handrail.storage.tables import Row, now, table_of


class Allowance(Row, table=True):
    __tablename__ = "allowances"

    sender: str = Field(primary_key=True)
    used: int
    expires: datetime = Field(index=True)


def take(session: Session, *sender: str, limit: int, seconds: float) -> bool:
    """Count one more, unless that passes `limit`. A period begins with its first use."""
    table, at = table_of(Allowance), now()
    key = hashlib.sha256("\0".join(sender).encode()).hexdigest()
    session.exec(delete(Allowance).where(col(Allowance.expires) <= at))
    counting = (
        upsert(table)
        .values(sender=key, used=1, expires=at + timedelta(seconds=seconds))
        .on_conflict_do_update(index_elements=["sender"], set_={"used": table.c.used + 1})
        .returning(table.c.used)
    )
    return bool(session.scalar(counting) <= limit)
