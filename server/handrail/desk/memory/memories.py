"""Keeps details as chats go by, and brings a customer's memory to the agent's turn."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session, col, delete

from handrail.desk.memory.past_chats import Chat, chats_of
from handrail.desk.memory.rules import remembered_slots
from handrail.desk.parts import Core, Part
from handrail.desk.state import State
from handrail.desk.stores import Store, address_of
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.desk_events.memory import Detail
from handrail.dialogue.memory.details import news
from handrail.dialogue.memory.held import Memory, proved_address
from handrail.dialogue.memory.references import reference_in
from handrail.dialogue.view import View
from handrail.storage import log
from handrail.storage.appends import Write
from handrail.storage.log import Entry
from handrail.storage.memory import KeptDetail, Proof, details_of, proofs_of
from handrail.storage.tables import now

MOST_CONVERSATIONS = 20
PRUNE_EVERY = timedelta(hours=1)


def oldest_kept(store: Store) -> datetime:
    return now() - timedelta(store.settings.memory.days)


def chats_with(session: Session, store: str, email: str) -> list[Chat]:
    """The latest last."""
    proofs = proofs_of(session, store, email, MOST_CONVERSATIONS)
    logs = (log.read(session, proof.conversation).entries for proof in proofs)
    return sorted((chat for each in logs for chat in chats_of(email, each)), key=lambda c: c.began)


class Memories(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._next_prune = now()

    async def for_turn(self, store_id: str, view: View) -> Memory | None:
        """None if the agent has no memory."""
        store = self._agent(store_id, view)
        if not (store and store.settings.memory.enabled):
            return None
        if not (email := proved_address(view)):
            return Memory()
        slots, since = remembered_slots(store.settings.memory, store.service), oldest_kept(store)
        refers = reference_in("\n".join(message.text for message in view.unread))

        def read(session: Session) -> Memory:
            details = tuple(
                Detail(slot=each.slot, value=each.value, label=each.label)
                for each in details_of(session, store_id, email, since)
                if each.slot in slots
            )
            chats = tuple(
                chat.as_past(store.settings.time_zone)
                for chat in (chats_with(session, store_id, email) if refers else ())
                if chat.began >= since and (chat.requests or chat.ending)
                if not (chat.open and chat.conversation == view.conversation)
            )
            return Memory(email, details, chats)

        return await self.core.db.read(read)

    def follow(self, state: State, entries: Sequence[Entry]) -> Write | None:
        view = state.view
        if not (view.verified and (store := self._agent(state.store, view))):
            return None
        events = [entry.event for entry in entries]
        proved = any(isinstance(event, Verified) for event in events)
        changed = news(view, events, remembered_slots(store.settings.memory, store.service))
        whose: dict[str, Any] = {"store": state.store, "email": view.verified.email}

        def write(session: Session) -> None:
            if proved:
                proof = session.get(Proof, (state.conversation, whose["email"]))
                proof = proof or Proof(**whose, conversation=state.conversation)
                proof.at = now()
                session.add(proof)
            for slot, detail in changed.items():
                session.exec(delete(KeptDetail).filter_by(**whose, slot=slot))
                if detail:
                    session.add(
                        KeptDetail(**whose, **dict(detail), conversation=state.conversation)
                    )

        return write if proved or changed else None

    def erase(self, session: Session, conversation: str) -> None:
        for table in (Proof, KeptDetail):
            session.exec(delete(table).filter_by(conversation=conversation))

    async def tick(self) -> None:
        if now() < self._next_prune:
            return
        self._next_prune = now() + PRUNE_EVERY
        cutoffs = {store.id: oldest_kept(store) for store in self.core.stores.values()}

        def prune(session: Session) -> None:
            for store, cutoff in cutoffs.items():
                old = delete(KeptDetail).where(col(KeptDetail.at) < cutoff)
                session.exec(old.filter_by(store=store))

        await self.core.db.write(prune)

    def _agent(self, store: str, view: View) -> Store | None:
        """As it is now published, so that turning memory off holds for open chats too."""
        pinned = view.pinned
        address = address_of(store, pinned.agent, pinned.environment) if pinned else store
        return self.core.versions.addressed.get(address)
