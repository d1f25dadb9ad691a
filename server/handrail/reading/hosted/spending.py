"""What a store has spent on hosted readers each day, shared by every process that serves it."""

import sqlite3
import threading
import weakref
from datetime import date
from decimal import Decimal
from pathlib import Path

from handrail.dialogue.questions import ReaderError

SPENDING_FILE = "spending.sqlite3"
_UNITS_IN_A_DOLLAR = 10**9


class Spending:
    """Its methods wait for the disk, so call them from a thread."""

    def __init__(self, folder: Path | None) -> None:
        """Without a folder, as in a rehearsal, the count is kept in memory."""
        self._file = folder / SPENDING_FILE if folder else ":memory:"
        self._lock = threading.Lock()
        try:
            self._db = sqlite3.connect(self._file, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise self._unusable(error) from None
        weakref.finalize(self, self._db.close)
        self._run("CREATE TABLE IF NOT EXISTS days (day TEXT PRIMARY KEY, spent INTEGER NOT NULL)")

    def hold(self, day: date, dollars: Decimal, cap: Decimal) -> bool:
        """Count an amount as spent, unless that would pass the cap.

        The check and the count are one statement, so two requests cannot share the last cent.
        """
        return dollars <= cap and self._run(
            "INSERT INTO days VALUES (:day, :more) ON CONFLICT (day) "
            "DO UPDATE SET spent = spent + :more WHERE spent + :more <= :cap",
            day=day.isoformat(),
            more=_units(dollars),
            cap=_units(cap),
        )

    def settle(self, day: date, held: Decimal, cost: Decimal) -> None:
        """Replace an amount held with the true cost."""
        self._run(
            "UPDATE days SET spent = spent + :more WHERE day = :day",
            day=day.isoformat(),
            more=_units(cost) - _units(held),
        )

    def _run(self, statement: str, **values: str | int) -> bool:
        try:
            with self._lock:
                return self._db.execute(statement, values).rowcount > 0
        except sqlite3.Error as error:
            raise self._unusable(error) from None

    def _unusable(self, error: sqlite3.Error) -> ReaderError:
        return ReaderError(f"The day's spending cannot be counted in {self._file}: {error}.")


def _units(dollars: Decimal) -> int:
    return round(dollars * _UNITS_IN_A_DOLLAR)
