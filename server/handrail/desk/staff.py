"""Staff accounts."""

import unicodedata
from collections.abc import Collection

from email_validator import EmailNotValidError, validate_email
from sqlmodel import Session, col, delete, func, select, update

from handrail.desk import passwords, throttle
from handrail.desk.refusals import Refused
from handrail.desk.trail import COMMAND_LINE, Actor, record
from handrail.storage.access import Invitation
from handrail.storage.database import Database
from handrail.storage.tables import Login, Role, Staff

LONGEST_NAME = 60


async def add_staff(
    db: Database,
    email: str,
    name: str,
    password: str,
    *,
    role: Role = "staff",
    stores: Collection[str] | None = None,
) -> Staff:
    """Add an account. The first is an admin whatever is asked, so that the desk has one."""
    staff = await new_account(email, name, password)

    def add(session: Session) -> Staff:
        first = session.exec(select(Staff).limit(1)).first() is None
        staff.role = "admin" if first else role
        staff.stores = checked_stores(staff.role, stores)
        return enrol(session, staff, COMMAND_LINE, "Added an account")

    return await db.write(add)


async def new_account(email: str, name: str, password: str) -> Staff:
    """Not stored yet. Customers see its name, by default the email's first word."""
    email = checked_email(email)
    name = " ".join(name.split()) or email.split("@")[0].split(".")[0].capitalize()
    if len(name) > LONGEST_NAME:
        raise Refused(f"A name can have at most {LONGEST_NAME} characters.")
    return Staff(email=email, name=name, password_hash=await passwords.hashed(password))


def enrol(session: Session, staff: Staff, by: Actor, action: str) -> Staff:
    if by_email(session, staff.email):
        raise already_added(staff.email)
    session.add(staff)
    session.exec(delete(Invitation).where(col(Invitation.email) == staff.email))
    session.flush()
    record(session, by, "access", action, f"{staff.email}: {in_words(staff.role, staff.stores)}")
    return staff


async def set_password(
    db: Database, email: str, password: str, *, by: Actor = COMMAND_LINE, keep_login: str = ""
) -> None:
    """Change a password, and end the account's logins, but for the one with that token hash."""
    password_hash = await passwords.hashed(password)

    def change(session: Session) -> None:
        staff = by_email(session, email)
        if staff is None:
            raise not_added(email)
        if keep_login and session.get(Login, keep_login) is None:
            raise Refused("You have been signed out, so the password was not changed.")
        staff.password_hash = password_hash
        end_logins(session, staff, keep_login)
        throttle.start_afresh(session, staff.email)
        record(session, by, "access", "Changed a password", staff.email)

    await db.write(change)


def end_logins(session: Session, staff: Staff, keep: str = "") -> None:
    theirs = delete(Login).where(col(Login.staff_id) == staff.id)
    session.exec(theirs.where(col(Login.token_hash) != keep))


async def set_away(db: Database, staff: Staff, away: bool) -> None:
    change = update(Staff).where(col(Staff.id) == staff.id).values(away=away)
    await db.write(lambda session: session.exec(change))


async def list_staff(db: Database) -> list[Staff]:
    """By name, with the disabled last."""
    query = select(Staff).order_by(col(Staff.disabled), func.lower(Staff.name), col(Staff.id))
    return await db.read(lambda session: list(session.exec(query)))


def checked_stores(role: Role, stores: Collection[str] | None) -> list[str] | None:
    if role == "admin" or stores is None:
        return None
    if not stores:
        raise Refused("Choose at least one store.")
    return sorted(set(stores))


def in_words(role: Role, stores: Collection[str] | None) -> str:
    return f"{role}, {'every store' if stores is None else ' and '.join(stores)}"


async def find_staff(db: Database, email: str) -> Staff | None:
    return await db.read(lambda session: by_email(session, email))


async def has_staff(db: Database) -> bool:
    return await db.read(lambda session: session.exec(select(Staff).limit(1)).first() is not None)


async def authenticate(db: Database, email: str, password: str) -> Staff | None:
    """The account with this email and password."""
    staff = await find_staff(db, email)
    right = await passwords.matches(password, staff.password_hash if staff else None)
    return staff if right and staff and not staff.disabled else None


def checked_email(email: str) -> str:
    """The address alone, also of `Ana <ana@example.com>` as a mail program copies it."""
    try:
        found = validate_email(
            email.strip(),
            allow_display_name=True,
            check_deliverability=False,
            test_environment=True,
        )
    except EmailNotValidError as error:
        raise Refused(f"{email!r} is not an email address. {error}") from None
    return normal_email(found.original)


def already_added(email: str) -> Refused:
    return Refused(f"{email} has an account. Change its password with `handrail staff password`.")


def not_added(email: str) -> Refused:
    return Refused(f"{email} has no account. Add one with `handrail staff add`.")


def by_email(session: Session, email: str) -> Staff | None:
    return session.exec(select(Staff).where(Staff.email == normal_email(email))).first()


def normal_email(email: str) -> str:
    return unicodedata.normalize("NFC", email).strip().lower()
