"""Tells watchers in this process what has been committed. A slow one holds up nobody."""

import asyncio
from collections import deque
from collections.abc import Iterable, Iterator, KeysView, Sequence
from contextlib import contextmanager
from itertools import islice

from handrail.storage.log import Entry

EVERYTHING = "*"
ENTRIES_KEPT = 128
"""For each watcher. One that falls further behind reads the log instead."""
WOKEN_AT_ONCE, WAKING_PAUSE = 10, 0.01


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
        self._to_wake: dict[str, None] = {}

    @property
    def topics(self) -> KeysView[str]:
        return self._watchers.keys()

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

    def wake(self, topics: Iterable[str]) -> None:
        """A few at a time, since thousands of pages drawn at once would hold up every turn."""
        under_way = bool(self._to_wake)
        self._to_wake |= dict.fromkeys(topics)
        if not under_way:
            self._wake_some()

    def _wake_some(self) -> None:
        for topic in list(islice(self._to_wake, WOKEN_AT_ONCE)):
            del self._to_wake[topic]
            self.publish(topic, ())
        if self._to_wake:
            asyncio.get_running_loop().call_later(WAKING_PAUSE, self._wake_some)
