"""Logins: rows that can be revoked. The browser holds a token, and the database only its hash."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlmodel import Session, col, delete, select

from handrail.desk.refusals import Refused
from handrail.desk.staff import authenticate
from handrail.storage.database import Database
from handrail.storage.tables import Login, Staff

LOGIN_LASTS = timedelta(days=14)
NO_MATCH = "That email and password don't match an account."


@dataclass(frozen=True)
class SignedIn:
    staff: Staff
    csrf: str


async def sign_in(db: Database, email: str, password: str) -> str:
    """Start a login and give its token."""
    staff = await authenticate(db, email, password)
    if staff is None:
        raise Refused(NO_MATCH)
    token, now = secrets.token_urlsafe(), datetime.now(UTC)

    def start(session: Session) -> None:
        # The password may have been changed while it was being verified.
        current = session.get(Staff, staff.id, with_for_update=True)
        if current is None or current.password_hash != staff.password_hash:
            raise Refused(NO_MATCH)
        session.exec(delete(Login).where(col(Login.expires) <= now))
        session.add(
            Login(
                token_hash=_hash(token),
                staff_id=staff.id,
                csrf=secrets.token_urlsafe(),
                created=now,
                expires=now + LOGIN_LASTS,
            )
        )

    await db.write(start)
    return token


async def signed_in(db: Database, token: str) -> SignedIn | None:
    """Who holds this token, unless their login has expired or been revoked."""
    query = (
        select(Staff, Login.csrf)
        .join(Login)
        .where(Login.token_hash == _hash(token), Login.expires > datetime.now(UTC))
    )
    found = await db.read(lambda session: session.exec(query).first())
    return SignedIn(*found) if found else None


async def sign_out(db: Database, token: str) -> None:
    revoke = delete(Login).where(col(Login.token_hash) == _hash(token))
    await db.write(lambda session: session.exec(revoke))


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
