"""Which chats a report is about."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal, Self

from sqlalchemy import ColumnElement, Table, and_

from handrail.desk.refusals import Refused
from handrail.dialogue.desk_events.versions import Environment
from handrail.storage.reports import Chat
from handrail.storage.tables import table_of

MOST_DAYS = 1827
YEARS = range(2000, 2200)
chats = table_of(Chat)


@dataclass(frozen=True)
class Scope:
    store: str
    zone: tzinfo
    since: date
    until: date
    """Both days are included, and are the store's."""
    agent: str | None = None
    version: int | None = None
    environment: Environment = "production"

    def __post_init__(self) -> None:
        if self.since > self.until:
            raise Refused("The first day is after the last. Swap the two dates.")
        if self.since.year not in YEARS or self.until.year not in YEARS or self.days > MOST_DAYS:
            raise Refused(f"A report covers at most five years, from {YEARS[0]} on.")

    @property
    def days(self) -> int:
        return (self.until - self.since).days + 1

    @property
    def unit(self) -> Literal["day", "week", "month"]:
        return "day" if self.days <= 45 else "week" if self.days <= 200 else "month"

    @property
    def spans(self) -> list[Self]:
        """Each of its days, weeks or months."""
        firsts = self._firsts()
        lasts = [*(day - timedelta(1) for day in firsts[1:]), self.until]
        return [replace(self, since=a, until=b) for a, b in zip(firsts, lasts, strict=True)]

    def _firsts(self) -> list[date]:
        later = (self.since + timedelta(days) for days in range(1, self.days))
        if self.unit == "month":
            return [self.since, *(day for day in later if day.day == 1)]
        return [self.since, *(day for day in later if self.unit == "day" or day.weekday() == 0)]

    def where(self, table: Table = chats) -> ColumnElement[bool]:
        names = ("store", "agent", "version", "environment")
        chosen = [table.c[name] == value for name in names if (value := getattr(self, name))]
        # Databases disagree on time zones, so they are given the midnights.
        end = self._midnight(self.until + timedelta(1))
        return and_(*chosen, table.c.at >= self._midnight(self.since), table.c.at < end)

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time.min, self.zone).astimezone(UTC)
