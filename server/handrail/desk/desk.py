"""Puts the desk together, starts it and stops it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from handrail.desk.calls import Calls
from handrail.desk.conversations import Conversations
from handrail.desk.handoffs import Handoffs
from handrail.desk.journal import Journal
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.desk.sweeper import Sweeper
from handrail.desk.workers import Workers
from handrail.storage import leases
from handrail.storage.database import Database, StorageError, open_database

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    lease: float = 5
    """How long after a process dies its work can be taken over."""
    claim_wait: float = 3
    """How long a change waits for another on the same order."""
    grace: float = 3
    """How long work in hand gets to finish when the desk closes."""


@dataclass(frozen=True)
class Desk:
    stores: Mapping[str, Store]
    db: Database
    journal: Journal
    workers: Workers
    sweeper: Sweeper
    conversations: Conversations
    handoffs: Handoffs


@asynccontextmanager
async def open_desk(
    data: Path, stores: Iterable[Store], timing: Timing | None = None
) -> AsyncIterator[Desk]:
    """Open the desk kept in the folder `data`, and resume whatever was left unfinished."""
    hosted, timing = _by_id(stores), timing or Timing()
    holder = leases.Holder.new(timing.lease)
    async with open_database(data) as db:
        journal = Journal(db, holder)
        workers = Workers(journal, Calls(db, journal, timing.claim_wait), hosted)
        journal.on_work_owed = workers.wake
        conversations, handoffs = Conversations(db, journal, hosted), Handoffs(db, journal, hosted)
        sweeper = Sweeper(db, workers, holder, hosted)
        await sweeper.sweep(all_turns=True)
        sweeping = asyncio.create_task(sweeper.run())
        try:
            yield Desk(hosted, db, journal, workers, sweeper, conversations, handoffs)
        finally:
            await workers.close(timing.grace)
            sweeping.cancel()
            await asyncio.wait([sweeping])
            await journal.close()
            try:
                await db.write(lambda session: leases.give_up(session, holder))
            except StorageError as error:
                log.warning("Unfinished work must wait for its leases to run out. %s", error)


def _by_id(stores: Iterable[Store]) -> dict[str, Store]:
    hosted: dict[str, Store] = {}
    for store in stores:
        if rival := hosted.get(store.id):
            both = f"{rival.folder} and {store.folder} are both the store {store.id!r}"
            raise Refused(f"{both}. Rename one folder, or name it only once.")
        hosted[store.id] = store
    return hosted
