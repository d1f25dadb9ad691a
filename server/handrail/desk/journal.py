"""The one way to add to a conversation: decide from its view, commit, then tell everyone."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from weakref import WeakValueDictionary

from handrail.desk import metrics
from handrail.desk.feed import Feed
from handrail.desk.refusals import NotSaved, Refused
from handrail.desk.state import State
from handrail.dialogue.events import Event
from handrail.dialogue.view import View
from handrail.storage import leases, log, postgres
from handrail.storage.appends import Append, Write, write_appends
from handrail.storage.database import Database, StorageError
from handrail.storage.tables import now

logger = logging.getLogger(__name__)
VIEWS_KEPT = 5000
NO_SUCH_CONVERSATION = "There is no such conversation."


@dataclass(frozen=True)
class Decision:
    events: Sequence[Event]
    also: Write | None = None
    """Writes other rows in the same transaction. It may be rolled back and run again."""


Decide = Callable[[View], Decision | None]
Follower = Callable[[State, Sequence[log.Entry]], Write | None]


class Journal:
    def __init__(self, db: Database, holder: leases.Holder, views_kept: int = VIEWS_KEPT) -> None:
        self.feed = Feed()
        self.on_work_owed: Callable[[str], None] = lambda conversation: None
        self.followers: list[Follower] = []
        self.mask: Callable[[str, Event], Event] = lambda store, event: event
        self._db, self._holder, self._views_kept = db, holder, views_kept
        self._states: OrderedDict[str, State] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._appending: set[asyncio.Task[State | None]] = set()

    async def append(
        self, conversation: str, decide: Decide, *, store: str = "", once: Event | None = None
    ) -> State | None:
        """Commit what `decide` makes of the current view. None means that nothing was added.

        `decide` may raise `Refused`. It is asked again if another process got there first, so
        it must change nothing itself. Only with `store` may the conversation be a new one.
        If the message `once` is already in the log, nothing happens.
        """
        task = asyncio.create_task(self._append(conversation, decide, store, once))
        self._appending.add(task)
        task.add_done_callback(self._appending.discard)
        try:
            # A caller that goes away must not leave a commit unannounced.
            return await asyncio.shield(task)
        except StorageError as error:
            logger.error("Conversation %s was not saved. %s", conversation, error)
            raise NotSaved from error

    async def append_at(self, conversation: str, seq: int, decision: Decision) -> State | None:
        """Only if the log still ends at `seq`, so that two processes cannot both do it."""
        return await self.append(conversation, lambda view: decision if view.seq == seq else None)

    async def current(self, conversation: str) -> State:
        async with self._lock(conversation):
            return await self._catch_up(self._states.get(conversation) or State(conversation))

    async def remembered(self, conversation: str) -> State:
        """May be behind another process, which `append` would find out."""
        return self._states.get(conversation) or await self.current(conversation)

    async def inherit(self, conversation: str) -> State | None:
        """The state of one whose lease was just taken over, if there is work and it is ours."""
        async with self._lock(conversation):
            state = await self._catch_up(self._states.get(conversation) or State(conversation))
            if not state.owes_work:
                await self._db.write(lambda s: leases.drop_if_held(s, self._holder, conversation))
                return None
            # The old holder may be alive after all, and have started a call since.
            ours = await self._db.read(lambda s: leases.is_held(s, self._holder, conversation))
            return state if ours else None

    async def follow_others(self) -> None:
        """Wake this process's watchers for what others commit. The log has what it was."""
        if not self._db.url:
            return
        async with aclosing(postgres.listen(self._db.url, self._holder.id)) as news:
            async for conversations in news:
                if conversations is None:
                    self.feed.wake(self.feed.topics)
                for conversation in conversations or ():
                    self.feed.publish(conversation, ())

    async def close(self) -> None:
        await asyncio.gather(*self._appending, return_exceptions=True)

    def _lock(self, conversation: str) -> asyncio.Lock:
        """Spares this process conflicts with itself. The log's key is what keeps order."""
        return self._locks.setdefault(conversation, asyncio.Lock())

    async def _append(
        self, conversation: str, decide: Decide, store: str, once: Event | None
    ) -> State | None:
        async with self._lock(conversation):
            state = self._states.get(conversation) or await self._catch_up(State(conversation))
            while True:
                obstacle: Exception | None = None
                try:
                    home = _store_of(state, store)
                    if (decision := decide(state.view)) and decision.events:
                        return await self._commit(state, home, decision)
                except (Refused, log.Conflict) as error:
                    obstacle = error
                # Only a commit proves that the view was current, so anything else is checked.
                stale, state = state, await self._catch_up(state)
                if once is not None and await self._has_message(conversation, once):
                    return None
                if state is stale:
                    if obstacle:
                        raise obstacle
                    return None

    async def _has_message(self, conversation: str, message: Event) -> bool:
        return await self._db.read(lambda s: log.has_message(s, conversation, message))

    async def _commit(self, before: State, store: str, decision: Decision) -> State:
        conversation, at = before.conversation, now()
        numbered = enumerate(decision.events, before.view.seq + 1)
        entries = [log.Entry(seq, at, self.mask(store, event)) for seq, event in numbered]
        state = before.after(store, entries)
        call = state.view.open_call
        # A running call's lease stays with whoever is running it.
        ours = state.owes_work and (call is None or call is not before.view.open_call)
        lease = self._holder.lease(store, conversation, in_call=bool(call)) if ours else None
        ended = before.owes_work and not state.owes_work
        writes = [decision.also, *(follow(state, entries) for follow in self.followers)]
        encoded = log.encode(store, conversation, entries)
        append = Append(
            encoded, state.row, lease, ended, list(filter(None, writes)), self._holder.id
        )
        await self._db.write_together(write_appends, append)
        self._remember(state)
        self.feed.publish(conversation, entries)
        metrics.count_committed(store, entries)
        if state.owes_work:
            self.on_work_owed(conversation)
        return state

    async def _catch_up(self, known: State) -> State:
        tail = await self._db.glance(lambda s: log.read(s, known.conversation, known.view.seq))
        state = known.after(tail.store, tail.entries)
        if state is not known:
            self._remember(state)
            if known.view.seq:
                self.feed.publish(state.conversation, tail.entries)
        return state

    def _remember(self, state: State) -> None:
        self._states[state.conversation] = state
        self._states.move_to_end(state.conversation)
        if len(self._states) > self._views_kept:
            self._states.popitem(last=False)


def _store_of(state: State, expected: str) -> str:
    store = state.store or expected
    if not store or expected not in ("", store):
        raise Refused(NO_SUCH_CONVERSATION)
    return store
