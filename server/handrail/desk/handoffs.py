"""Who has a conversation, and what its owner can do: reply, pass it on, resolve it."""

from collections.abc import AsyncGenerator, Mapping

from handrail.desk.conversations import check_message
from handrail.desk.feed import EVERYTHING
from handrail.desk.journal import NO_SUCH_CONVERSATION, Decide, Decision, Journal
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.desk.variables import check_filled
from handrail.dialogue.desk_events.triage import Released, Transferred
from handrail.dialogue.events import Claimed, Event, HandedBack, Resolved, StaffSaid
from handrail.dialogue.view import View
from handrail.storage import claims, queues
from handrail.storage.database import Database
from handrail.storage.tables import Conversation, Staff

STILL_RUNNING = "A tool is still running in this conversation. Try again once it has finished."


class Handoffs:
    def __init__(self, db: Database, journal: Journal, stores: Mapping[str, Store]) -> None:
        self._db, self._journal, self._stores = db, journal, stores

    async def claim(self, conversation: str, staff: Staff, *, reopen: bool = False) -> None:
        """Take it from the queue or over from the agent or, with `reopen`, from the resolved."""

        def decide(view: View) -> Decision | None:
            if view.owner and view.owner.staff == staff.id:
                return None
            if not (reopen and view.status == "resolved"):
                _check_not_taken(view, staff)
            return Decision([Claimed(staff=staff.id, name=staff.name)])

        await self._act(conversation, staff, decide)

    async def reply(self, conversation: str, staff: Staff, text: str, client_id: str) -> None:
        text = check_message(text, client_id)
        check_filled(text)
        said = StaffSaid(staff=staff.id, name=staff.name, text=text, client_id=client_id)

        def decide(view: View) -> Decision:
            check_owner(view, staff)
            return Decision([said])

        await self._act(conversation, staff, decide, once=said)

    async def transfer(self, conversation: str, staff: Staff, to: int) -> None:
        """An admin can also transfer what a colleague has, to themselves or anyone."""
        store = await check_access(self._journal, conversation, staff)
        colleague = await self._db.read(lambda session: session.get(Staff, to))
        if colleague is None or colleague.disabled or not colleague.may_see(store):
            raise Refused("That colleague cannot see this store's conversations.")
        if colleague.away and colleague.id != staff.id:
            raise Refused(f"{colleague.name} is away. Choose someone else, or release it.")

        def decide(view: View) -> Decision | None:
            if not (view.owner and staff.role == "admin"):
                check_owner(view, staff)
            if view.owner and view.owner.staff == to:
                return None
            transferred = Transferred(staff=staff.id, name=staff.name)
            return Decision([transferred, Claimed(staff=to, name=colleague.name)])

        await self._journal.append(conversation, decide)

    async def release(self, conversation: str, staff: Staff) -> None:
        def decide(view: View) -> Decision:
            check_owner(view, staff)
            return Decision([Released(staff=staff.id, name=staff.name, why="chosen")])

        await self._act(conversation, staff, decide)

    async def hand_back(self, conversation: str, staff: Staff) -> None:
        has_agent = await check_access(self._journal, conversation, staff) in self._stores

        def decide(view: View) -> Decision:
            check_owner(view, staff)
            if not has_agent:
                raise Refused("This server does not host that store, so no agent can take it.")
            if view.open_call:
                raise Refused(STILL_RUNNING)
            return Decision([HandedBack(staff=staff.id, name=staff.name)])

        await self._journal.append(conversation, decide)

    async def resolve(self, conversation: str, staff: Staff) -> None:
        has_agent = await check_access(self._journal, conversation, staff) in self._stores
        await self._journal.append(
            conversation, lambda view: resolution(conversation, view, staff, has_agent)
        )

    async def queue(self, selection: queues.Selection | None = None) -> list[Conversation]:
        """By default, the first page of those that wait."""
        return await self._db.read(lambda s: queues.listed(s, selection or queues.Selection()))

    async def row(self, conversation: str) -> Conversation | None:
        return await self._db.read(lambda session: session.get(Conversation, conversation))

    async def changes(self) -> AsyncGenerator[None, None]:
        """Wakes at once, so that nothing earlier is missed, and then after any rows change."""
        with self._journal.feed.watching(EVERYTHING) as watcher:
            while True:
                yield
                await watcher.take()

    async def _act(
        self, conversation: str, staff: Staff, decide: Decide, once: Event | None = None
    ) -> None:
        await check_access(self._journal, conversation, staff)
        await self._journal.append(conversation, decide, once=once)


async def check_access(journal: Journal, conversation: str, staff: Staff) -> str:
    """The conversation's store. To staff who may not see that, it does not exist."""
    store = (await journal.remembered(conversation)).store
    if not store or not staff.may_see(store):
        raise Refused(NO_SUCH_CONVERSATION)
    return store


def check_owner(view: View, staff: Staff) -> None:
    _check_not_taken(view, staff)
    if view.owner is None:
        raise Refused("Claim this conversation first.")


def resolution(conversation: str, view: View, staff: Staff, has_agent: bool) -> Decision:
    """Also frees an order that a change of unknown outcome held: a person has now looked."""
    check_owner(view, staff)
    if view.open_call and has_agent:
        raise Refused(STILL_RUNNING)
    resolved = Resolved(staff=staff.id, name=staff.name)
    return Decision([resolved], lambda session: claims.release_all(session, conversation))


def _check_not_taken(view: View, staff: Staff) -> None:
    if view.status == "resolved":
        raise Refused("This conversation is resolved.")
    if view.owner and view.owner.staff != staff.id:
        raise Refused(f"{view.owner.name} has already claimed this conversation.")
