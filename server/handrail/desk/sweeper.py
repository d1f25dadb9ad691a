"""Keeps this process's leases alive, and takes over those that others have let run out."""

import asyncio
import logging
from collections.abc import Collection

from sqlmodel import Session

from handrail.desk.workers import Workers
from handrail.storage import leases
from handrail.storage.database import Database

log = logging.getLogger(__name__)
SWEEPS_PER_TERM = 5


class Sweeper:
    def __init__(
        self, db: Database, workers: Workers, holder: leases.Holder, stores: Collection[str]
    ) -> None:
        self._db, self._workers = db, workers
        self._holder, self._stores = holder, list(stores)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(self._holder.term.total_seconds() / SWEEPS_PER_TERM)
            try:
                await self.sweep()
            except Exception:
                log.exception("A sweep failed")

    async def sweep(self, *, all_turns: bool = False) -> None:
        if not await self._db.read(leases.any_held):
            return
        busy = self._workers.busy_with

        def renew_and_take(session: Session) -> dict[str, int]:
            leases.renew(session, self._holder, busy)
            return leases.take_over(session, self._holder, self._stores, all_turns=all_turns)

        taken = await self._db.write(renew_and_take)
        for conversation, takeovers in taken.items():
            self._workers.wake(conversation, takeovers)
