"""The inbox's lists of conversations."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, and_, func, or_, true
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from handrail.storage import search
from handrail.storage.tables import Conversation

QueueView = Literal["waiting", "mine", "everyone", "snoozed", "agent", "resolved"]
PAGE_SIZE = 50
ALERTS_LISTED = 200
EARLIER_LISTED = 10
REACHES = ((250, 2000), (4000, 30_000))
"""How many of the latest conversations a search reads, then how many texts from the index."""

_status, _snoozed = col(Conversation.status), col(Conversation.snoozed_until).is_not(None)
_queued = col(Conversation.waiting_since).is_not(None)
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
    query = query.offset((selection.page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)
    if selection.words or selection.tag:
        return _search(session, query, selection)
    soonest = (col(Conversation.snoozed_until), col(Conversation.id))
    order = {"waiting": _LONGEST_WAIT, "snoozed": soonest}.get(selection.view, _LATEST)
    return list(session.exec(query.where(_in_view(selection)).order_by(*order)))


def _search(
    session: Session, page: SelectOfScalar[Conversation], selection: Selection
) -> list[Conversation]:
    """Common words fill a page from the latest conversations, and the index leads to rare ones.

    Either way alone is slow for the other kind, so they take turns, and reach further each time.
    """
    found = [or_(_tagged(word.lower()), search.holding(word)) for word in selection.words]
    page = page.where(_tagged(selection.tag) if selection.tag else true(), *found).order_by(
        *_LATEST
    )
    updated = col(Conversation.updated)
    for latest, most in REACHES:
        edge = select(updated).order_by(updated.desc()).offset(latest * selection.page).limit(1)
        if (since := session.exec(edge).first()) is None:
            break
        if len(rows := list(session.exec(page.where(updated >= since)))) > PAGE_SIZE:
            return rows
        if (few := search.shortlist(session, [*selection.words, selection.tag], most)) is not None:
            return list(session.exec(page.where(few)))
    return list(session.exec(page))


def counts(session: Session, selection: Selection) -> Counter[str]:
    """Of each view but the resolved, which only grows."""
    count = select(func.count()).select_from(Conversation).where(_in_stores(selection.stores))
    found: Counter[str] = Counter(
        {view: session.exec(count.where(_status == view)).one() for view in ("waiting", "agent")}
    )
    mine = col(Conversation.owner) == selection.staff
    claims = select(
        func.count(), func.count().filter(_snoozed), func.count().filter(~_snoozed, mine)
    )
    claimed, found["snoozed"], found["mine"] = session.exec(
        claims.where(_status == "claimed", _in_stores(selection.stores))
    ).one()
    found["everyone"] = claimed - found["snoozed"]
    return found


def alerting(session: Session, selection: Selection) -> list[Conversation]:
    """Those that wait, and those of this staff member that call for attention."""
    query = select(Conversation).where(
        col(Conversation.alert).is_not(None), _in_stores(selection.stores)
    )
    query = query.order_by(*_LATEST)
    theirs = query.where(_status == "claimed", col(Conversation.owner) == selection.staff)
    waiting = query.where(_status == "waiting")
    return [*session.exec(theirs.limit(PAGE_SIZE)), *session.exec(waiting.limit(ALERTS_LISTED))]


def longest_wait(session: Session, selection: Selection) -> str | None:
    query = select(Conversation.id).where(_queued, _in_stores(selection.stores))
    return session.exec(query.order_by(*_LONGEST_WAIT).limit(1)).first()


def places(session: Session) -> dict[str, int]:
    """The `place` of each conversation that waits."""
    number = func.row_number().over(partition_by=Conversation.store, order_by=_LONGEST_WAIT)
    return dict(session.exec(select(Conversation.id, number).where(_queued)).all())


def place(session: Session, conversation: str) -> int | None:
    row = session.get(Conversation, conversation)
    if row is None or row.waiting_since is None:
        return None
    since, id_ = _LONGEST_WAIT
    not_later = since <= row.waiting_since, or_(since < row.waiting_since, id_ <= row.id)
    return session.exec(
        select(func.count()).where(Conversation.store == row.store, *not_later)
    ).one()


def related(session: Session, row: Conversation, ids: Collection[str]) -> list[Conversation]:
    """The store's other conversations that are among `ids`, or have the same email."""
    same: ColumnElement[bool] = col(Conversation.id).in_(ids)
    if row.email:
        # The index narrows them down, where comparing alone would read every row.
        mentions = col(Conversation.id).in_(search.mentioning(session, row.email))
        email = func.lower(Conversation.email) == func.lower(row.email)
        same = col(Conversation.id).in_(
            [*ids, *session.exec(select(Conversation.id).where(mentions, email))]
        )
    query = select(Conversation).where(
        same, Conversation.store == row.store, Conversation.id != row.id, ~col(Conversation.erased)
    )
    return list(session.exec(query.order_by(*_LATEST).limit(EARLIER_LISTED)))


def _in_view(selection: Selection) -> ColumnElement[bool]:
    claimed = _status == "claimed"
    return {
        "waiting": _queued,
        "mine": and_(claimed, ~_snoozed, col(Conversation.owner) == selection.staff),
        "everyone": and_(claimed, ~_snoozed),
        "snoozed": and_(claimed, _snoozed),
    }.get(selection.view, _status == selection.view)


def _in_stores(stores: Collection[str] | None) -> ColumnElement[bool]:
    return true() if stores is None else col(Conversation.store).in_(stores)


def _tagged(tag: str) -> ColumnElement[bool]:
    return col(Conversation.tags).contains(f",{tag},", autoescape=True)
