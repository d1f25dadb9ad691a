"""Counts what each sender has done lately."""

from collections import OrderedDict, deque
from time import monotonic

from handrail.storage import allowances
from handrail.storage.database import Database


class Rate:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._times: OrderedDict[tuple[str, ...], deque[float]] = OrderedDict()

    def allows(self, *sender: str, limit: int) -> bool:
        """Count one more, unless the sender has had `limit` within the period, here."""
        now = monotonic()
        start = now - self._seconds
        while self._times and next(iter(self._times.values()))[-1] <= start:
            self._times.popitem(last=False)
        times = self._times.setdefault(sender, deque(maxlen=limit))
        if len(times) == limit and times[0] > start:
            return False
        times.append(now)
        self._times.move_to_end(sender)
        return True

    async def all_allow(self, db: Database, *sender: str, limit: int) -> bool:
        """The same through every process. On PostgreSQL, what this one allows costs a write."""
        if not self.allows(*sender, limit=limit):
            return False
        return not db.url or await db.write(
            lambda session: allowances.take(session, *sender, limit=limit, seconds=self._seconds)
        )
