"""Keeps each environment's version built and ready, and finds the one that a chat runs on."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sqlmodel import Session, col, select

from handrail.desk.refusals import Refused
from handrail.desk.stores import MAIN, Store, address_of
from handrail.desk.versions import publishing
from handrail.desk.versions.building import build, under_limits_of
from handrail.dialogue.desk_events.versions import Pinned
from handrail.dialogue.questions import ReaderError
from handrail.service.problems import DefinitionError
from handrail.storage.database import Database
from handrail.storage.versions import Agent, Version

log = logging.getLogger(__name__)
VERSIONS_KEPT = 50


class Unbuildable(Refused):
    """A version that was valid when published is not with the plugins that are installed now."""


class Versions:
    def __init__(self, db: Database, data: Path, stores: dict[str, Store]) -> None:
        """It keeps `stores` at each one's live version."""
        self._db, self._data, self._live = db, data, stores
        self.files = dict(stores)
        """As built from store.toml."""
        self.addressed: dict[str, Store] = {}
        self._built: dict[tuple[str, int], asyncio.Future[Store]] = {}
        self._limited: dict[tuple[str, int, int], Store] = {}
        self._pointers: list[object] = []
        self._looking = asyncio.Lock()

    async def start(self) -> None:
        """Raises `Unbuildable`, since the file's limits may not be those that were published."""
        for store in self.files.values():
            if not await self._db.write(
                partial(publishing.follow_file, store=store.id, text=store.text)
            ):
                log.warning(
                    "%s has changed, but a version from elsewhere is live. To replace that, run: "
                    "handrail publish %s --note TEXT",
                    store.folder / "store.toml",
                    store.folder,
                )
        await self.tick()
        for name in self.files:
            agent = await self._db.read(partial(publishing.agent_of, store=name))
            await self._version(name, agent.production or 0)

    async def tick(self) -> None:
        """Take up what has been published, by any process. Chats go on meanwhile."""
        async with self._looking:
            agents = await self._db.read(self._agents)
            pointers: list[object] = [
                (a.store, a.name, a.production, a.development, a.archived) for a in agents
            ]
            if pointers != self._pointers:
                for agent in agents:
                    await self._take_up(agent)
                self._pointers = pointers  # Last, so that the next tick makes up for a failure.

    def latest(self, store: Store) -> Store:
        """What its address points at now."""
        return self.addressed.get(store.address, store)

    async def for_chat(self, store_id: str, pinned: Pinned | None) -> Store:
        """Raises `Unbuildable`."""
        live = self._live[store_id]
        if pinned is None or pinned.number == live.version:
            return live
        store = await self._version(store_id, pinned.number)
        live = self._live[store_id]
        if (key := (store_id, pinned.number, live.version)) not in self._limited:
            self._limited[key] = under_limits_of(live, store)
        return self._limited[key]

    async def build(self, store_id: str, text: str) -> Store:
        """Raises `DefinitionError` or `ReaderError`."""
        return await asyncio.to_thread(build, self.files[store_id], text, self._data)

    def _agents(self, session: Session) -> Sequence[Agent]:
        query = select(Agent).where(col(Agent.store).in_(self.files))
        return session.exec(query.order_by(col(Agent.store), col(Agent.name))).all()

    async def _take_up(self, agent: Agent) -> None:
        for environment in publishing.ENVIRONMENTS:
            if (number := getattr(agent, environment)) is None:
                continue
            try:
                built = await self._version(agent.store, number)
            except Unbuildable as error:
                log.error("%s", error)
                continue
            store = replace(
                built, agent=agent.name, environment=environment, archived=agent.archived
            )
            self.addressed[address_of(agent.store, agent.name, environment)] = store
            if (agent.name, environment) == (MAIN, "production"):
                self._live[agent.store] = store
        self._limited.clear()

    async def _version(self, store_id: str, number: int) -> Store:
        key = store_id, number
        building = self._built.pop(key, None) or asyncio.ensure_future(self._load(*key))
        self._built[key] = building
        if len(self._built) > VERSIONS_KEPT:
            del self._built[next(iter(self._built))]
        try:
            return await asyncio.shield(building)
        except Exception:
            self._built.pop(key, None)
            raise

    async def _load(self, store_id: str, number: int) -> Store:
        version = await self._db.read(lambda session: session.get(Version, (store_id, number)))
        if version is None:
            raise Unbuildable(f"Version {number} of {store_id} is not in the database.")
        try:
            return replace(await self.build(store_id, version.text), version=number)
        except (DefinitionError, ReaderError) as error:
            what = f"Version {number} of {store_id} cannot be started any more.\n{error}"
            raise Unbuildable(f"{what}\nPublish a mended one with `handrail publish`.") from None
