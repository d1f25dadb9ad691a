"""Commits writes in groups: those that arrive during one commit share the next."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Engine

from handrail.storage.engines import for_writing

Change = Callable[[Connection, Sequence[Any]], object]


@dataclass
class _Job:
    change: Change
    item: object
    done: asyncio.Future[object]
    result: object = None
    error: Exception | None = None


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = for_writing(engine)
        self._thread = ThreadPoolExecutor(1, "handrail-write")
        self._waiting: list[_Job] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(self, change: Change, item: object) -> asyncio.Future[object]:
        job = _Job(change, item, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return job.done

    async def between_commits(self, work: Callable[[], None]) -> None:
        """Writes queue up behind it, however long it takes, rather than time out on its lock."""
        await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            try:
                await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, group)
            except Exception as error:
                for job in group:
                    job.error = job.error or error
            for job in group:
                if job.done.cancelled():
                    continue
                if job.error:
                    job.done.set_exception(job.error)
                else:
                    job.done.set_result(job.result)

    def _commit(self, group: Sequence[_Job]) -> None:
        alike: dict[Change, list[_Job]] = {}
        for job in group:
            alike.setdefault(job.change, []).append(job)
        with self._engine.begin() as connection:
            for jobs in alike.values():
                _attempt(connection, jobs)


def _attempt(connection: Connection, jobs: Sequence[_Job]) -> None:
    """One job's failure is its own. If the transaction itself is lost, the rollback raises."""
    connection.exec_driver_sql("SAVEPOINT attempt")
    try:
        result = jobs[0].change(connection, [job.item for job in jobs])
    except Exception as error:
        if len(jobs) == 1:
            jobs[0].error = error
        connection.exec_driver_sql("ROLLBACK TO SAVEPOINT attempt")
        if len(jobs) > 1:
            for job in jobs:
                _attempt(connection, [job])
    else:
        for job in jobs:
            job.result = result
    connection.exec_driver_sql("RELEASE SAVEPOINT attempt")
