"""The inbox's lists of conversations."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, and_, func, or_, true
from sqlmodel import Session, col, select

from handrail.storage import search
from handrail.storage.tables import Conversation

QueueView = Literal["waiting", "mine", "everyone", "snoozed", "agent", "resolved"]
PAGE_SIZE = 50
ALERTS_LISTED = 200
EARLIER_LISTED = 10

_status, _snoozed = col(Conversation.status), col(Conversation.snoozed_until).is_not(None)
_LONGEST_WAIT = (col(Conversation.waiting_since), col(Conversation.id))
_LATEST = (col(Conversation.updated).desc(), col(Conversation.id))


@dataclass(frozen=True)
class Selection:
    """Words or a tag look through every view."""

    view: QueueView = "waiting"
    words: Sequence[str] = ()
    tag: str = ""
    page: int = 1
    staff: int | None = None
    stores: Collection[str] | None = None
    """None is all of them."""


def listed(session: Session, selection: Selection) -> list[Conversation]:
    """One page, and the first of the next if there is one."""
    query = select(Conversation).where(_in_stores(selection.stores))
    if selection.words or selection.tag:
        found = [
            or_(search.holding(session, word), _tagged(word.lower())) for word in selection.words
        ]
        query = query.where(*found, _tagged(selection.tag) if selection.tag else true())
        query = query.order_by(*_LATEST)
    else:
        soonest = (col(Conversation.snoozed_until), col(Conversation.id))
        order = {"waiting": _LONGEST_WAIT, "snoozed": soonest}.get(selection.view, _LATEST)
        query = query.where(_in_view(selection)).order_by(*order)
    return list(session.exec(query.offset((selection.page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)))


def counts(session: Session, selection: Selection) -> Counter[str]:
    """Of each view but the resolved, which only grows."""
    kinds = (_status, col(Conversation.owner), _snoozed)
    query = select(*kinds, func.count()).where(_status.in_(["waiting", "claimed", "agent"]))
    found: Counter[str] = Counter()
    groups = session.exec(query.where(_in_stores(selection.stores)).group_by(*kinds))
    for status, owner, snoozed, count in groups:
        if status != "claimed":
            found[status] += count
        else:
            found["snoozed" if snoozed else "everyone"] += count
            found["mine"] += count if owner == selection.staff and not snoozed else 0
    return found


def alerting(session: Session, selection: Selection) -> list[Conversation]:
    """Those that wait, and those of this staff member that call for attention."""
    theirs = and_(_status == "claimed", col(Conversation.owner) == selection.staff)
    query = select(Conversation).where(
        or_(_status == "waiting", theirs),
        col(Conversation.alert).is_not(None),
        _in_stores(selection.stores),
    )
    return list(session.exec(query.order_by(*_LATEST).limit(ALERTS_LISTED)))


def place(session: Session, conversation: str) -> int | None:
    row = session.get(Conversation, conversation)
    if row is None or row.waiting_since is None:
        return None
    since, id_ = _LONGEST_WAIT
    not_later = or_(since < row.waiting_since, and_(since == row.waiting_since, id_ <= row.id))
    query = select(func.count()).where(_status == "waiting", col(Conversation.store) == row.store)
    return session.exec(query.where(not_later)).one()


def related(session: Session, row: Conversation, ids: Collection[str]) -> list[Conversation]:
    """The store's other conversations that are among `ids`, or have the same email."""
    same: ColumnElement[bool] = col(Conversation.id).in_(ids)
    if row.email:
        # The index narrows them down, where comparing alone would read every row.
        email = func.lower(Conversation.email) == func.lower(row.email)
        same = or_(same, and_(search.holding(session, row.email), email))
    query = select(Conversation).where(
        same, Conversation.store == row.store, Conversation.id != row.id, ~col(Conversation.erased)
    )
    return list(session.exec(query.order_by(*_LATEST).limit(EARLIER_LISTED)))


def _in_view(selection: Selection) -> ColumnElement[bool]:
    claimed = _status == "claimed"
    return {
        "mine": and_(claimed, ~_snoozed, col(Conversation.owner) == selection.staff),
        "everyone": and_(claimed, ~_snoozed),
        "snoozed": and_(claimed, _snoozed),
    }.get(selection.view, _status == selection.view)


def _in_stores(stores: Collection[str] | None) -> ColumnElement[bool]:
    return true() if stores is None else col(Conversation.store).in_(stores)


def _tagged(tag: str) -> ColumnElement[bool]:
    return col(Conversation.tags).contains(f",{tag},", autoescape=True)
