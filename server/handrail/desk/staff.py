"""Staff accounts and their passwords."""

import asyncio
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from email_validator import EmailNotValidError, validate_email
from sqlmodel import Session, col, delete, select

from handrail.desk.refusals import Refused
from handrail.storage.database import Database
from handrail.storage.tables import Login, Staff

SHORTEST_PASSWORD = 10
LONGEST_PASSWORD = 256
LONGEST_NAME = 60

_hasher = PasswordHasher()
# Each hash takes 64 MB, so a burst of sign-ins waits here and leaves other threads free.
_hashing = ThreadPoolExecutor(2, thread_name_prefix="argon2")


async def add_staff(db: Database, email: str, name: str, password: str) -> Staff:
    """Add an account. Customers see its name, by default the email's first word."""
    email = checked_email(email)
    name = " ".join(name.split()) or email.split("@")[0].split(".")[0].capitalize()
    if len(name) > LONGEST_NAME:
        raise Refused(f"A name can have at most {LONGEST_NAME} characters.")
    password_hash = await _hash(password)

    def add(session: Session) -> Staff:
        if _by_email(session, email):
            raise already_added(email)
        staff = Staff(
            email=email, name=name, password_hash=password_hash, created=datetime.now(UTC)
        )
        session.add(staff)
        session.flush()
        return staff

    return await db.write(add)


async def set_password(db: Database, email: str, password: str) -> None:
    """Change a password, and revoke every login of the account."""
    password_hash = await _hash(password)

    def change(session: Session) -> None:
        staff = _by_email(session, email)
        if staff is None:
            raise not_added(email)
        staff.password_hash = password_hash
        session.exec(delete(Login).where(col(Login.staff_id) == staff.id))

    await db.write(change)


async def find_staff(db: Database, email: str) -> Staff | None:
    return await db.read(lambda session: _by_email(session, email))


async def has_staff(db: Database) -> bool:
    return await db.read(lambda session: session.exec(select(Staff).limit(1)).first() is not None)


async def authenticate(db: Database, email: str, password: str) -> Staff | None:
    """The account with this email and password. An unknown email costs a hash all the same."""
    staff = await find_staff(db, email)

    def verify() -> bool:
        decoy = _decoy_hash()
        try:
            return _hasher.verify(staff.password_hash if staff else decoy, _normal(password))
        except VerifyMismatchError:
            return False

    return staff if await asyncio.wrap_future(_hashing.submit(verify)) else None


def checked_email(email: str) -> str:
    try:
        validate_email(email.strip(), check_deliverability=False, test_environment=True)
    except EmailNotValidError as error:
        raise Refused(f"{email!r} is not an email address. {error}") from None
    return _normal_email(email)


def already_added(email: str) -> Refused:
    return Refused(f"{email} has an account. Change its password with `handrail staff password`.")


def not_added(email: str) -> Refused:
    return Refused(f"{email} has no account. Add one with `handrail staff add`.")


def _by_email(session: Session, email: str) -> Staff | None:
    return session.exec(select(Staff).where(Staff.email == _normal_email(email))).first()


def _normal_email(email: str) -> str:
    return _normal(email).strip().lower()


def _normal(text: str) -> str:
    """Keyboards differ in how they compose the same accented letter."""
    return unicodedata.normalize("NFC", text)


async def _hash(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refused(f"A password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    return await asyncio.wrap_future(_hashing.submit(_hasher.hash, _normal(password)))


@cache
def _decoy_hash() -> str:
    return _hasher.hash(secrets.token_bytes())
