"""Sends email, Slack messages and webhooks, with retries."""

import asyncio
import logging
import random
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta

from sqlalchemy import delete
from sqlmodel import Session

from handrail.desk import alerts
from handrail.desk.courier import TO_CUSTOMERS, carry
from handrail.desk.parts import Core, Part
from handrail.desk.refusals import Refused
from handrail.desk.state import State
from handrail.sending.letters import Letter
from handrail.service.alerts import DeliveryError
from handrail.storage import deliveries, follow_ups
from handrail.storage.appends import Write
from handrail.storage.database import StorageError
from handrail.storage.deliveries import Delivery
from handrail.storage.log import Entry
from handrail.storage.tables import now

log = logging.getLogger(__name__)
SEND_SECONDS = 20.0
GRACE_SECONDS = 2.0
LEASE = timedelta(seconds=60)
BACK_OFF = (5, 30, 120, 600, 1800, 3600, 2 * 3600, 6 * 3600, 12 * 3600)
"""Seconds between one attempt and the next."""
KEPT = {"sent": timedelta(days=7), "failed": timedelta(days=30)}
PRUNE_EVERY = timedelta(hours=1)
TEST_WORDS = "This is a test, sent from Handrail's deliveries page. It works."


class Outbox(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.public_url = ""
        """What links start with. The server sets it."""
        self.clock: Callable[[], datetime] = now
        self._lanes: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._pruned = datetime.min.replace(tzinfo=UTC)
        self._closing = False

    def follow(self, state: State, entries: Sequence[Entry]) -> Write | None:
        store = self.core.stores.get(state.store)
        if not (store and store.destinations):
            return None
        typed = [(entry, type) for entry in entries if (type := alerts.type_of(entry.event))]
        wanted = [
            (entry, type)
            for entry, type in typed
            if alerts.is_wanted(store, type) or alerts.is_for_slack(entry.event)
        ]

        def write(session: Session) -> None:
            for entry, type in wanted:
                details = alerts.details_of(session, state.conversation, entry.event)
                if details is not None:
                    for_slack = alerts.is_for_slack(entry.event)
                    alerts.post(session, store, state, type, entry.at, details, for_slack)

        return write if wanted else None

    def erase(self, session: Session, conversation: str) -> None:
        session.exec(delete(Delivery).filter_by(conversation=conversation))

    async def tick(self) -> None:
        at, stores = self.clock(), list(self.core.stores)
        for lane in await self.core.db.read(lambda s: deliveries.lanes_due(s, stores, at)):
            self._start(lane)
        if at - self._pruned >= PRUNE_EVERY:
            self._pruned = at
            await self.core.db.write(lambda session: _prune(session, at))

    async def idle(self, seconds: float) -> None:
        """Wait, for no longer than that, until what is being sent has been."""
        if lanes := list(self._lanes.values()):
            await asyncio.wait(lanes, timeout=seconds)

    async def retry(self, delivery: str) -> None:
        at = self.clock()
        if not await self.core.db.write(lambda session: deliveries.retry(session, delivery, at)):
            raise Refused("That one is being sent, has been sent, or is no longer kept.")
        await self.tick()

    async def send_test(self, store_id: str, destination: str, admin_email: str) -> str:
        """Gives the delivery's id. A test of mail to customers goes to the admin."""
        store, at = self.core.stores.get(store_id), self.clock()
        if store is None or destination not in (TO_CUSTOMERS, *store.destinations):
            raise Refused("There is no such destination.")
        test = alerts.delivery_of(store, destination, "test", at, TEST_WORDS, {})
        if destination == TO_CUSTOMERS:
            subject, label = alerts.TITLES["test"], store.line("mail.link")
            letter = Letter(to=[admin_email], subject=subject, intro=TEST_WORDS, link_label=label)
            test.body = letter.model_dump_json()
        await self.core.db.write(lambda session: session.merge(test))
        await self.tick()
        return test.id

    async def close(self) -> None:
        self._closing = True
        await self.idle(GRACE_SECONDS)
        for lane in self._lanes.values():
            lane.cancel()
        await self.idle(GRACE_SECONDS)

    def _start(self, lane: tuple[str, str]) -> None:
        """Each destination has a task of its own, so that a slow one holds up no other."""
        if lane not in self._lanes:
            self._lanes[lane] = asyncio.create_task(self._empty(*lane))

    async def _empty(self, store: str, destination: str) -> None:
        def take(session: Session) -> Delivery | None:
            at = self.clock()
            return deliveries.take(session, store, destination, at, at + LEASE)

        try:
            while not self._closing and (delivery := await self.core.db.write(take)):
                await self._attempt(delivery)
        except StorageError as error:
            log.error("The outbox must wait. %s", error)
        finally:
            del self._lanes[store, destination]

    async def _attempt(self, delivery: Delivery) -> None:
        db, store = self.core.db, self.core.stores[delivery.store]
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await carry(db, store, delivery, self.public_url, self.clock())
        except DeliveryError as error:
            failure = error
        except TimeoutError:
            failure = DeliveryError(f"It did not answer within {SEND_SECONDS:g} seconds.")
        except Exception as error:
            # The text of an unforeseen error often holds the URL or the key.
            failure = DeliveryError(f"Sending failed with {type(error).__name__}.")
        else:
            await db.write(lambda session: deliveries.settle(session, delivery, "sent"))
            return
        log.warning("Delivery %s failed. See /admin/deliveries for the cause.", delivery.id)
        await db.write(lambda session: _fail(session, delivery, failure, self.clock()))


def _fail(session: Session, delivery: Delivery, error: DeliveryError, at: datetime) -> None:
    asked = min(error.retry_after, BACK_OFF[-1])
    if asked > 0:
        deliveries.hold_lane(session, delivery, at + timedelta(seconds=asked))
    if error.permanent or delivery.attempts > len(BACK_OFF):
        deliveries.settle(session, delivery, "failed", str(error))
    else:
        seconds = max(BACK_OFF[delivery.attempts - 1] * random.uniform(1, 1.2), asked)
        deliveries.settle(session, delivery, "pending", str(error), at + timedelta(seconds=seconds))


def _prune(session: Session, at: datetime) -> None:
    for status, kept in KEPT.items():
        deliveries.prune(session, status, at - kept)
    follow_ups.drop_expired_links(session, at)
