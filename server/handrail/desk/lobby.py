"""What open chats show that is not in their logs. It is looked up once for all of them."""

from dataclasses import dataclass
from time import monotonic

from handrail.desk.outlook import Outlook
from handrail.desk.parts import Core, Part
from handrail.desk.presence import Presence
from handrail.desk.stores import Store
from handrail.desk.visitors import Visitors
from handrail.desk.waiting import Waiting
from handrail.storage import queues
from handrail.storage.trust import Mode

QUEUE_EVERY = 5.0
"""In seconds. One claim moves everyone who waits, so they are told no oftener."""


@dataclass(frozen=True)
class Signs:
    mode: Mode
    notice: str


class Lobby(Part):
    """It wakes those who watch `presence.changes` when any of it has changed, in any process."""

    def __init__(
        self, core: Core, presence: Presence, visitors: Visitors, waiting: Waiting
    ) -> None:
        super().__init__(core)
        self._presence, self._visitors, self._waiting = presence, visitors, waiting
        self.signs: dict[str, Signs] = {}
        """By the address of each agent that has been looked at."""
        self._outlooks: dict[str, Outlook] = {}
        self._places: dict[str, int] = {}
        self._counted = monotonic()

    async def look(self, store: Store) -> Signs:
        store = self.core.versions.latest(store)
        signs = Signs(await self.core.conversations.mode(store), await self._visitors.notice(store))
        if self.signs.get(store.address, signs) != signs:
            self._presence.wake()
        self.signs[store.address] = signs
        return signs

    async def place(self, conversation: str, *, afresh: bool) -> int | None:
        """From 1, among those that wait at its store. None if it is not waiting."""
        if afresh or conversation not in self._places:
            place = await self.core.db.read(lambda session: queues.place(session, conversation))
            if place is None:
                return None
            self._places[conversation] = place
        return self._places[conversation]

    async def tick(self) -> None:
        for address in self.signs.keys() & self.core.versions.addressed.keys():
            await self.look(store := self.core.versions.addressed[address])
            outlook = self._waiting.outlook(store)  # Opening hours begin and end unannounced.
            if self._outlooks.get(address) != outlook:
                self._presence.wake()
            self._outlooks[address] = outlook
        if self._places and monotonic() - self._counted >= QUEUE_EVERY:
            self._counted, asked = monotonic(), list(self._places)
            places = await self.core.db.read(queues.places)
            self._presence.wake(x for x in asked if places.get(x) != self._places[x])
            for conversation in asked:
                if conversation in places and self._presence.is_watched(conversation):
                    self._places[conversation] = places[conversation]
                else:
                    del self._places[conversation]
