"""Opens the desk's database for one piece of a command's work."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from handrail.storage.database import Database, open_database

T = TypeVar("T")


def with_database(data: Path, use: Callable[[Database], Awaitable[T]]) -> T:
    async def run() -> T:
        async with open_database(data) as db:
            return await use(db)

    return asyncio.run(run())
