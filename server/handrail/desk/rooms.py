"""Shares who is present between processes.

By looking, and not by NOTIFY, whose commits queue on a lock that messages need.
"""

import logging
from datetime import timedelta
from typing import Literal
from uuid import uuid4

from pydantic import BaseModel
from sqlmodel import Session, col, delete, select

from handrail.desk.identity.hashing import KEY_VARIABLE, Hasher
from handrail.storage.database import Database
from handrail.storage.inbox_tables import Room
from handrail.storage.tables import Staff, now

log = logging.getLogger(__name__)
Typist = Literal["customer", "staff"] | int
"""The customer, staff writing to the customer, or the id of a staff member writing a note."""
HEARTBEAT = timedelta(seconds=5)
GONE_AFTER = 3 * HEARTBEAT


class People(BaseModel):
    staff: set[int] = set()
    viewing: set[tuple[str, int]] = set()
    typing: set[tuple[str, Typist]] = set()
    key: str = ""
    """A hash under the process's identity key, which they must all share."""


class Rooms:
    def __init__(self, db: Database, hashed: Hasher) -> None:
        self._db, self._process, self._hashed = db, uuid4().hex, hashed
        self._warned = False
        self._told, self._told_at = People(), now()
        self.elsewhere = People()
        self.staff: dict[int, Staff] = {}
        """The accounts of those who are elsewhere."""

    async def exchange(self, here: People) -> None:
        here = here.model_copy(update={"key": self._hashed("rooms")})
        if here != self._told or now() - self._told_at >= HEARTBEAT:
            await self._db.write(lambda session: self._tell(session, here))
            self._told, self._told_at = here, now()
        self.elsewhere, self.staff = await self._db.read(self._look)

    def _tell(self, session: Session, here: People) -> None:
        session.exec(delete(Room).where(col(Room.seen) < now() - GONE_AFTER))
        session.merge(Room(process=self._process, people=here.model_dump_json(), seen=now()))

    def _look(self, session: Session) -> tuple[People, dict[int, Staff]]:
        query = select(Room.people).where(
            Room.process != self._process, Room.seen > now() - GONE_AFTER
        )
        everyone = People()
        for room in map(People.model_validate_json, session.exec(query)):
            everyone.staff |= room.staff
            everyone.viewing |= room.viewing
            everyone.typing |= room.typing
            if room.key != self._told.key and not self._warned:
                self._warned = True
                log.error("Another process has a different identity key. Set %s.", KEY_VARIABLE)
        accounts = select(Staff).where(col(Staff.id).in_(everyone.staff)).order_by(col(Staff.id))
        return everyone, {each.id: each for each in session.exec(accounts)}
