"""What the queue does by itself: it wakes the snoozed, frees lost claims and closes idle chats."""

from datetime import datetime, timedelta

from sqlalchemy import and_, or_
from sqlmodel import Session, col, select

from handrail.desk.config.inbox import InboxSettings
from handrail.desk.journal import Decision
from handrail.desk.parts import Core
from handrail.desk.presence import Presence
from handrail.dialogue.desk_events.triage import ClosedIdle, Released, Woke
from handrail.dialogue.events import Event
from handrail.storage.inbox_tables import Sighting
from handrail.storage.tables import Conversation, Staff, now

TIDY_EVERY = timedelta(seconds=5)
CLOSED_AT_ONCE = 200
NEEDS_A_DECISION = ("approval", "outcome_unknown")


class Tidying:
    def __init__(self, core: Core, presence: Presence) -> None:
        self._core, self._presence = core, presence
        self._started = self._last_run = now()

    async def run_if_due(self) -> None:
        if (at := now()) - self._last_run >= TIDY_EVERY:
            self._last_run = at
            await self.run(at)

    async def run(self, at: datetime) -> None:
        for row, event in await self._core.db.read(lambda session: self._due(session, at)):
            state = await self._core.journal.current(row.id)
            if not (state.owes_work and isinstance(event, ClosedIdle)):
                await self._core.journal.append_at(row.id, row.seq, Decision([event]))

    def _due(self, session: Session, at: datetime) -> list[tuple[Conversation, Event]]:
        claimed = (
            select(Conversation, Staff, Sighting.seen)
            .join(Staff, col(Staff.id) == Conversation.owner, isouter=True)
            .join(Sighting, col(Sighting.staff_id) == Conversation.owner, isouter=True)
            .where(Conversation.status == "claimed")
        )
        claims = session.exec(claimed)
        due = [(row, self._for_claim(row, owner, seen, at)) for row, owner, seen in claims]
        due += [(row, ClosedIdle()) for row in self._idle_with_agent(session, at)]
        return [(row, event) for row, event in due if event]

    def _for_claim(
        self, row: Conversation, owner: Staff | None, seen: datetime | None, at: datetime
    ) -> Event | None:
        store = self._core.stores.get(row.store)
        settings = store.settings.inbox if store else InboxSettings()
        released = Released(staff=row.owner or 0, name=row.owner_name or "", why="gone")
        if owner and (owner.disabled or not owner.may_see(row.store)):
            return released
        if row.snoozed_until:
            return Woke() if row.snoozed_until <= at else None
        # After a restart or a transfer, staff get the same time to turn up.
        last_seen = max(filter(None, (seen, row.owned_since, self._started)))
        here = self._presence.is_here(released.staff)
        if not here and _passed(settings.gone_minutes, last_seen, at):
            return released
        settled = not (row.unanswered_since or row.alert or row.reason in NEEDS_A_DECISION)
        if settled and _passed(settings.answered_idle_minutes, row.updated, at):
            return ClosedIdle()
        return None

    def _idle_with_agent(self, session: Session, at: datetime) -> list[Conversation]:
        idle = [
            and_(col(Conversation.store) == id_, col(Conversation.updated) <= at - span)
            for id_, store in self._core.stores.items()
            if (span := timedelta(minutes=store.settings.inbox.idle_minutes))
        ]
        if not idle:
            return []
        query = select(Conversation).where(Conversation.status == "agent", or_(*idle))
        return list(session.exec(query.limit(CLOSED_AT_ONCE)))


def _passed(minutes: int, since: datetime, at: datetime) -> bool:
    return minutes > 0 and at - since >= timedelta(minutes=minutes)
