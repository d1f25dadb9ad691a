"""Keeps uploaded help articles in the database, and each store's library in step with them."""

import asyncio
import logging
from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar

from sqlmodel import Session, func, select

from handrail.desk.parts import Core, Part
from handrail.desk.refusals import Refused
from handrail.desk.trail import record
from handrail.dialogue.questions import ReaderError
from handrail.reading.articles.article import Article, BadArticle
from handrail.reading.articles.library import INDEXING, parsed
from handrail.storage.articles import Upload
from handrail.storage.tables import Staff

log = logging.getLogger(__name__)
T = TypeVar("T")
MOST_UPLOADS = 500


class Uploads(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._taken: dict[str, dict[tuple[str, str], Article | None]] = {}
        """By store, then by name and digest."""
        self._taking = asyncio.Lock()
        self.problem = ""
        """Why the last uploads could not be indexed, if so."""

    async def save(self, store: str, file: str, content: bytes, by: Staff) -> None:
        """Add an article, or replace the upload of the same name. It is searched after `tick`."""
        library = self.core.stores[store].library
        try:
            name = (await _aside(lambda: parsed(file, content, "uploads"))).name
        except BadArticle as error:
            raise Refused(f"{file}: {error}") from None
        if name in await _aside(lambda: library.folder[0]):
            raise Refused(f"{file}: The store's folder has an article of that name. Rename it.")
        digest = sha256(file.encode() + content).hexdigest()

        def write(session: Session) -> None:
            known = session.get(Upload, (store, name))
            count = session.exec(select(func.count()).where(Upload.store == store)).one()
            if not known and count >= MOST_UPLOADS:
                raise Refused(f"{file}: A store can keep {MOST_UPLOADS} uploads. Delete one first.")
            session.merge(
                Upload(
                    store=store,
                    name=name,
                    file=file,
                    content=content,
                    digest=digest,
                    changed_by=by.name,
                )
            )
            action = "Replaced an article" if known else "Uploaded an article"
            record(session, by, "change", action, file, store=store)

        await self.core.db.write(write)

    async def delete(self, store: str, name: str, by: Staff) -> None:
        def write(session: Session) -> None:
            if upload := session.get(Upload, (store, name)):
                session.delete(upload)
                record(session, by, "change", "Deleted an article", upload.file, store=store)

        await self.core.db.write(write)

    async def listed(self, store: str) -> dict[str, tuple[str, str]]:
        """By name, its file and who uploaded it."""
        query = select(Upload.name, Upload.file, Upload.changed_by).where(Upload.store == store)
        rows = await self.core.db.read(lambda session: session.exec(query).all())
        return {name: (file, by) for name, file, by in rows}

    async def tick(self) -> None:
        """Take up what has been uploaded or deleted, by any process."""
        async with self._taking:
            query = select(Upload.store, Upload.name, Upload.digest).order_by(Upload.name)
            rows = await self.core.db.read(lambda session: session.exec(query).all())
            for store in list(self.core.stores):
                keys = [(name, digest) for owner, name, digest in rows if owner == store]
                if keys != list(self._taken.get(store, ())):
                    await self._take_up(store, keys)

    async def _take_up(self, store: str, keys: list[tuple[str, str]]) -> None:
        known = self._taken.get(store, {})
        taken = {key: known.get(key) or await self._load(store, key[0]) for key in keys}
        library, articles = self.core.stores[store].library, tuple(filter(None, taken.values()))
        try:
            await _aside(lambda: library.take_uploads(articles))
            self.problem = ""
        except ReaderError as error:
            self.problem = f"The uploads cannot be searched. {error}"
            log.error("%s", self.problem)
        self._taken[store] = taken

    async def _load(self, store: str, name: str) -> Article | None:
        row = await self.core.db.read(lambda session: session.get(Upload, (store, name)))
        try:
            return await _aside(lambda: parsed(row.file, row.content, "uploads")) if row else None
        except BadArticle as error:
            log.warning("The uploaded article %s is left out. %s", name, error)
            return None


async def _aside(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(INDEXING, work)
