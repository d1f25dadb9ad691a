"""The panes of the page. A fresh load and a live update render the very same regions."""

from collections.abc import Sequence
from typing import TypeAlias

from markupsafe import Markup

from handrail.desk.desk import Desk
from handrail.desk.handoffs import QUEUE_LIMIT
from handrail.http.inbox import words
from handrail.http.inbox.summary import Summary
from handrail.http.inbox.transcript import Line, Transcript
from handrail.http.templates import render
from handrail.storage.log import Entry
from handrail.storage.tables import Conversation, Staff

Regions: TypeAlias = dict[str, Markup]
"""The content of elements, by their id. Each has a template of that name in `regions/`."""

GROUPS = {
    "waiting": "Waiting",
    "mine": "Yours",
    "claimed": "With colleagues",
    "agent": "With the agent",
    "resolved": "Resolved",
}


class Pane:
    def __init__(self, desk: Desk, staff: Staff) -> None:
        self.desk, self.staff = desk, staff

    def group_of(self, row: Conversation) -> str:
        return "mine" if row.status == "claimed" and row.owner == self.staff.id else row.status

    def store_name(self, row: Conversation) -> str:
        store = self.desk.stores.get(row.store)
        return store.settings.name if store else row.store

    def names(self, row: Conversation) -> words.Names:
        store = self.desk.stores.get(row.store)
        return words.Names(store.service if store else None)

    def render(self, template: str, **values: object) -> Markup:
        return Markup(render(f"inbox/{template}.html", pane=self, words=words, **values))


class QueuePane(Pane):
    def __init__(self, desk: Desk, staff: Staff, current: str | None) -> None:
        super().__init__(desk, staff)
        self.current = current
        self.groups: dict[str, list[Conversation]] = {}

    async def refresh(self) -> None:
        rows = await self.desk.handoffs.queue()
        self.groups = {key: [row for row in rows if self.group_of(row) == key] for key in GROUPS}

    def regions(self) -> Regions:
        names = ["queue"] if self.current else ["queue", "welcome"]
        return {
            name: self.render(f"regions/{name}", titles=GROUPS, limit=QUEUE_LIMIT) for name in names
        }


class ConversationPane(Pane):
    def __init__(self, desk: Desk, staff: Staff, row: Conversation) -> None:
        super().__init__(desk, staff)
        self.row, self.seq = row, 0
        self.transcript, self.summary = Transcript(), Summary()

    async def take(self, entries: Sequence[Entry]) -> list[Line]:
        """Take in the log's next entries, and give the lines that they add or change."""
        self.row = await self.desk.handoffs.row(self.row.id) or self.row
        self.seq = entries[-1].seq if entries else self.seq
        self.summary.take(entries)
        return self.transcript.take(entries)

    def line(self, line: Line) -> Markup:
        return self.render("line", line=line, names=self.names(self.row))

    def regions(self) -> Regions:
        values = {"row": self.row, "group": self.group_of(self.row), "names": self.names(self.row)}
        names = ["heading", "actions", "next-step", "summary"]
        return {name: self.render(f"regions/{name}", **values) for name in names}
