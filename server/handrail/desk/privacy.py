"""Exports and erases a customer's data, on request or when a store's retention period is up."""

import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial

from sqlmodel import Session

from handrail.desk import exports, holdings, order_copies, retention
from handrail.desk.blanking import blanked
from handrail.desk.holdings import Holding
from handrail.desk.journal import NO_SUCH_CONVERSATION, Decision
from handrail.desk.order_copies import Copies
from handrail.desk.parts import Core, Part
from handrail.desk.refusals import Refused
from handrail.desk.staff import checked_email
from handrail.desk.stores import Store
from handrail.desk.trail import Actor, record
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.view import View
from handrail.storage import erasures, log, returns
from handrail.storage.database import StorageError
from handrail.storage.tables import now

logger = logging.getLogger(__name__)
RETENTION: Actor = "Retention period"
LOOK_FOR_EXPIRED = timedelta(hours=1)
SCRUB_OVERDUE = timedelta(minutes=1)
UNSETTLED = (
    "A tool is running in conversation {}, or the outcome of a change there is not known yet. "
    "Wait for it or resolve the conversation, then try again."
)


class Privacy(Part):
    def __init__(self, core: Core, keepers: Sequence[Part]) -> None:
        super().__init__(core)
        self.keepers = keepers
        self.clock = now
        self._noticed: int | None = None
        self._next_look = self._next_scrub = now()

    async def of_customer(self, email: str) -> list[Holding]:
        return await self.core.db.read(partial(holdings.of_customer, email=checked_email(email)))

    async def orders_of(self, email: str) -> list[Copies]:
        return await order_copies.of_customer(self.core.stores.values(), checked_email(email))

    async def of_conversations(self, conversations: Collection[str]) -> list[Holding]:
        def find(session: Session) -> list[Holding | None]:
            return [holdings.of_conversation(session, x) for x in dict.fromkeys(conversations)]

        if None in (found := await self.core.db.read(find)):
            raise Refused(NO_SUCH_CONVERSATION)
        return list(filter(None, found))

    async def export(
        self,
        conversations: Collection[str],
        by: Actor,
        copies: Sequence[Copies] = (),
        public_url: str = "",
    ) -> bytes:
        """A ZIP file that is fit to pass on to the customer."""
        found, stores = await self.of_conversations(conversations), self.core.stores
        if absent := sorted({each.row.store for each in found} - set(stores)):
            raise Refused(f"The store {absent[0]} is not loaded, so its chats cannot be exported.")
        archive = await self.core.db.read(
            lambda s: exports.archive(s, found, copies, stores, public_url)
        )

        def note(session: Session) -> None:
            for each in found:
                where = {"store": each.row.store, "conversation": each.row.id}
                record(session, by, "privacy", "Exported a conversation", **where)
            for held in copies:
                record(session, by, "privacy", "Exported imported orders", store=held.store.id)

        await self.core.db.write(note)
        return archive

    async def erase_now(
        self, conversations: Collection[str], by: Actor, copies: Sequence[Copies] = ()
    ) -> bool:
        """Erase them, and say whether the database's files are clear of them already."""
        found = await self.of_conversations(conversations)
        for each in found:
            view = await self.core.conversations.view(each.row.id)
            self._check_no_call(each.row.store, each.row.id, view)
            await self.core.db.read(partial(_check_no_claim, conversation=each.row.id))
            await self.core.db.read(partial(self._check_no_return, conversation=each.row.id))
        for held in copies:
            await held.erase()
            note = partial(record, by=by, topic="privacy", action="Erased imported orders")
            await self.core.db.write(partial(note, store=held.store.id))
        for each in found:
            await self._erase(each.row.store, each.row.id, by)
        return await self._scrub()

    async def count_past(self, store: Store, period: retention.Period) -> int:
        """How many conversations that period would erase now."""
        at = self.clock()
        return len(await self.core.db.read(lambda s: retention.expired(s, store, at, period)))

    async def keep_for(self, store: Store, period: retention.Period, by: Actor) -> None:
        await self.core.db.write(lambda session: retention.set_period(session, store, period, by))
        self._next_look = self.clock()

    async def erase_expired(self) -> None:
        at, erased = self.clock(), False
        for store in self.core.stores.values():
            ended = await self.core.db.read(partial(retention.expired, store=store, at=at))
            for conversation, seq in ended.items():
                with suppress(Refused):
                    await self._erase(store.id, conversation, RETENTION, unless_past=seq)
                    erased = True
        if erased:
            await self._scrub()

    async def tick(self) -> None:
        at, noticed = self.clock(), self._noticed
        news = await self.core.db.read(lambda session: erasures.news(session, noticed))
        self._noticed = max([noticed or 0, *(each.id for each in news)])
        for each in news:
            if each.id > (noticed or 0):
                # Another process may have done it. Catching up tells this one's open pages.
                await self.core.journal.current(each.conversation)
        overdue = any(not each.scrubbed and each.at + SCRUB_OVERDUE <= at for each in news)
        if overdue and at >= self._next_scrub:
            self._next_scrub = at + 10 * SCRUB_OVERDUE
            await self._scrub()
        if at >= self._next_look:
            self._next_look = at + LOOK_FOR_EXPIRED
            await self.erase_expired()

    async def _erase(
        self, store: str, conversation: str, by: Actor, unless_past: int | None = None
    ) -> None:
        def blank(session: Session) -> None:
            _check_no_claim(session, conversation)
            self._check_no_return(session, conversation)
            log.rewrite(session, conversation, blanked)
            for keeper in self.keepers:
                keeper.erase(session, conversation)
            erasures.add(session, conversation)
            where = {"store": store, "conversation": conversation}
            record(session, by, "privacy", "Erased a conversation", **where)

        def decide(view: View) -> Decision:
            if unless_past not in (None, view.seq):
                raise Refused("The conversation has gone on.")
            self._check_no_call(store, conversation, view)
            return Decision([Erased(why="request" if unless_past is None else "retention")], blank)

        await self.core.journal.append(conversation, decide)

    def _check_no_call(self, store: str, conversation: str, view: View) -> None:
        """Its receipt would bring personal data back into the log."""
        if view.open_call and (store in self.core.stores or view.status != "resolved"):
            raise Refused(UNSETTLED.format(conversation[:8]))

    def _check_no_return(self, session: Session, conversation: str) -> None:
        """The customer is owed for the goods. A store that can settle none must not block it."""
        for row in returns.of_conversation(session, conversation):
            store = self.core.stores.get(row.store)
            if row.value.is_open and store and "cancel-return" in store.service.tools:
                raise Refused(
                    f"Return {row.reference} is open. Settle it on the Returns page first."
                )

    async def _scrub(self) -> bool:
        db = self.core.db
        try:
            through = await db.read(erasures.latest)
            await db.scrub()
            await db.write(lambda session: erasures.mark_scrubbed(session, through))
        except StorageError as error:
            logger.warning("Erased data is still in the database's files, for now. %s", error)
            return False
        return True


def _check_no_claim(session: Session, conversation: str) -> None:
    if erasures.holds_a_claim(session, conversation):
        raise Refused(UNSETTLED.format(conversation[:8]))
