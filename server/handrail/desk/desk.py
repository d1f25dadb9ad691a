"""Puts the desk together, starts it and stops it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from handrail.desk.audit import Audit
from handrail.desk.calls import Calls
from handrail.desk.conversations import Conversations
from handrail.desk.copilot import Copilot
from handrail.desk.handoffs import Handoffs
from handrail.desk.identity.identities import Identities
from handrail.desk.journal import Journal
from handrail.desk.lobby import Lobby
from handrail.desk.memory.memories import Memories
from handrail.desk.outbox import Outbox
from handrail.desk.parts import Core, Part
from handrail.desk.photos import Photos
from handrail.desk.presence import Presence
from handrail.desk.privacy import Privacy
from handrail.desk.refusals import Refused
from handrail.desk.reports.counting import Counting
from handrail.desk.research import Research
from handrail.desk.returns import Returns
from handrail.desk.review.doubts import Doubts
from handrail.desk.search import Search
from handrail.desk.staff_calls import StaffCalls
from handrail.desk.stores import Store
from handrail.desk.sweeper import Sweeper
from handrail.desk.triage import Triage
from handrail.desk.trust.guard import Guard
from handrail.desk.trust.switch import Switch
from handrail.desk.uploads import Uploads
from handrail.desk.versions.hosting import Versions
from handrail.desk.versions.preview import Previews
from handrail.desk.versions.replay_jobs import Replays
from handrail.desk.visitors import Visitors
from handrail.desk.waiting import Waiting
from handrail.desk.workers import Workers
from handrail.storage import leases
from handrail.storage.database import StorageError, open_database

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
    tick: float = 1
    """How often each part looks for what has fallen due."""


class Desk:
    def __init__(
        self, core: Core, identities: Identities, guard: Guard, workers: Workers, sweeper: Sweeper
    ) -> None:
        self.stores, self.db, self.journal = core.stores, core.db, core.journal
        self.conversations, self.workers, self.sweeper = core.conversations, workers, sweeper
        self.identities, self.versions = identities, core.versions
        self.handoffs = Handoffs(core.db, core.journal, core.stores)
        self.guard, self.switch = guard, Switch(core)
        self.memories = workers.memories
        self.presence = Presence(core)
        self.triage = Triage(core, self.presence)
        self.search = Search(core)
        self.doubts = Doubts(core)
        self.counting = Counting(core)
        self.staff_calls = StaffCalls(core, workers)
        self.research = Research(core, self.staff_calls)
        self.copilot = Copilot(core, self.research)
        self.visitors = Visitors(core)
        self.photos = Photos(core)
        self.returns = Returns(core)
        self.waiting = Waiting(core, self.presence)
        self.lobby = Lobby(core, self.presence, self.visitors, self.waiting)
        self.outbox = Outbox(core)
        self.previews = Previews(core.db, core.versions)
        self.replays = Replays(core, self.previews)
        self.uploads = Uploads(core)
        self.audit = Audit(core)
        self.privacy = Privacy(core, self.parts)
        self.journal.followers += [part.follow for part in self.parts]

    @property
    def parts(self) -> list[Part]:
        return [each for each in vars(self).values() if isinstance(each, Part)]


@asynccontextmanager
async def open_desk(
    data: Path, stores: Iterable[Store], timing: Timing | None = None
) -> AsyncIterator[Desk]:
    """Open the desk kept in the folder `data`, and resume whatever was left unfinished."""
    hosted, timing = _by_id(stores), timing or Timing()
    holder = leases.Holder.new(timing.lease)
    async with open_database(data) as db:
        journal, versions = Journal(db, holder), Versions(db, data, hosted)
        await versions.start()
        conversations = Conversations(db, journal, hosted, versions)
        core = Core(data, hosted, db, journal, conversations, versions)
        identities, guard = Identities(core), Guard(core)
        calls = Calls(db, journal, identities, guard, timing.claim_wait)
        workers = Workers(db, journal, calls, versions, Memories(core))
        journal.on_work_owed = workers.wake
        sweeper = Sweeper(db, workers, holder, hosted)
        desk = Desk(core, identities, guard, workers, sweeper)
        await desk.switch.start()
        await desk.uploads.tick()
        await sweeper.sweep(all_turns=True)
        ticking: list[Part | Versions] = [versions, *desk.parts]
        chores = [
            sweeper.run(),
            journal.follow_others(),
            *(_keep_ticking(part, timing.tick) for part in ticking),
        ]
        running = [asyncio.create_task(chore) for chore in chores]
        try:
            yield desk
        finally:
            await workers.close(timing.grace)
            for task in running:
                task.cancel()
            await asyncio.wait(running)
            for part in desk.parts:
                await part.close()
            await journal.close()
            try:
                await db.write(lambda session: leases.give_up(session, holder))
            except StorageError as error:
                log.warning("Unfinished work must wait for its leases to run out. %s", error)


async def _keep_ticking(part: Part | Versions, seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await part.tick()
        except Exception:
            log.exception("%s failed at its chores", type(part).__name__)


def _by_id(stores: Iterable[Store]) -> dict[str, Store]:
    hosted: dict[str, Store] = {}
    for store in stores:
        if rival := hosted.get(store.id):
            both = f"{rival.folder} and {store.folder} are both the store {store.id!r}"
            raise Refused(f"{both}. Rename one folder, or name it only once.")
        hosted[store.id] = store
    return hosted
