"""Tells watchers in this process what has been committed. A slow one holds up nobody."""

import asyncio
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from handrail.storage.log import Entry

EVERYTHING = "*"
ENTRIES_KEPT = 128
"""For each watcher. One that falls further behind reads the log instead."""


class Watcher:
    def __init__(self, kept: int) -> None:
        self._entries: deque[Entry] = deque(maxlen=kept)
        self._woken, self._untold = asyncio.Event(), False

    def offer(self, entries: Sequence[Entry]) -> None:
        self._entries.extend(entries)
        self._untold |= not entries
        self._woken.set()

    async def take(self) -> list[Entry] | None:
        """None if there may be more than it was given."""
        await self._woken.wait()
        self._woken.clear()
        entries, self._untold = None if self._untold else list(self._entries), False
        self._entries.clear()
        return entries


class Feed:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Watcher]] = {}

    @property
    def topics(self) -> list[str]:
        return list(self._watchers)

    @contextmanager
    def watching(self, conversation: str) -> Iterator[Watcher]:
        """A watcher of `EVERYTHING` is woken, and given no entries."""
        watcher = Watcher(0 if conversation == EVERYTHING else ENTRIES_KEPT)
        watchers = self._watchers.setdefault(conversation, set())
        watchers.add(watcher)
        try:
            yield watcher
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[conversation]

    def publish(self, conversation: str, entries: Sequence[Entry]) -> None:
        for topic in (conversation, EVERYTHING):
            for watcher in self._watchers.get(topic, ()):
                watcher.offer(entries)

    def wake_all(self) -> None:
        for watchers in self._watchers.values():
            for watcher in watchers:
                watcher.offer(())
