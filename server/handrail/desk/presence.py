"""Who is online, viewing or typing. Only when staff were last seen is worth storing."""

from collections.abc import AsyncGenerator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session

from handrail.desk.feed import Feed
from handrail.desk.identity.hashing import Hasher
from handrail.desk.parts import Core, Part
from handrail.desk.rooms import People, Rooms, Typist
from handrail.desk.state import State
from handrail.dialogue.desk_events.triage import Noted
from handrail.dialogue.events import CustomerSaid, StaffSaid
from handrail.storage.inbox_tables import Sighting
from handrail.storage.log import Entry
from handrail.storage.tables import Staff, now

TYPING_LASTS = timedelta(seconds=5)
BETWEEN_PAGES = timedelta(seconds=10)
"""How long staff stay online after closing the inbox, since each new page is a new socket."""
SIGHTING_EVERY = timedelta(seconds=20)


@dataclass(eq=False)
class Seat:
    """One open page of the inbox."""

    staff: int
    conversation: str | None


class Presence(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._feed = Feed()
        self._seats: set[Seat] = set()
        self._staff: dict[int, Staff] = {}
        self._left: dict[int, datetime] = {}
        self._typing: dict[tuple[str, Typist], datetime] = {}
        self._sighted = now()
        self._rooms = Rooms(core.db, Hasher(core.data))

    @property
    def pages_open(self) -> int:
        return len(self._seats)

    def online(self, store_id: str) -> list[str]:
        """The first names of the staff who could answer this store's customers now."""
        here = [staff for staff in (self._rooms.staff | self._staff).values() if not staff.away]
        return sorted(staff.name.split()[0] for staff in here if staff.may_see(store_id))

    def is_here(self, staff: int) -> bool:
        return staff in self._staff or staff in self._rooms.staff

    def viewers(self, conversation: str) -> list[Staff]:
        viewing = {seat.staff for seat in self._seats if seat.conversation == conversation}
        viewing |= {staff for at, staff in self._rooms.elsewhere.viewing if at == conversation}
        known = self._rooms.staff | self._staff
        return [known[staff] for staff in sorted(viewing & known.keys())]

    @contextmanager
    def seated(self, staff: Staff, conversation: str | None = None) -> Iterator[None]:
        """For as long as a page of the inbox is open."""
        self._seats.add(seat := Seat(staff.id, conversation))
        self.update(staff)
        self._feed.publish(conversation or "", ())
        try:
            yield
        finally:
            self._seats.remove(seat)
            self._left[staff.id] = now()
            self._feed.publish(conversation or "", ())

    def update(self, staff: Staff) -> None:
        """Take note of a seated account as it now stands."""
        known, self._staff[staff.id] = self._staff.get(staff.id), staff
        if known is None or known.model_dump() != staff.model_dump():
            self.wake()

    def typing(self, conversation: str, who: Typist) -> None:
        """It lasts a few seconds, or until their message arrives."""
        if (conversation, who) not in self._typing:
            self._feed.publish(conversation, ())
        self._typing[conversation, who] = now() + TYPING_LASTS

    def is_typing(self, conversation: str, who: Typist) -> bool:
        return any(
            (conversation, who) in each for each in (self._typing, self._rooms.elsewhere.typing)
        )

    async def changes(self, conversation: str) -> AsyncGenerator[None, None]:
        """Wakes at once, then when who is online, or viewing or typing here, may have changed."""
        with self._feed.watching(conversation) as watcher:
            while True:
                yield
                await watcher.take()

    def is_watched(self, conversation: str) -> bool:
        return conversation in self._feed.topics

    def wake(self, conversations: Iterable[str] | None = None) -> None:
        """Those who watch them, or everyone. Staff come first."""
        if conversations is None:
            conversations = self._feed.topics
            for topic in {"", *(seat.conversation or "" for seat in self._seats)}:
                self._feed.publish(topic, ())
        self._feed.wake(conversations)

    def follow(self, state: State, entries: Sequence[Entry]) -> None:
        for entry in entries if self._typing else ():
            match entry.event:
                case CustomerSaid():
                    self._stop_typing(state.conversation, "customer")
                case StaffSaid():
                    self._stop_typing(state.conversation, "staff")
                case Noted(staff=staff):
                    self._stop_typing(state.conversation, staff)

    async def tick(self) -> None:
        at = now()
        for typist in [typist for typist, until in self._typing.items() if until <= at]:
            self._stop_typing(*typist)
        seated = {seat.staff for seat in self._seats}
        gone = [each for each in self._staff.keys() - seated if self._has_gone(each, at)]
        due = at - self._sighted >= SIGHTING_EVERY
        seen = {each: self._left.pop(each) for each in gone}
        for each in gone:
            del self._staff[each]
            self.wake()
        if due:
            self._sighted = at
            seen |= dict.fromkeys(seated, at)
        if seen:
            await self.core.db.write(lambda session: _record(session, seen))
        if self.core.db.url:
            await self._share()

    async def _share(self) -> None:
        viewing = {(seat.conversation, seat.staff) for seat in self._seats if seat.conversation}
        before, staff = self._rooms.elsewhere, self._rooms.staff
        await self._rooms.exchange(
            People(staff=set(self._staff), viewing=viewing, typing=set(self._typing))
        )
        after = self._rooms.elsewhere
        if [each.model_dump() for each in staff.values()] != [
            each.model_dump() for each in self._rooms.staff.values()
        ]:
            self.wake()
        for conversation, _ in (*(before.viewing ^ after.viewing), *(before.typing ^ after.typing)):
            self._feed.publish(conversation, ())

    def _has_gone(self, staff: int, at: datetime) -> bool:
        return at - self._left[staff] >= BETWEEN_PAGES

    def _stop_typing(self, conversation: str, who: Typist) -> None:
        if self._typing.pop((conversation, who), None):
            self._feed.publish(conversation, ())


def _record(session: Session, seen: dict[int, datetime]) -> None:
    for staff, at in seen.items():
        session.merge(Sighting(staff_id=staff, seen=at))
