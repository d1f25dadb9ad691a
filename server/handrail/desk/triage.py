"""Keeps the queue in order: notes, tags, snoozing and blocking."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from handrail.desk.conversations import check_message
from handrail.desk.handoffs import check_access, check_owner, resolution
from handrail.desk.journal import Decision
from handrail.desk.parts import Core, Part
from handrail.desk.presence import Presence
from handrail.desk.refusals import Refused
from handrail.desk.state import State
from handrail.desk.tidying import Tidying
from handrail.dialogue.desk_events.triage import Blocked, Noted, Snoozed, Tagged, Woke
from handrail.storage.rows import one_line, tags_in
from handrail.storage.tables import Staff, now

TAG_LENGTH = 30
TAG_LIMIT = 10
LONGEST_SNOOZE = timedelta(days=90)


def tag_of(typed: str) -> str:
    return one_line(typed).lower().lstrip("# ")


class Triage(Part):
    def __init__(self, core: Core, presence: Presence) -> None:
        super().__init__(core)
        self.tidying = Tidying(core, presence)

    async def tick(self) -> None:
        await self.tidying.run_if_due()

    async def note(self, conversation: str, staff: Staff, text: str, client_id: str) -> None:
        """Anyone who may see a conversation may leave a note on it."""
        text = check_message(text, client_id)
        noted = Noted(staff=staff.id, name=staff.name, text=text, client_id=client_id)
        await check_access(self.core.journal, conversation, staff)
        await self.core.journal.append(conversation, lambda _: Decision([noted]), once=noted)

    async def tag(self, conversation: str, staff: Staff, typed: str) -> None:
        """Commas separate several."""
        added = set(filter(None, map(tag_of, typed.split(","))))
        if not added or any(len(tag) > TAG_LENGTH or not tag.isprintable() for tag in added):
            raise Refused(f"A tag needs 1 to {TAG_LENGTH} printable characters.")
        await self._retag(conversation, staff, lambda tags: tags | added)

    async def untag(self, conversation: str, staff: Staff, tag: str) -> None:
        await self._retag(conversation, staff, lambda tags: tags - {tag_of(tag)})

    async def snooze(self, conversation: str, staff: Staff, until: datetime) -> None:
        """It stays theirs, out of sight until then or until the customer writes."""
        if not now() < until <= now() + LONGEST_SNOOZE:
            raise Refused(f"Choose a time in the next {LONGEST_SNOOZE.days} days.")

        def decide(state: State) -> Decision:
            check_owner(state.view, staff)
            return Decision([Snoozed(staff=staff.id, name=staff.name, until=until.astimezone(UTC))])

        await self._act(conversation, staff, decide)

    async def wake(self, conversation: str, staff: Staff) -> None:
        def decide(state: State) -> Decision | None:
            check_owner(state.view, staff)
            return Decision([Woke(early=True)]) if state.row["snoozed_until"] else None

        await self._act(conversation, staff, decide)

    async def block(self, conversation: str, staff: Staff, *, blocked: bool = True) -> None:
        """Blocking also resolves it, so one that is open must be theirs."""
        event = Blocked(staff=staff.id, name=staff.name, blocked=blocked)

        def decide(state: State) -> Decision | None:
            if state.row["blocked"] == blocked:
                return None
            if not blocked or state.view.status == "resolved":
                return Decision([event])
            end = resolution(conversation, state.view, staff, state.store in self.core.stores)
            return Decision([event, *end.events], end.also)

        await self._act(conversation, staff, decide)

    async def _retag(
        self, conversation: str, staff: Staff, change: Callable[[set[str]], set[str]]
    ) -> None:
        def decide(state: State) -> Decision | None:
            had = set(tags_in(state.row["tags"]))
            if (tags := change(had)) == had:
                return None
            if len(tags) > TAG_LIMIT:
                raise Refused(f"A conversation can have {TAG_LIMIT} tags.")
            return Decision([Tagged(staff=staff.id, name=staff.name, tags=tuple(sorted(tags)))])

        await self._act(conversation, staff, decide)

    async def _act(
        self, conversation: str, staff: Staff, decide: Callable[[State], Decision | None]
    ) -> None:
        """Decide from the row as well as the view, and again if either has moved on."""
        journal = self.core.journal
        await check_access(journal, conversation, staff)
        while decision := decide(state := await journal.current(conversation)):
            if await self.core.journal.append_at(conversation, state.view.seq, decision):
                return
