"""Replies that the team keeps, for one store or for all."""

import re
from collections.abc import Collection

from sqlmodel import Session, col, func, select

from handrail.desk.conversations import check_message
from handrail.desk.refusals import Refused
from handrail.desk.variables import VARIABLE
from handrail.storage.database import Database
from handrail.storage.inbox_tables import SavedReply
from handrail.storage.tables import Staff

NAME_LENGTH = 40
REPLY_LIMIT = 1000


def may_change(staff: Staff, store: str) -> bool:
    """One for every store belongs to those who see every store."""
    return staff.may_see(store) if store else staff.stores is None


async def list_replies(db: Database, stores: Collection[str] | None) -> list[SavedReply]:
    """Those for every store, and those of `stores`. None is all of them."""
    query = select(SavedReply).order_by(col(SavedReply.name), col(SavedReply.store))
    if stores is not None:
        query = query.where(col(SavedReply.store).in_(["", *stores]))
    return await db.read(lambda session: list(session.exec(query)))


async def save_reply(
    db: Database, staff: Staff, name: str, text: str, store: str = "", replacing: int | None = None
) -> None:
    name = "-".join(name.lower().lstrip("/ ").split())
    if not re.fullmatch(rf"[\w-]{{1,{NAME_LENGTH}}}", name):
        raise Refused(f"A name needs 1 to {NAME_LENGTH} letters, digits or hyphens.")
    text = check_message(text, name)
    if re.search(r"\{\{|\}\}", VARIABLE.sub("", text)):
        raise Refused("Write a variable as a name between double braces, like {{order_id}}.")
    if not may_change(staff, store):
        raise Refused("Choose one of your own stores.")

    def save(session: Session) -> None:
        same = select(SavedReply).where(SavedReply.store == store, SavedReply.name == name)
        if (rival := session.exec(same).first()) and rival.id != replacing:
            raise Refused(f"There is already a reply called /{name}.")
        if replacing is not None:
            _theirs(session, staff, replacing).sqlmodel_update(
                {"store": store, "name": name, "text": text}
            )
        elif session.exec(select(func.count()).select_from(SavedReply)).one() >= REPLY_LIMIT:
            raise Refused(f"A desk can keep {REPLY_LIMIT:,} replies. Delete one first.")
        else:
            session.add(SavedReply(store=store, name=name, text=text))

    await db.write(save)


async def delete_reply(db: Database, staff: Staff, reply: int) -> None:
    await db.write(lambda session: session.delete(_theirs(session, staff, reply)))


def _theirs(session: Session, staff: Staff, reply: int) -> SavedReply:
    found = session.get(SavedReply, reply)
    if found is None or not may_change(staff, found.store):
        raise Refused("That reply has been deleted, or is not yours to change.")
    return found
