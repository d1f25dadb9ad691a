"""What each account may do. There is always an admin left who can sign in."""

from collections.abc import Collection

from sqlmodel import Session, delete, select

from handrail.desk.refusals import Refused
from handrail.desk.staff import (
    by_email,
    checked_stores,
    end_logins,
    in_words,
    not_added,
    set_password,
)
from handrail.desk.trail import COMMAND_LINE, Actor, record
from handrail.storage.access import Invitation
from handrail.storage.database import Database
from handrail.storage.tables import Role, Staff


async def set_access(
    db: Database, email: str, role: Role, stores: Collection[str] | None, by: Actor
) -> None:
    """Taking anything away ends the account's logins, so that no open page keeps it."""
    wanted = checked_stores(role, stores)

    def change(session: Session) -> None:
        staff = _account(session, email, by)
        if (staff.role, staff.stores) == (role, wanted):
            return
        demoted = staff.role == "admin" and role != "admin"
        narrowed = wanted is not None and (staff.stores is None or set(staff.stores) - set(wanted))
        if demoted:
            _step_down(session, staff)
        if demoted or narrowed:
            end_logins(session, staff)
        detail = (
            f"{staff.email}: {in_words(role, wanted)} (was {in_words(staff.role, staff.stores)})"
        )
        staff.role, staff.stores = role, wanted
        record(session, by, "access", "Changed access", detail)

    await db.write(change)


async def set_disabled(db: Database, email: str, disabled: bool, by: Actor) -> None:
    def change(session: Session) -> None:
        staff = _account(session, email, by)
        if staff.disabled == disabled:
            return
        if disabled:
            _step_down(session, staff)
            end_logins(session, staff)
        staff.disabled = disabled
        action = "Disabled an account" if disabled else "Enabled an account"
        record(session, by, "access", action, staff.email)

    await db.write(change)


async def recover(db: Database, email: str, password: str) -> None:
    """Make the account an admin who can sign in at once, whatever kept it out."""
    await set_password(db, email, password)
    await set_access(db, email, "admin", None, COMMAND_LINE)
    await set_disabled(db, email, False, COMMAND_LINE)


def check_admin(session: Session, by: Actor) -> None:
    """Asked inside the transaction, since another admin may just have demoted this one."""
    if isinstance(by, Staff):
        current = session.get(Staff, by.id)
        if current is None or current.role != "admin" or current.disabled:
            raise Refused("Only an admin can do that.")


def _account(session: Session, email: str, by: Actor) -> Staff:
    check_admin(session, by)
    if (staff := by_email(session, email)) is None:
        raise not_added(email)
    return staff


def _step_down(session: Session, staff: Staff) -> None:
    admins = select(Staff.id).filter_by(role="admin", disabled=False).with_for_update()
    if list(session.exec(admins)) == [staff.id]:
        raise Refused(f"{staff.name} is the only admin. Make someone else an admin first.")
    # They may have kept a link, and could come back in by it.
    session.exec(delete(Invitation).filter_by(invited_by=staff.id))
