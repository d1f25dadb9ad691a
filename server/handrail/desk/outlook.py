"""What a customer can truthfully be told about when a person will answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Literal

from babel.dates import format_date, format_skeleton, format_time, get_timezone_name
from babel.lists import format_list

from handrail.desk.hours.opening import next_open
from handrail.desk.stores import Store
from handrail.dialogue.desk_events.waiting import EmailAsked

NAMES_SHOWN = 3


@dataclass(frozen=True)
class Outlook:
    open: bool
    opens: str
    """The next opening in words. Empty while it is open, or if none is in sight."""
    online: tuple[str, ...]
    text: str
    """All of that in a few of the store's own words."""


def outlook_of(store: Store, online: Sequence[str], at: datetime) -> Outlook:
    # Shifts begin and end on the minute, and every update to every customer asks.
    return _outlook_of(store, tuple(online), at.replace(second=0, microsecond=0))


@lru_cache(maxsize=64)
def _outlook_of(store: Store, online: tuple[str, ...], at: datetime) -> Outlook:
    settings = store.settings
    opening = next_open(settings.hours.open, settings.hours.holidays, settings.time_zone, at)
    is_open = opening == at
    opens = _in_words(store, opening, at) if opening and not is_open else ""
    # An inbox left open overnight is not someone on duty.
    online = online if is_open else ()
    if names := list(online[:NAMES_SHOWN]):
        text = store.line(
            "team.online", names=format_list(names, locale=settings.locale), count=len(names)
        )
    else:
        text = store.line("team.closed", when=opens) if opens else store.line("team.away")
    return Outlook(is_open, opens, online, text)


def tell_of_the_wait(
    store: Store, address: str | None, expected: Outlook, *, nobody_there: bool
) -> EmailAsked:
    why: Literal["nobody-there", "no-answer"] = "nobody-there" if nobody_there else "no-answer"
    if expected.opens:
        truth = store.line("wait.closed", when=expected.opens)
    else:
        truth = store.line("wait.away" if nobody_there else "wait.no-answer")
        if expected.open and (usual := store.settings.hours.usual_reply.strip(" .")):
            truth += " " + store.line("wait.usual", usual_reply=usual)
    if not store.can_mail:
        return EmailAsked(why=why, text=f"{truth} {store.line('wait.no-mail')}")
    offer = store.line("wait.have-email" if address else "wait.ask-email", email=address)
    label, submit = store.line("email.label"), store.line("email.submit")
    return EmailAsked(why=why, text=f"{truth} {offer}", label=label, submit=submit)


def _in_words(store: Store, opening: datetime, at: datetime) -> str:
    zone, locale = store.settings.time_zone, store.settings.locale
    local = opening.astimezone(zone)
    day = local.date()
    days = (day - at.astimezone(zone).date()).days
    return store.line(
        {0: "when.today", 1: "when.tomorrow"}.get(days, "when.later"),
        day=format_date(day, "EEEE", locale)
        if days < 7
        else format_skeleton("MMMMd", day, locale=locale),
        time=format_time(local.time(), "short", locale=locale),
        zone="UTC" if zone.key == "UTC" else get_timezone_name(zone, locale=locale),
    )
