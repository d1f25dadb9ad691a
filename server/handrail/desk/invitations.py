"""Invitations: a token that makes one account, once. The database holds only its hash."""

import secrets
from collections.abc import Collection
from datetime import timedelta

from sqlmodel import Session, col, delete, or_, select

from handrail.desk.refusals import Refused
from handrail.desk.roles import check_admin
from handrail.desk.staff import (
    by_email,
    checked_email,
    checked_stores,
    enrol,
    in_words,
    new_account,
)
from handrail.desk.trail import record
from handrail.storage.access import Invitation
from handrail.storage.database import Database
from handrail.storage.tables import Role, Staff, now
from handrail.storage.tokens import digest

INVITATION_LASTS = timedelta(days=7)
NO_LONGER_VALID = "This invitation has been used, withdrawn or has expired. Ask for a new one."


async def invite(
    db: Database, email: str, role: Role, stores: Collection[str] | None, by: Staff
) -> str:
    """Give the token. An earlier invitation to that address stops working."""
    email, allowed = checked_email(email), checked_stores(role, stores)
    token = secrets.token_urlsafe()

    def add(session: Session) -> None:
        check_admin(session, by)
        if by_email(session, email):
            raise Refused(f"{email} already has an account.")
        stale = or_(Invitation.email == email, Invitation.expires <= now())
        session.exec(delete(Invitation).where(stale))
        session.add(
            Invitation(
                token_hash=digest(token),
                email=email,
                role=role,
                stores=allowed,
                invited_by=by.id,
                expires=now() + INVITATION_LASTS,
            )
        )
        record(session, by, "access", "Invited someone", f"{email}: {in_words(role, allowed)}")

    await db.write(add)
    return token


async def withdraw(db: Database, email: str, by: Staff) -> None:
    def remove(session: Session) -> None:
        check_admin(session, by)
        if not session.exec(delete(Invitation).filter_by(email=email)).rowcount:
            raise Refused(f"There is no open invitation for {email}. It may have been accepted.")
        record(session, by, "access", "Withdrew an invitation", email)

    await db.write(remove)


async def open_invitations(db: Database) -> list[Invitation]:
    query = select(Invitation).where(Invitation.expires > now()).order_by(col(Invitation.email))
    return await db.read(lambda session: list(session.exec(query)))


async def find(db: Database, token: str) -> Invitation:
    """Raises `Refused`."""
    return await db.read(lambda session: _valid(session, token))


async def accept(db: Database, token: str, name: str, password: str) -> Staff:
    staff = await new_account((await find(db, token)).email, name, password)

    def join(session: Session) -> Staff:
        invitation = _valid(session, token)
        staff.role, staff.stores = invitation.role, invitation.stores
        return enrol(session, staff, staff, "Accepted an invitation")

    return await db.write(join)


def _valid(session: Session, token: str) -> Invitation:
    query = select(Invitation).filter_by(token_hash=digest(token)).where(Invitation.expires > now())
    if (invitation := session.exec(query).first()) is None:
        raise Refused(NO_LONGER_VALID)
    return invitation
