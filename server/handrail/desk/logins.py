"""Logins: rows that can be revoked. The browser holds a token, and the database only its hash."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, col, delete, select

from handrail.desk import throttle
from handrail.desk.refusals import Refused
from handrail.desk.staff import authenticate, normal_email, set_password
from handrail.desk.throttle import Client
from handrail.storage.database import Database
from handrail.storage.tables import Login, Staff, now
from handrail.storage.tokens import digest

LOGIN_LASTS = timedelta(days=14)
NO_MATCH = "That email and password don't match an account."


@dataclass(frozen=True)
class SignedIn:
    staff: Staff
    csrf: str


async def sign_in(db: Database, email: str, password: str, client: Client | None = None) -> str:
    """Start a login and give its token."""
    client = client or Client()
    if (staff := await _try_password(db, email, password, client)) is None:
        raise Refused(NO_MATCH)
    return await start_login(db, staff, client)


async def start_login(db: Database, staff: Staff, client: Client) -> str:
    token, at = secrets.token_urlsafe(), now()

    def start(session: Session) -> None:
        # The account may have been changed while the password was being verified.
        current = session.get(Staff, staff.id, with_for_update=True)
        if current is None or current.disabled or current.password_hash != staff.password_hash:
            raise Refused(NO_MATCH)
        throttle.know_browser(session, staff.email, client)
        session.exec(delete(Login).where(col(Login.expires) <= at))
        session.add(
            Login(
                token_hash=digest(token),
                staff_id=staff.id,
                csrf=secrets.token_urlsafe(),
                created=at,
                expires=at + LOGIN_LASTS,
            )
        )

    await db.write(start)
    return token


async def signed_in(db: Database, token: str) -> SignedIn | None:
    """Who holds this token, unless their login has expired or been revoked."""
    query = (
        select(Staff, Login.csrf)
        .join(Login)
        .where(Login.token_hash == digest(token), Login.expires > now())
    )
    found = await db.read(lambda session: session.exec(query).first())
    return SignedIn(*found) if found else None


async def sign_out(db: Database, token: str) -> None:
    revoke = delete(Login).where(col(Login.token_hash) == digest(token))
    await db.write(lambda session: session.exec(revoke))


async def change_password(
    db: Database, staff: Staff, token: str, old: str, new: str, client: Client
) -> None:
    """End the account's other logins, and keep the one with this token."""
    # Tries count against this login, so whoever has stolen it gains nothing by changing address.
    if await _try_password(db, staff.email, old, Client(network=digest(token))) is None:
        raise Refused("That is not your current password.")
    await set_password(db, staff.email, new, by=staff, keep_login=digest(token))
    await db.write(lambda session: throttle.know_browser(session, staff.email, client))


async def _try_password(db: Database, email: str, password: str, client: Client) -> Staff | None:
    email = normal_email(email)
    source = await db.write(lambda session: throttle.count_try(session, email, client))
    if staff := await authenticate(db, email, password):
        await db.write(lambda session: throttle.forgive(session, email, source))
    return staff
