"""Serves the orders that `handrail import-orders` loaded. It changes nothing in the shop."""

import asyncio
import os
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from handrail.desk.folders import DATA, DATA_VARIABLE, store_data
from handrail.importing.shelf import Shelf
from handrail.service.hooks import NoSettings, Provider, Setup, hookimpl
from handrail.service.orders import Order
from handrail.service.shop import BackEndError, Finding

STALE = timedelta(days=7)


class ImportedOrders:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    async def find_order(self, number: str, email: str) -> Order | None:
        return await asyncio.to_thread(self._shelf.find, number, email)

    async def recent_orders(self, email: str) -> Sequence[Order]:
        return await asyncio.to_thread(self._shelf.latest, email, 10)

    async def copies_of(self, email: str) -> Sequence[Order]:
        return await asyncio.to_thread(self._shelf.latest, email)

    async def erase_copies(self, email: str) -> int:
        return await asyncio.to_thread(self._shelf.erase, email)

    async def check(self) -> Sequence[Finding]:
        what = f"Imported orders in {self._shelf.file.parent}"
        run = "Run: handrail import-orders FILE --store STORE"
        try:
            count, last = await asyncio.to_thread(self._shelf.stock)
        except BackEndError as error:
            return [Finding(what, f"{error} Check its owner, or delete it and import again.")]
        if not last:
            return [Finding(what, f"There are none. Check --data, or load some. {run}")]
        stale = datetime.now(UTC) - last > STALE
        fix = f"Customers cannot find orders placed since. {run}" if stale else ""
        return [
            Finding(f"{what}: {count:,}"),
            Finding(f"Last import: {last:%Y-%m-%d}", fix, optional=True),
        ]


def _build(setup: Setup[NoSettings]) -> ImportedOrders:
    # A rehearsal is given no folder, as it must store nothing. A chat only reads from it.
    usual = Path(os.environ.get(DATA_VARIABLE) or DATA)
    return ImportedOrders(Shelf(setup.data or store_data(usual, setup.folder), setup.time_zone))


@hookimpl
def handrail_back_end() -> Provider[object]:
    return Provider(_build, rehearses=True)
