"""What staff do with a conversation: claim it, reply, hand it back, resolve it."""

from collections.abc import AsyncGenerator, Mapping

from handrail.desk.conversations import check_message
from handrail.desk.feed import EVERYTHING
from handrail.desk.journal import Decision, Journal
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.dialogue.events import Claimed, HandedBack, Resolved, StaffSaid
from handrail.dialogue.view import View
from handrail.storage import claims, rows
from handrail.storage.database import Database
from handrail.storage.tables import Conversation, Staff

QUEUE_LIMIT = 100
STILL_RUNNING = "A tool is still running in this conversation. Try again once it has finished."


class Handoffs:
    def __init__(self, db: Database, journal: Journal, stores: Mapping[str, Store]) -> None:
        self._db, self._journal, self._stores = db, journal, stores

    async def claim(self, conversation: str, staff: Staff) -> None:
        """Take it from the queue, or over from the agent."""

        def decide(view: View) -> Decision | None:
            if view.owner and view.owner.staff == staff.id:
                return None
            _check_not_taken(view, staff)
            return Decision([Claimed(staff=staff.id, name=staff.name)])

        await self._journal.append(conversation, decide)

    async def reply(self, conversation: str, staff: Staff, text: str, client_id: str) -> None:
        text = check_message(text, client_id)
        said = StaffSaid(staff=staff.id, name=staff.name, text=text, client_id=client_id)

        def decide(view: View) -> Decision:
            _check_owner(view, staff)
            return Decision([said])

        await self._journal.append(conversation, decide, once=said)

    async def hand_back(self, conversation: str, staff: Staff) -> None:
        has_agent = await self._has_agent(conversation)

        def decide(view: View) -> Decision:
            _check_owner(view, staff)
            if not has_agent:
                raise Refused("This server does not host that store, so no agent can take it.")
            if view.open_call:
                raise Refused(STILL_RUNNING)
            return Decision([HandedBack(staff=staff.id, name=staff.name)])

        await self._journal.append(conversation, decide)

    async def resolve(self, conversation: str, staff: Staff) -> None:
        """Also frees an order that a change of unknown outcome held: a person has now looked."""
        has_agent = await self._has_agent(conversation)

        def decide(view: View) -> Decision:
            _check_owner(view, staff)
            if view.open_call and has_agent:
                raise Refused(STILL_RUNNING)
            resolved = Resolved(staff=staff.id, name=staff.name)
            return Decision([resolved], lambda session: claims.release_all(session, conversation))

        await self._journal.append(conversation, decide)

    async def queue(self, limit: int = QUEUE_LIMIT) -> list[Conversation]:
        """Waiting, claimed, with the agent, then resolved: up to `limit` of each."""
        return await self._db.read(lambda session: rows.queue(session, limit))

    async def row(self, conversation: str) -> Conversation | None:
        return await self._db.read(lambda session: session.get(Conversation, conversation))

    async def changes(self) -> AsyncGenerator[None, None]:
        """Wakes at once, so that nothing earlier is missed, and then after any rows change."""
        with self._journal.feed.watching(EVERYTHING) as watcher:
            while True:
                yield
                await watcher.take()

    async def _has_agent(self, conversation: str) -> bool:
        return (await self._journal.remembered(conversation)).store in self._stores


def _check_not_taken(view: View, staff: Staff) -> None:
    if view.status == "resolved":
        raise Refused("This conversation is resolved.")
    if view.owner and view.owner.staff != staff.id:
        raise Refused(f"{view.owner.name} has already claimed this conversation.")


def _check_owner(view: View, staff: Staff) -> None:
    _check_not_taken(view, staff)
    if view.owner is None:
        raise Refused("Claim this conversation first.")
