"""All that the desk derives from one conversation's log."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Self

from handrail.desk.reports.tally import Tally
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.fold import apply
from handrail.dialogue.view import View
from handrail.storage import rows
from handrail.storage.log import Entry
from handrail.storage.tables import now

log = logging.getLogger(__name__)


@dataclass
class State:
    """Shared by whoever asks for it, so never changed once built."""

    conversation: str
    store: str = ""
    view: View = field(default_factory=View)
    row: rows.Columns = field(default_factory=dict)
    tally: Tally = field(default_factory=Tally)
    call_started: datetime | None = None
    """When the latest call was committed."""
    said_at: tuple[datetime, ...] = ()
    """When the customer's latest messages were committed."""
    damaged_at: int | None = None
    """An event that is missing or makes no sense, if no person has had the chat since."""

    @property
    def needs_rescue(self) -> bool:
        return self.damaged_at is not None and self.view.status == "agent"

    @property
    def owes_work(self) -> bool:
        return self.view.needs_turn or self.view.open_call is not None or self.needs_rescue

    def said_lately(self) -> tuple[datetime, ...]:
        since = now() - timedelta(minutes=1)
        return tuple(at for at in self.said_at if at > since)

    def after(self, store: str, entries: Sequence[Entry]) -> Self:
        if not entries:
            return self
        row = dict(self.row) or rows.first_row(store, self.conversation, entries[0].at)
        state = replace(self, store=store, view=self.view.fork(), row=row, tally=self.tally.fork())
        for entry in entries:
            state._take_in(entry)
        return state

    def _take_in(self, entry: Entry) -> None:
        if not entry.readable or entry.seq != self.view.seq + 1:
            self.damaged_at = self.view.seq + 1
        try:
            self.tally.take_in(self.store, entry, self.view)
            apply(self.view, entry.event)
        except Exception:
            log.exception("Event %d of conversation %s will not fold", entry.seq, self.conversation)
            self.damaged_at = entry.seq
        self.view.seq = entry.seq
        if isinstance(entry.event, e.CallStarted) and not entry.event.beside:
            self.call_started = entry.at
        elif isinstance(entry.event, e.CustomerSaid):
            self.said_at = (*self.said_lately(), entry.at)
        elif isinstance(entry.event, e.HandedOff | e.Claimed | e.HandedBack | Erased):
            self.damaged_at = None
        rows.advance(self.row, entry, self.view)
