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
"""The content of elements, by their id. Their templates are in `regions/`."""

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
        self._drawn: dict[tuple[str, int], Markup] = {}

    async def refresh(self) -> None:
        self.groups, drawn = {group: [] for group in GROUPS}, {}
        for row in await self.desk.handoffs.queue():
            group, version = self.group_of(row), (row.id, row.seq)
            self.groups[group].append(row)
            # Most of a busy queue is unchanged, and drawing it again would hold up the chats.
            drawn[version] = self._drawn.get(version) or self.render("row", row=row, group=group)
        self._drawn = drawn

    def regions(self) -> Regions:
        regions = {f"group-{group}": self._group(group) for group in GROUPS}
        return regions if self.current else regions | {"welcome": self.render("regions/welcome")}

    def _group(self, group: str) -> Markup:
        rows = [self._drawn[row.id, row.seq] for row in self.groups[group]]
        values = {"group": group, "title": GROUPS[group], "limit": QUEUE_LIMIT}
        return self.render("regions/group", rows=rows, **values)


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
