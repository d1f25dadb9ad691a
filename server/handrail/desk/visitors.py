"""What the desk knows of a customer's browser, and what it takes from one besides words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, update
from sqlmodel import Session, col, or_, select

from handrail.desk import customer_view
from handrail.desk.config.widget import NOTICE_LIMIT
from handrail.desk.conversations import check_message
from handrail.desk.floods import Floods
from handrail.desk.identity.tokens import ShopToken
from handrail.desk.journal import Decision
from handrail.desk.masking import mask_cards
from handrail.desk.parts import Core, Part
from handrail.desk.rates import Rate
from handrail.desk.refusals import NotSaved, Refused
from handrail.desk.state import State
from handrail.desk.stores import Store
from handrail.dialogue.desk_events.triage import Blocked
from handrail.dialogue.desk_events.visitors import ContextSet, Rated
from handrail.dialogue.events import Event
from handrail.dialogue.view import View
from handrail.storage.appends import Write
from handrail.storage.database import StorageError
from handrail.storage.engines import upsert
from handrail.storage.log import Entry
from handrail.storage.statements import Statement
from handrail.storage.tables import now, table_of
from handrail.storage.visits import Notice, Visit

CONTEXT_LIMIT = 2000
BLOCKED = "This store is not taking messages from this browser."
_NOTICE = Statement(select(Notice.text).where(Notice.store == bindparam("store")))
_VISITS = Statement(
    select(Visit.conversation, Visit.blocked).where(
        or_(Visit.conversation == bindparam("conversation"), Visit.visitor == bindparam("visitor"))
    )
)
_BEGIN = Statement(upsert(table_of(Visit)).on_conflict_do_nothing())


@dataclass(frozen=True)
class Caller:
    """Whoever has shown the token of a conversation."""

    store: Store
    conversation: str
    visitor: str
    address: str
    signed_in: ShopToken | None = None


class Visitors(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._messages, self._new_chats = Rate(seconds=60), Rate(seconds=3600)
        self.floods = Floods()

    async def admit(self, caller: Caller) -> None:
        """Comes before anything that a customer adds to a conversation. Raises `Refused`."""
        limits = caller.store.settings.widget
        if not await self._may_send(caller.conversation, limits.messages_per_minute):
            most = f"The limit is {limits.messages_per_minute} messages a minute."
            raise Refused(f"That is a little too fast. {most} Wait a moment, then retry.")
        try:
            whose = {"conversation": caller.conversation, "visitor": caller.visitor}
            visits = await self.core.db.glance(lambda session: _VISITS.rows(session, **whose))
            if any(blocked for _, blocked in visits):
                raise Refused(BLOCKED)
            if all(conversation != caller.conversation for conversation, _ in visits):
                await self._begin(caller)
        except StorageError as error:
            raise NotSaved from error

    async def _may_send(self, conversation: str, limit: int) -> bool:
        if not self._messages.allows(conversation, limit=limit):
            return False
        if not self.core.db.url:
            return True
        try:  # What went through other processes is in the log.
            return len((await self.core.journal.remembered(conversation)).said_lately()) < limit
        except StorageError as error:
            raise NotSaved from error

    async def _begin(self, caller: Caller) -> None:
        limit = caller.store.settings.widget.new_chats_per_hour
        sender = "new chats", caller.store.id, caller.address
        if not await self._new_chats.all_allow(self.core.db, *sender, limit=limit):
            most = f"The limit is {limit} an hour."
            raise Refused(f"Too many chats were started from your network. {most} Try again later.")
        whose = {"conversation": caller.conversation, "visitor": caller.visitor}
        visit = {**whose, "blocked": False, "created": now()}
        await self.core.db.write(lambda session: _BEGIN.run(session, visit))

    async def earlier_chats(self, conversation: str) -> list[str]:
        """Those from the same browser with no logging out between, the latest first."""

        def read(session: Session) -> list[str]:
            if not (visit := session.get(Visit, conversation)):
                return []
            query = select(Visit.conversation).where(
                Visit.visitor == visit.visitor, Visit.created < visit.created
            )
            return list(session.exec(query.order_by(col(Visit.created).desc())))

        return await self.core.db.read(read)

    async def set_context(self, caller: Caller, values: Mapping[str, str]) -> None:
        """Log what `check_context` has passed, if it is news and a chat is under way."""
        view = await self.core.conversations.view(caller.conversation)
        if view.seq and view.status != "resolved" and context_news(caller.store, values, view):
            await self.admit(caller)
            await self.core.journal.append(
                caller.conversation, lambda view: Decision(context_news(caller.store, values, view))
            )

    async def rate(self, conversation: str, score: int, comment: str = "") -> None:
        events = await self.core.conversations.events(conversation)
        if not customer_view.Offers().after(events).rating:
            raise Refused("A chat can be rated once, after it has ended.")
        rated = Rated(score=score, comment=comment.strip() and check_message(comment, "rating"))
        await self.core.journal.append(conversation, lambda view: Decision([rated]))

    async def notice(self, store: Store) -> str:
        pinned = await self.core.db.glance(lambda session: _NOTICE.value(session, store=store.id))
        return store.settings.widget.notice if pinned is None else str(pinned)

    async def pin(self, store_id: str, text: str | None) -> None:
        """An empty text shows no notice, and None goes back to the one in store.toml."""
        if store_id not in self.core.stores:
            raise Refused("There is no such store.")
        if text is None:
            await self.core.db.write(lambda s: s.exec(delete(Notice).filter_by(store=store_id)))
            return
        notice = Notice(store=store_id, text=" ".join(text.split()))
        if len(notice.text) > NOTICE_LIMIT:
            raise Refused(f"The notice is too long. The limit is {NOTICE_LIMIT} characters.")
        await self.core.db.write(lambda session: session.merge(notice))

    def follow(self, state: State, entries: Sequence[Entry]) -> Write | None:
        blocks = [entry.event for entry in entries if isinstance(entry.event, Blocked)]
        if not blocks:
            return None
        return lambda session: _block(session, state.conversation, blocks[-1].blocked)

    def erase(self, session: Session, conversation: str) -> None:
        session.exec(delete(Visit).filter_by(conversation=conversation))


def check_context(values: Mapping[str, str]) -> dict[str, str]:
    """The values as they will be stored. Raises `Refused`."""
    if sum(len(name) + len(value) for name, value in values.items()) > CONTEXT_LIMIT:
        raise Refused(f"The context is too large. The limit is {CONTEXT_LIMIT:,} characters.")
    return {
        check_message(name, "context"): check_message(value, "context")
        for name, value in values.items()
        if name.strip() and value.strip()
    }


def context_news(store: Store, values: Mapping[str, str], view: View) -> list[Event]:
    """Only the public keys are ever logged, and only when they change."""
    public = store.settings.identity.public_context
    shown = {key: mask_cards(value, store) for key, value in values.items() if key in public}
    return [] if shown == dict(view.context) else [ContextSet(values=shown)]


def _block(session: Session, conversation: str, blocked: bool) -> None:
    visit = session.get(Visit, conversation)
    if visit is None:
        session.add(Visit(conversation=conversation, visitor=conversation, blocked=blocked))
    else:
        session.exec(update(Visit).filter_by(visitor=visit.visitor).values(blocked=blocked))
