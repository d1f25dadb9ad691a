"""Sees a committed call through: claim its order, run it, record the receipt."""

import asyncio
import time
from dataclasses import replace
from datetime import datetime
from functools import partial

from sqlmodel import Session

from handrail.desk.identity.identities import Identities
from handrail.desk.journal import Decision, Journal
from handrail.desk.runs import oversight_of
from handrail.desk.stores import Store
from handrail.desk.trust.guard import Guard
from handrail.dialogue.by_staff.wording import telling
from handrail.dialogue.events import CallFinished, CallStarted, Event, HandedOff
from handrail.dialogue.view import OpenCall, View
from handrail.running.agents.chats import messages_in
from handrail.running.calls import refuse_call, run_call
from handrail.storage import claims, log, returns
from handrail.storage.database import Database

CLAIM_RETRY = 0.05


class Calls:
    def __init__(
        self,
        db: Database,
        journal: Journal,
        identities: Identities,
        guard: Guard,
        claim_wait: float,
    ) -> None:
        self._identities, self._guard = identities, guard
        self._db, self._journal, self._claim_wait = db, journal, claim_wait

    async def carry_out(
        self, store: Store, conversation: str, call: OpenCall, interrupted_since: datetime | None
    ) -> None:
        record = partial(self._record, store, conversation, call.started)
        if obstacle := await self._claim(store, conversation, call.started):
            await record(refuse_call(call.started, obstacle))
            return
        if order := call.started.values.get("order_id"):
            kept = await self._db.glance(lambda s: returns.of_order(s, store.id, order))
            call = replace(call, returns=kept)
        oversight = oversight_of(self._journal, store, conversation, call.started.key)
        run = partial(
            run_call,
            conversation=conversation,
            call=call,
            interrupted_since=interrupted_since,
            on_late=partial(record, late=True),
            review=partial(self._guard.review, store, call.started),
            oversight=replace(oversight, chat=partial(self._chat, conversation)),
        )
        await record(await self._identities.run(store, conversation, call, run))

    async def _chat(self, conversation: str) -> list[tuple[str, str]]:
        tail = await self._db.read(lambda session: log.read(session, conversation, 0))
        return messages_in(entry.event for entry in tail.entries)

    async def _claim(self, store: Store, conversation: str, started: CallStarted) -> str | None:
        """Why the call must not run, if it cannot have its claim."""
        if (subject := started.claim) is None:
            return None
        deadline = time.monotonic() + self._claim_wait
        while not await self._db.write(
            lambda session: claims.take(session, store.id, subject, conversation, started.key)
        ):
            if time.monotonic() >= deadline:
                return f"Not started: another change to {subject} has no known outcome yet."
            await asyncio.sleep(CLAIM_RETRY)
            view = (await self._journal.current(conversation)).view
            if (view.status != "agent" and not started.staff) or not _is_open(view, started):
                return "Not started: the conversation changed hands while it waited."
        return None

    async def _record(
        self,
        store: Store,
        conversation: str,
        started: CallStarted,
        finished: CallFinished,
        *,
        late: bool = False,
    ) -> None:
        if store.live and finished.receipt.status == "denied":
            finished = finished.model_copy(update={"limits": store.live.service.facts})

        def release(session: Session, first: bool) -> None:
            claims.release(session, conversation, started.key)
            # A second try may have failed for the very reason that the first one paid.
            if first or finished.receipt.status == "ok":
                self._guard.settle(session, store, conversation, started, finished)

        def decide(view: View) -> Decision | None:
            if finished.receipt.status == "unknown":
                # Its claim and reservation stay. If the true receipt got in first, that stands.
                unwatched = started.staff and view.status in ("agent", "resolved")
                alarm = HandedOff(reason="outcome_unknown", note=f"{started.tool}: {finished.note}")
                events: list[Event] = [finished, alarm] if unwatched else [finished]
                return Decision(events) if _is_open(view, started) else None
            # After a takeover two processes may each bring a receipt, and one message is enough.
            first = late or _is_open(view, started)
            told = telling(store.service, started, finished) if first else []
            also = None if started.claim is None else partial(release, first=first)
            return Decision([finished, *told], also)

        await self._journal.append(conversation, decide)


def give_up_on(started: CallStarted, note: str) -> CallFinished:
    """The receipt of a call that may or may not have run."""
    failed = refuse_call(started, note)
    if not started.changes:
        return failed
    unknown = failed.receipt.model_copy(update={"status": "unknown"})
    return failed.model_copy(update={"receipt": unknown})


def _is_open(view: View, started: CallStarted) -> bool:
    return view.open_call is not None and view.open_call.started.key == started.key
