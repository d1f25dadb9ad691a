"""Who is doing the work owed to a conversation, and until when that can be trusted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import uuid4

from sqlalchemy import Connection, bindparam, delete, or_, select, update
from sqlmodel import Session

from handrail.storage.engines import upsert
from handrail.storage.statements import Statement
from handrail.storage.tables import Lease, now, table_of

_leases = table_of(Lease)
_insert = upsert(_leases)
_HOLD = Statement(
    _insert.on_conflict_do_update(
        index_elements=["conversation"],
        set_={
            name: _insert.excluded[name] for name in ("holder", "expires", "in_call", "takeovers")
        },
    )
)
_DROP = Statement(delete(_leases).where(_leases.c.conversation == bindparam("ended")))


@dataclass(frozen=True)
class Holder:
    """One run of one process."""

    id: str
    term: timedelta

    @classmethod
    def new(cls, seconds: float) -> "Holder":
        return cls(uuid4().hex, timedelta(seconds=seconds))

    def lease(self, store: str, conversation: str, *, in_call: bool) -> dict[str, object]:
        return {
            "conversation": conversation,
            "store": store,
            "holder": self.id,
            "expires": self.deadline(),
            "in_call": in_call,
            "takeovers": 0,
        }

    def deadline(self) -> datetime:
        return now() + self.term


def hold(connection: Connection, leases: Sequence[dict[str, object]]) -> None:
    _HOLD.run(connection, *leases)


def drop(connection: Connection, conversations: Sequence[str]) -> None:
    _DROP.run(connection, *({"ended": each} for each in conversations))


def drop_if_held(session: Session, holder: Holder, conversation: str) -> None:
    session.exec(delete(_leases).filter_by(conversation=conversation, holder=holder.id))


def is_held(session: Session, holder: Holder, conversation: str) -> bool:
    query = select(_leases.c.holder).filter_by(conversation=conversation)
    return bool(session.scalar(query) == holder.id)


def any_held(session: Session) -> bool:
    return session.scalar(select(_leases.c.conversation).limit(1)) is not None


def renew(session: Session, holder: Holder, conversations: Collection[str]) -> None:
    ours = (_leases.c.holder == holder.id) & _leases.c.conversation.in_(conversations)
    session.exec(update(_leases).where(ours).values(expires=holder.deadline()))


def give_up(session: Session, holder: Holder) -> None:
    session.exec(update(_leases).where(_leases.c.holder == holder.id).values(expires=now()))


def take_over(
    session: Session, holder: Holder, stores: Collection[str], *, all_turns: bool
) -> dict[str, int]:
    """Take the expired leases, and give each one's conversation and count of takeovers.

    A turn does no harm if two processes try it, so `all_turns` takes those without waiting.
    """
    free = _leases.c.expires <= now()
    taking = (
        update(_leases)
        .where(_leases.c.store.in_(stores), or_(free, ~_leases.c.in_call) if all_turns else free)
        .values(holder=holder.id, expires=holder.deadline(), takeovers=_leases.c.takeovers + 1)
        .returning(_leases.c.conversation, _leases.c.takeovers)
    )
    return {row.conversation: row.takeovers for row in session.exec(taking)}
