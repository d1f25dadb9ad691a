"""A rehearsal's memory, which starts empty and is stored nowhere."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from handrail.desk.memory.past_chats import chats_of
from handrail.desk.memory.rules import detail_from, remembered_slots
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.desk_events.memory import Detail
from handrail.dialogue.events import Event
from handrail.dialogue.memory.details import news
from handrail.dialogue.memory.held import Memory, proved_address
from handrail.dialogue.view import View
from handrail.storage.log import Entry


class RehearsedMemory:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._slots = remembered_slots(store.settings.memory, store.service)
        self._held: dict[str, Memory] = {}

    def for_turn(self, view: View) -> Memory | None:
        return self._of(proved_address(view)) if self._store.settings.memory.enabled else None

    def follow(self, view: View, events: Sequence[Event]) -> None:
        if view.verified:
            self._change(view.verified.email, news(view, events, self._slots))

    def give_details(self, email: str, values: Mapping[str, str | Mapping[str, str]]) -> None:
        for name, value in values.items():
            if name not in self._slots:
                raise ValueError(f"This store does not remember {name}.")
            typed = {name: value} if isinstance(value, str) else value
            try:
                detail = detail_from(self._slots[name], typed, self._store.service.locale)
            except Refused as refusal:
                raise ValueError(str(refusal)) from None
            self._change(email, {name: detail})

    def give_chat(self, log: Sequence[Event], days_ago: int) -> None:
        zone = self._store.settings.time_zone
        then = datetime.now(zone) - timedelta(days_ago)
        entries = [Entry(seq, then, event) for seq, event in enumerate(log, 1)]
        for email in {event.email for event in log if isinstance(event, Verified)}:
            memory = self._of(email)
            chats = [*memory.chats, *(chat.as_past(zone) for chat in chats_of(email, entries))]
            self._held[email] = replace(memory, chats=tuple(sorted(chats, key=lambda c: c.day)))

    def _of(self, email: str) -> Memory:
        return self._held.get(email) or Memory(email)

    def _change(self, email: str, changed: Mapping[str, Detail | None]) -> None:
        memory = self._of(email)
        details = {each.slot: each for each in memory.details} | dict(changed)
        self._held[email] = replace(memory, details=tuple(filter(None, details.values())))
