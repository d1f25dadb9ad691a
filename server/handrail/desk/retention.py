"""How long each store keeps its conversations, and which have had their time."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, delete

from handrail.desk.config.privacy import MOST_DAYS
from handrail.desk.plurals import counted
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.desk.trail import Actor, record
from handrail.storage import erasures, returns
from handrail.storage.audit import Retention


@dataclass(frozen=True)
class Period:
    days: int | None
    """None is for ever."""
    from_file: bool = False

    def __str__(self) -> str:
        return counted(self.days, "day") if self.days else "for ever"


def typed_period(text: str) -> Period:
    """An empty box is for ever. Raises `Refused`."""
    if not (text := text.strip()):
        return Period(None)
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_DAYS):
        raise Refused(f"Give a whole number of days from 1 to {MOST_DAYS}, or leave it empty.")
    return Period(int(text))


def in_file(store: Store) -> Period:
    return Period(store.settings.privacy.keep_days, from_file=True)


def period_of(session: Session, store: Store) -> Period:
    chosen = session.get(Retention, store.id)
    return Period(chosen.days) if chosen else in_file(store)


def set_period(session: Session, store: Store, period: Period, by: Actor) -> None:
    if (before := period_of(session, store)) == period:
        return
    session.exec(delete(Retention).filter_by(store=store.id))
    if not period.from_file:
        session.add(Retention(store=store.id, days=period.days))
    detail = f"From {before} to {period}{', as in store.toml' * period.from_file}"
    record(session, by, "privacy", "Set the retention period", detail, store=store.id)


def expired(
    session: Session, store: Store, at: datetime, period: Period | None = None
) -> dict[str, int]:
    """The length of each that is past `period`, or else the store's own.

    The cut-off moves once a day, so that the file is rewritten no more often than that.
    """
    if not (days := (period or period_of(session, store)).days):
        return {}
    today = at.astimezone(store.settings.time_zone)
    midnight = today.replace(hour=0, minute=0, second=0, microsecond=0)
    ended = erasures.expired(session, store.id, midnight - timedelta(days))
    unfinished = returns.conversations_with_open(session, store.id)
    return {chat: seq for chat, seq in ended.items() if chat not in unfinished}
