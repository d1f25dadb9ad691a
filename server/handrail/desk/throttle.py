"""Slows the guessing of passwords, in a way that gives a stranger no means to lock anyone out."""

import math
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, col, delete, or_, select

from handrail.desk.plurals import counted
from handrail.desk.refusals import Refused
from handrail.storage.access import KnownBrowser, PasswordTry
from handrail.storage.tables import now
from handrail.storage.tokens import digest

WINDOW = timedelta(minutes=15)
TRIES_AT_ONE_ACCOUNT = 5
"""From one source."""
TRIES_FROM_ONE_SOURCE = 30
TRIES_FROM_EVERYWHERE = 20
"""At one account. Past this, each source gets a single try."""
BROWSER_KNOWN_FOR = timedelta(days=180)


class Throttled(Refused):
    def __init__(self, wait: timedelta) -> None:
        self.seconds = math.ceil(wait.total_seconds())
        minutes = counted(math.ceil(self.seconds / 60), "minute")
        super().__init__(f"Too many wrong passwords. Try again in {minutes}.")


@dataclass(frozen=True)
class Client:
    network: str = ""
    browser: str = ""
    """A random token that the browser keeps."""


def count_try(session: Session, email: str, client: Client) -> str:
    """Count a try and give its source, or raise `Throttled`.

    It counts before the password is checked, so that tries made at once cannot all slip through.
    """
    account, at = digest(email), now()
    known = session.get(KnownBrowser, (account, digest(client.browser)))
    source = known.token_hash if known and known.expires > at else client.network
    session.exec(delete(PasswordTry).where(col(PasswordTry.at) <= at - WINDOW))
    related = or_(PasswordTry.account == account, PasswordTry.source == source)
    tries = session.exec(select(PasswordTry).where(related).order_by(col(PasswordTry.at))).all()
    from_source = [each.at for each in tries if each.source == source]
    at_account = [each.at for each in tries if each.account == account]
    both = [each.at for each in tries if (each.account, each.source) == (account, source)]
    limits = [(both, TRIES_AT_ONE_ACCOUNT), (from_source, TRIES_FROM_ONE_SOURCE)]
    holding = [times[-limit] for times, limit in limits if len(times) >= limit]
    if both and len(at_account) >= TRIES_FROM_EVERYWHERE:
        holding.append(min(both[-1], at_account[-TRIES_FROM_EVERYWHERE]))
    if holding:
        raise Throttled(max(holding) + WINDOW - at)
    session.add(PasswordTry(account=account, source=source, at=at))
    return source


def forgive(session: Session, email: str, source: str) -> None:
    session.exec(delete(PasswordTry).filter_by(account=digest(email), source=source))


def know_browser(session: Session, email: str, client: Client) -> None:
    session.exec(delete(KnownBrowser).where(col(KnownBrowser.expires) <= now()))
    if client.browser:
        key = {"account": digest(email), "token_hash": digest(client.browser)}
        session.merge(KnownBrowser(**key, expires=now() + BROWSER_KNOWN_FOR))


def start_afresh(session: Session, email: str) -> None:
    """Tries at an old password, and browsers that knew it, say nothing about a new one."""
    for table in (PasswordTry, KnownBrowser):
        session.exec(delete(table).filter_by(account=digest(email)))
