"""Photos in a conversation, from the customer and from staff."""

import asyncio
import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sqlalchemy import delete
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, select

from handrail.desk.conversations import beginning, check_message
from handrail.desk.developing import develop
from handrail.desk.handoffs import check_owner
from handrail.desk.journal import Decision
from handrail.desk.parts import Core, Part
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.dialogue.agent import handoff_events
from handrail.dialogue.desk_events.visitors import PhotoSent
from handrail.dialogue.events import AgentSaid, Event
from handrail.dialogue.view import View
from handrail.storage.tables import Staff
from handrail.storage.trust import WITHOUT_AGENT
from handrail.storage.visits import Photo

Surround = Callable[[View, PhotoSent], list[Event]]
"""Gives the events to log for a photo, itself among them, or raises `Refused`."""


class Photos(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        # One at a time: a large photo takes hundreds of megabytes to decode.
        self._darkroom = ThreadPoolExecutor(1, "handrail-photo")

    async def from_customer(
        self, store: Store, conversation: str, upload: bytes, client_id: str
    ) -> None:
        mode = await self.core.conversations.mode(store)

        def surround(view: View, sent: PhotoSent) -> list[Event]:
            if view.status == "resolved":
                raise Refused("This chat has ended. Write a message first, then retry the photo.")
            answer: list[Event] = (
                [AgentSaid(text=store.line("photo"))] if view.status == "agent" else []
            )
            if answer and mode in WITHOUT_AGENT:
                answer = handoff_events(store.service, "staff_only")
            first = beginning(self.core.versions.latest(store), conversation, view, mode)
            return [*first, sent, *answer]

        await self._add(store, conversation, upload, client_id, None, surround)

    async def from_staff(
        self, store: Store, conversation: str, staff: Staff, upload: bytes, client_id: str
    ) -> None:
        def surround(view: View, sent: PhotoSent) -> list[Event]:
            check_owner(view, staff)
            return [sent]

        await self._add(store, conversation, upload, client_id, staff, surround)

    async def get(self, photo: str) -> Photo | None:
        """The caller checks who is asking against its `store` or `conversation`."""
        return await self.core.db.read(lambda session: session.get(Photo, photo))

    def erase(self, session: Session, conversation: str) -> None:
        session.exec(delete(Photo).filter_by(conversation=conversation))

    async def close(self) -> None:
        await asyncio.to_thread(self._darkroom.shutdown, cancel_futures=True)

    async def _add(
        self,
        store: Store,
        conversation: str,
        upload: bytes,
        client_id: str,
        staff: Staff | None,
        surround: Surround,
    ) -> None:
        check_message("photo", client_id)
        sender, name = (staff.id, staff.name) if staff else (None, "")
        photo = hashlib.sha256(f"{conversation}\0{sender}\0{client_id}".encode()).hexdigest()[:32]
        query = select(Photo.id).filter_by(conversation=conversation)
        others = await self.core.db.read(lambda session: session.exec(query).all())
        if photo in others:
            return
        if len(others) >= (limit := store.settings.widget.photos_per_chat):
            raise Refused(f"This chat can take no more photos. The limit is {limit}.")
        made = await asyncio.get_running_loop().run_in_executor(self._darkroom, develop, upload)
        sent = PhotoSent(
            photo=photo,
            width=made.width,
            height=made.height,
            client_id=client_id,
            staff=sender,
            name=name,
        )

        def keep(session: Session) -> None:
            session.add(Photo(id=photo, store=store.id, conversation=conversation, jpeg=made.jpeg))

        # The photo's key is taken if a retry overtook the first attempt.
        with suppress(IntegrityError):
            await self.core.journal.append(
                conversation, lambda view: Decision(surround(view, sent), keep), store=store.id
            )
