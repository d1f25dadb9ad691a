"""The panes of the page. A fresh load and a live update render the very same regions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from markupsafe import Markup
from sqlmodel import Session

from handrail.desk.desk import Desk
from handrail.desk.refusals import Refused
from handrail.desk.staff import list_staff
from handrail.desk.trust.switch import MODES
from handrail.dialogue.by_staff import filling
from handrail.dialogue.desk_events.runs import Run
from handrail.dialogue.events import CallStarted
from handrail.http.inbox import words
from handrail.http.inbox.place import Place
from handrail.http.inbox.summary import Summary
from handrail.http.inbox.transcript import Line, Transcript
from handrail.http.templates import render
from handrail.running.workflows.coordinator import NAME as COORDINATOR
from handrail.service.tools import Tool, slots_in
from handrail.storage import queues
from handrail.storage.log import Entry
from handrail.storage.rows import tags_in
from handrail.storage.tables import Conversation, Staff

Rows: TypeAlias = list[Conversation]
Regions: TypeAlias = dict[str, Markup]
"""The content of elements, by their id. Their templates are in `regions/`."""


class Pane:
    def __init__(self, desk: Desk, staff: Staff, place: Place) -> None:
        self.desk, self.staff, self.place = desk, staff, place

    def group_of(self, row: Conversation) -> str:
        return "mine" if row.status == "claimed" and row.owner == self.staff.id else row.status

    def store_name(self, row: Conversation) -> str:
        store = self.desk.stores.get(row.store)
        return store.settings.name if store else row.store

    def names(self, row: Conversation) -> words.Names:
        store = self.desk.stores.get(row.store)
        return words.Names(store.service if store else None)

    def tags(self, row: Conversation) -> list[str]:
        return tags_in(row.tags)

    def render(self, template: str, **values: object) -> Markup:
        shared = {"pane": self, "place": self.place, "staff": self.staff, "words": words}
        return Markup(render(f"inbox/{template}.html", **shared, **values))

    def draw(self, *regions: str, **values: object) -> Regions:
        return {name: self.render(f"regions/{name}", **values) for name in regions}


class QueuePane(Pane):
    def __init__(self, desk: Desk, staff: Staff, place: Place) -> None:
        super().__init__(desk, staff, place)
        self._drawn: dict[tuple[str, int], Markup] = {}
        self._alerts: dict[tuple[str, int], Markup] = {}

    async def regions(self) -> Regions:
        everything = Place().selection(self.staff)
        try:
            selection, problem = self.place.selection(self.staff), ""
        except Refused as refusal:
            selection, problem = None, str(refusal)

        def read(session: Session) -> tuple[Rows, Rows, Counter[str], Rows, str | None]:
            rows = queues.listed(session, selection) if selection else []
            counts = queues.counts(session, everything)
            # Their own stay in sight under the queue, so that a claim does not hide its row.
            with_own = selection == everything and counts["mine"]
            own = queues.listed(session, replace(everything, view="mine")) if with_own else []
            longest = queues.longest_wait(session, everything) if counts["waiting"] else None
            return rows, own, counts, queues.alerting(session, everything), longest

        rows, own, counts, alerting, longest = await self.desk.db.read(read)
        more = len(rows) > queues.PAGE_SIZE
        rows, own = rows[: queues.PAGE_SIZE], own[: queues.PAGE_SIZE]
        # Most of a busy queue is unchanged, and drawing it again would hold up the chats.
        self._drawn = {
            (row.id, row.seq): self._drawn.get((row.id, row.seq)) or self.render("row", row=row)
            for row in rows + own
        }
        self._alerts = {
            (row.id, row.seq): self._alerts.get((row.id, row.seq)) or self.render("alert", row=row)
            for row in alerting
            if row.status != "waiting" or not self.staff.away
        }
        welcome = () if self.place.conversation else ("welcome",)
        return self.draw(
            *("views", "list", "alerts", "availability", "modes", *welcome),
            modes=await self._unusual_modes(),
            rows=[self._drawn[row.id, row.seq] for row in rows],
            yours=[self._drawn[row.id, row.seq] for row in own],
            more=more,
            problem=problem,
            counts=counts,
            longest=longest,
            alerts=self._alerts.values(),
            mine=[row for row in alerting if row.status != "waiting"],
        )

    async def _unusual_modes(self) -> list[tuple[str, tuple[str, str]]]:
        return [
            (self.desk.stores[store].settings.name, MODES[mode])
            for store, mode in (await self.desk.switch.modes()).items()
            if mode != "automatic" and self.staff.may_see(store)
        ]


class ConversationPane(Pane):
    def __init__(self, desk: Desk, staff: Staff, place: Place, row: Conversation) -> None:
        super().__init__(desk, staff, place)
        self.row = row
        store = desk.stores.get(row.store)
        self.hosts = store.settings.widget.link_hosts if store else ()
        self.investigations = filling.investigations(store.service) if store else []
        self.runnable = filling.runnable(store.service) if store else {}
        self.look_ups = filling.look_ups(store.service) if store else {}
        self.lacks_model = store.lacks_model if store else "This server does not host the store."
        self.has_specialists = COORDINATOR in self.look_ups or bool(
            self.lacks_model and self.investigations
        )
        self._money = (store.settings.currency, store.settings.locale) if store else ()
        self.forget()

    def forget(self) -> None:
        self.seq, self.transcript, self.summary = 0, Transcript(*self._money), Summary()

    def take(self, entries: Sequence[Entry]) -> list[Line]:
        """Take in the log's next entries, and give the lines that they add or change."""
        self.seq = entries[-1].seq if entries else self.seq
        self.summary.take(entries)
        return self.transcript.take(entries)

    def follow_ups(self, call: CallStarted, run: Run | None) -> list[Tool]:
        """The look-ups for staff alone that need nothing more than this run was given."""
        offered = {call.tool, *(x.tool for x in (run.brief.actions if run and run.brief else ()))}
        return [
            tool
            for tool in self.look_ups.values()
            if tool.staff_only and tool.name not in offered
            if tool.needs and set(slots_in(tool.needs)) <= call.values.keys()
        ]

    def line(self, line: Line) -> Markup:
        return self.render("line", line=line, names=self.names(self.row))

    async def regions(self) -> Regions:
        """Those that follow from its own log."""
        row = self.row = await self.desk.handoffs.row(self.row.id) or self.row
        return self.draw(
            *("heading", "actions", "approvals", "next-step", "tags", "summary", "evidence"),
            "returns",
            returns=await self.desk.returns.of_conversation(row.id),
            store=self.desk.stores.get(row.store),
            row=row,
            group=self.group_of(row),
            names=self.names(row),
            approvals=await self.desk.staff_calls.awaiting(row.id, self.staff),
        )

    async def surroundings(self) -> Regions:
        """Those that follow from other conversations, and from the team."""
        row = await self.desk.handoffs.row(self.row.id) or self.row
        same_browser = await self.desk.visitors.earlier_chats(row.id)
        related = await self.desk.db.read(lambda s: queues.related(s, row, same_browser))
        team = [each for each in await list_staff(self.desk.db) if each.may_see(row.store)]
        values = {"related": related, "same_browser": same_browser, "team": team}
        return self.draw("earlier", "colleagues", row=row, presence=self.desk.presence, **values)

    def company(self) -> Regions:
        return self.draw("company", row=self.row, presence=self.desk.presence)
