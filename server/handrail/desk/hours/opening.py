"""When a store's staff are next on duty."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from handrail.desk.hours.holidays import Holiday
from handrail.desk.hours.week import Shift

DAYS_AHEAD = 400


def next_open(
    week: Sequence[Shift], holidays: Sequence[Holiday], zone: ZoneInfo, at: datetime
) -> datetime | None:
    """`at` itself if they are on duty then. None if holidays fill the whole year ahead."""
    today = at.astimezone(zone).date()
    for day in (today + timedelta(days) for days in range(-1, DAYS_AHEAD)):
        if any(holiday.covers(day) for holiday in holidays):
            continue
        midnight = datetime.combine(day, time(), zone)
        for shift in (shift for shift in week if shift.weekday == day.weekday()):
            # Added on the wall clock and compared in UTC, to stay right when clocks change.
            start, end = (
                (midnight + timedelta(minutes=minutes)).astimezone(UTC)
                for minutes in (shift.start, shift.end)
            )
            if at < end:
                return max(start, at)
    return None
