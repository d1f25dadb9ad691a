"""Runs replays in the background, one at a time, so that a page can show their progress."""

import asyncio
from dataclasses import dataclass
from functools import partial

from handrail.desk.parts import Core, Part
from handrail.desk.versions.preview import Previews
from handrail.desk.versions.replay import Replay, version_to_compare
from handrail.dialogue.desk_events.versions import Environment, Pinned
from handrail.storage.versions import Agent


@dataclass(frozen=True)
class Job:
    draft: str
    replay: Replay
    task: asyncio.Task[None]
    """It raises `DefinitionError`, `ReaderError` or `Unbuildable`."""


class Replays(Part):
    def __init__(self, core: Core, previews: Previews) -> None:
        super().__init__(core)
        self._previews, self._running = previews, asyncio.Lock()
        self._jobs: dict[tuple[str, str, str], Job] = {}

    def job(self, agent: Agent, environment: Environment, *, fresh: bool) -> Job:
        """One that is under way for the same draft is shared. A finished one is not `fresh`."""
        key = agent.store, agent.name, environment
        if job := self._jobs.get(key):
            if job.draft == agent.draft and not (fresh and job.task.done()):
                return job
            job.task.cancel()
        replay = Replay()
        task = asyncio.create_task(self._run(replay, agent, environment))
        job = self._jobs[key] = Job(agent.draft, replay, task)
        return job

    async def _run(self, replay: Replay, agent: Agent, environment: Environment) -> None:
        db, draft = self.core.db, await self._previews.built(agent)
        find = partial(version_to_compare, store=agent.store, name=agent.name)
        if version := await db.read(partial(find, environment=environment)):
            pinned = Pinned(agent=version.agent, environment=environment, number=version.number)
            live = await self.core.versions.for_chat(agent.store, pinned)
            async with self._running:
                await replay.run(db, live, draft, version.agent)

    async def close(self) -> None:
        tasks = [job.task for job in self._jobs.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
