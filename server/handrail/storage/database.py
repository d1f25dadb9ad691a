"""The way in to the database. Nothing here waits for a lock or a commit on the event loop."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeVar, cast

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlmodel import Session

from handrail.storage import postgres, sqlite
from handrail.storage.engines import URL_VARIABLE, shared_url
from handrail.storage.folder_lock import holding
from handrail.storage.migrations import MigrationError, migrate
from handrail.storage.writer import Writer

T = TypeVar("T")
DATABASE_FILE = "handrail.db"
READERS = 4


class StorageError(Exception):
    """The database cannot be used: it is locked, full, damaged or out of reach."""


class Database:
    def __init__(self, engine: Engine, url: str = "") -> None:
        self.url = url
        """Set if it is PostgreSQL, which other processes may be serving from too."""
        self._engine = engine
        self._writer = Writer(engine)
        self._readers = ThreadPoolExecutor(READERS, "handrail-read")
        self._glancing: Session | None = None

    async def read(self, query: Callable[[Session], T]) -> T:
        def run() -> T:
            with Session(self._engine) as session:
                return query(session)

        with _reporting_outages():
            return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def glance(self, query: Callable[[Session], T]) -> T:
        """Like `read`, for a `Statement` by key. SQLite runs it faster than a thread wakes."""
        if self.url:
            return await self.read(query)
        with _reporting_outages():
            if self._glancing is None:
                # With no transaction, each statement sees the latest commit and holds nothing.
                self._glancing = Session(self._engine.connect())
            return query(self._glancing)

    async def write(self, change: Callable[[Session], T]) -> T:
        """Returns once the change is durable. If it raises, none of it is kept."""

        def run(connection: Connection, _: object) -> T:
            with session_on(connection) as session:
                return change(session)

        with _reporting_outages():
            return cast(T, await self._writer.submit(run, None))

    async def write_together(
        self, change: Callable[[Connection, Sequence[T]], None], item: T
    ) -> None:
        """Like `write`, but one call of `change` gets all the items that are waiting for it.

        If that fails it is called for each item alone, so it must be safe to run again.
        """
        with _reporting_outages():
            await self._writer.submit(change, item)

    async def scrub(self) -> None:
        """Rewrite the files without what was erased. Writes wait until it is done."""
        if self.url:
            return  # PostgreSQL reuses the space in its own time.
        try:
            await self._writer.between_commits(lambda: sqlite.scrub(self._engine))
        except sqlite3.Error as error:
            raise StorageError(f"The database failed: {error}") from error

    async def close(self) -> None:
        await self._writer.close()
        await asyncio.to_thread(self._readers.shutdown)
        if self._glancing:
            cast(Connection, self._glancing.bind).close()
        self._engine.dispose()


@contextmanager
def session_on(connection: Connection) -> Iterator[Session]:
    """A session inside the writer's transaction. Its rows stay readable afterwards."""
    with Session(
        connection, expire_on_commit=False, join_transaction_mode="create_savepoint"
    ) as session:
        yield session
        session.commit()


def has_database(data: Path) -> bool:
    return bool(shared_url()) or (data / DATABASE_FILE).exists()


@asynccontextmanager
async def open_database(data: Path, url: str | None = None) -> AsyncIterator[Database]:
    """Open it, creating or migrating it first.

    It is the one at `url`, by default the environment's, and without any the file in `data`.
    """
    url, file = shared_url() if url is None else url, data / DATABASE_FILE
    if url and not url.startswith(("postgresql://", "postgres://")):
        raise StorageError(f"{URL_VARIABLE} should look like postgresql://USER@HOST/DATABASE.")
    engine = postgres.engine_for(url) if url else sqlite.engine_for(file)
    database = Database(engine, url)
    with ExitStack() as held:
        try:
            await asyncio.to_thread(_prepare, file, engine, url, held)
            yield database
        finally:
            await database.close()


def _prepare(file: Path, engine: Engine, url: str, held: ExitStack) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        held.enter_context(holding(file.parent))
        if not (url or file.exists()):
            file.touch(mode=0o600)
        migrate(engine)
    except (OSError, DBAPIError, MigrationError) as error:
        which, cause = f"in {URL_VARIABLE}" if url else file, cause_without_url(error, url)
        raise StorageError(f"Cannot open the database {which}: {cause}") from None


def cause_without_url(error: Exception, url: str) -> str:
    """libpq quotes a URL that it cannot parse, password and all."""
    cause = str(error.orig if isinstance(error, DBAPIError) else error)
    return cause.replace(url, "the URL") if url else cause


@contextmanager
def _reporting_outages() -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise
    except DBAPIError as error:
        # The lines after the first may quote a row.
        cause = str(_first_failure(error).orig).partition("\n")[0]
        raise StorageError(f"The database failed: {cause}") from None


def _first_failure(error: DBAPIError) -> DBAPIError:
    """A full disk ends the transaction, and then the rollback fails too, for a duller reason."""
    earlier = error.__context__
    while earlier is not None:
        if isinstance(earlier, DBAPIError):
            error = earlier
        earlier = earlier.__context__
    return error
