"""Looks after customers who wait for a person."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete
from sqlmodel import Session

from handrail.desk import alerts
from handrail.desk.catch_up_mail import catch_up_mail
from handrail.desk.customer_view import shown
from handrail.desk.journal import Decision
from handrail.desk.outlook import Outlook, outlook_of, tell_of_the_wait
from handrail.desk.owed import Owed, owed_by
from handrail.desk.parts import Core, Part
from handrail.desk.presence import Presence
from handrail.desk.refusals import Refused
from handrail.desk.state import State
from handrail.desk.stores import Store
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Decided
from handrail.dialogue.desk_events.triage import Released
from handrail.dialogue.desk_events.visitors import PhotoSent
from handrail.dialogue.desk_events.waiting import EmailAsked, EmailLeft, Mailed
from handrail.sending.addresses import email_address, mailbox_of
from handrail.storage import deliveries, follow_ups
from handrail.storage.appends import Write
from handrail.storage.follow_ups import FollowUp, ReturnLink
from handrail.storage.log import Entry
from handrail.storage.tables import now

log = logging.getLogger(__name__)
ADDRESSES_A_CHAT = 3
LOOKS_A_TICK = 50
SOON, LATER = timedelta(seconds=1), timedelta(minutes=10)
WORTH_A_LOOK = (e.HandedOff, Released, e.StaffSaid, PhotoSent, Decided, EmailLeft)


class Waiting(Part):
    def __init__(self, core: Core, presence: Presence) -> None:
        super().__init__(core)
        self.presence = presence
        self.clock: Callable[[], datetime] = now

    def outlook(self, store: Store) -> Outlook:
        return outlook_of(store, self.presence.online(store.id), self.clock())

    async def leave_email(self, store_id: str, conversation: str, email: str) -> None:
        """Sends nothing itself, so the form is no way to mail a stranger. Raises `Refused`."""
        store = self.core.stores[store_id]
        try:
            address = email_address(email)
        except ValueError:
            raise Refused(store.line("email.wrong")) from None
        left = EmailLeft(email=address, text=store.line("email.left", email=address))
        while True:
            entries = await self.core.conversations.entries(conversation)
            owed = owed_by(entries)
            if owed.left[-1:] == [address] and not _asked_last(entries):
                return
            if not (store.can_mail and owed.told) or owed.blocked:
                raise Refused(store.line("email.not-now"))
            if len({*owed.left, address}) > ADDRESSES_A_CHAT:
                raise Refused(store.line("email.too-many"))
            if await self.core.journal.append_at(conversation, entries[-1].seq, Decision([left])):
                return

    async def saw(self, conversation: str, seq: int) -> None:
        """The customer has had everything up to `seq` on their screen."""
        db = self.core.db
        known = await db.read(lambda session: session.get(FollowUp, conversation))
        if known and known.seen < seq:
            seq = min(seq, (await self.core.conversations.view(conversation)).seq)
            await db.write(lambda session: follow_ups.raise_to(session, conversation, "seen", seq))

    async def conversation_for(self, store_id: str, link_token: str) -> str | None:
        at = self.clock()
        return await self.core.db.read(lambda s: follow_ups.linked(s, store_id, link_token, at))

    def follow(self, state: State, entries: Sequence[Entry]) -> Write | None:
        if not any(isinstance(entry.event, WORTH_A_LOOK) for entry in entries):
            return None
        last = entries[-1]
        return lambda s: follow_ups.look_in(s, state.store, state.conversation, last.seq, last.at)

    def erase(self, session: Session, conversation: str) -> None:
        for table in (FollowUp, ReturnLink):
            session.exec(delete(table).filter_by(conversation=conversation))

    async def tick(self) -> None:
        db, at, stores = self.core.db, self.clock(), list(self.core.stores)
        for follow_up in await db.read(lambda s: follow_ups.due(s, stores, at, LOOKS_A_TICK)):
            await self._look_in(follow_up, at)

    async def _look_in(self, follow_up: FollowUp, at: datetime) -> None:
        """Do the one thing that has fallen due, and note when the next may."""
        store = self.core.stores[follow_up.store]
        try:
            entries = await self.core.conversations.entries(follow_up.conversation)
            state = await self.core.journal.current(follow_up.conversation)
            owed = owed_by(entries)
            if state.view.seq != entries[-1].seq or (state.owes_work and not owed.queued):
                times: list[datetime | None] = [at + SOON]
            elif owed.blocked:
                times = []
            else:
                times = [
                    await self._mind_the_wait(store, state, owed, at),
                    await self._mail_news(store, state, owed, follow_up.seen, at),
                ]
        except Exception:
            log.exception("Conversation %s could not be followed up", follow_up.conversation)
            times = [at + LATER]
        until = min(filter(None, times), default=None)
        await self.core.db.write(lambda session: follow_ups.put_off(session, follow_up, until))

    async def _mind_the_wait(
        self, store: Store, state: State, owed: Owed, at: datetime
    ) -> datetime | None:
        if not (queued := owed.queued):
            return None
        late = queued.at + timedelta(minutes=store.settings.hours.answer_minutes)
        expected = self.outlook(store)
        nobody = state.view.status == "waiting" and not expected.online
        if not owed.told and (nobody or at >= late):
            asked = tell_of_the_wait(store, owed.address, expected, nobody_there=nobody)
            if not await self.core.journal.append_at(
                state.conversation, state.view.seq, Decision([asked])
            ):
                return at
        if at < late:
            return late

        def remind(session: Session) -> None:
            if follow_ups.raise_to(session, state.conversation, "reminded", queued.seq):
                waited = {"waited_seconds": int((at - queued.at).total_seconds())}
                alerts.post(session, store, state, "conversation.unanswered", at, waited)

        await self.core.db.write(remind)
        return None

    async def _mail_news(
        self, store: Store, state: State, owed: Owed, seen: int, at: datetime
    ) -> datetime | None:
        unseen = [entry for entry in owed.news if entry.seq > seen]
        if not (unseen and owed.address and store.can_mail):
            return None
        email, mailbox = store.settings.email, mailbox_of(owed.address)
        if at < (due := unseen[0].at + timedelta(minutes=email.wait_minutes)):
            return due
        since = at - timedelta(days=1)
        sent = await self.core.db.read(
            lambda s: deliveries.mails_since(s, store.id, mailbox, since)
        )
        if sent >= email.daily_limit:
            return at + LATER
        missed = shown((entry.seq, entry.event) for entry in unseen)
        mail = catch_up_mail(store, state.conversation, owed.address, missed, at)
        mailed = Decision([Mailed(through=unseen[-1].seq)], lambda session: session.merge(mail))
        added = await self.core.journal.append_at(state.conversation, state.view.seq, mailed)
        return None if added else at


def _asked_last(entries: Sequence[Entry]) -> bool:
    events = [each.event for each in entries if isinstance(each.event, EmailAsked | EmailLeft)]
    return isinstance(events[-1], EmailAsked)
