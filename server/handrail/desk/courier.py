"""Carries one delivery to its destination."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlmodel import Session

from handrail.desk.alerts import ALERT_JSON
from handrail.desk.stores import Store
from handrail.sending.addresses import mailbox_of
from handrail.sending.letters import Letter
from handrail.service.alerts import DeliveryError
from handrail.service.links import in_full
from handrail.storage import follow_ups
from handrail.storage.database import Database
from handrail.storage.deliveries import Delivery, KeptMail

TO_CUSTOMERS = ""
"""The destination of mail to customers, which no `[alerts.NAME]` can be called."""
LINK_LASTS = timedelta(days=7)


def to_customer(
    store: Store, conversation: str, type: str, letter: Letter, at: datetime
) -> Delivery:
    return Delivery(
        store=store.id,
        destination=TO_CUSTOMERS,
        conversation=conversation,
        type=type,
        body=letter.model_dump_json(),
        mailbox=mailbox_of(letter.to[0]),
        created=at,
        due=at,
    )


async def carry(
    db: Database, store: Store, delivery: Delivery, public_url: str, at: datetime
) -> None:
    """Raises `DeliveryError`."""
    if delivery.destination == TO_CUSTOMERS:
        letter = Letter.model_validate_json(delivery.body)
        path = await db.write(lambda session: _way_back(session, delivery, letter, at))
        letter.link = public_url + path
        letter.quotes = [(who, in_full(words, public_url)) for who, words in letter.quotes]
        return await _mail(db, store, delivery, letter, at)
    if not (destination := store.destinations.get(delivery.destination)):
        raise DeliveryError("This destination is no longer in store.toml.", permanent=True)
    alert = ALERT_JSON.validate_json(delivery.body)
    alert = replace(alert, url=public_url + alert.url)
    if destination.notifier:
        return await destination.notifier.send(alert)
    letter = Letter(
        to=list(destination.to),
        subject=alert.title,
        intro=alert.text,
        link_label="Open in the inbox",
        link=alert.url,
    )
    return await _mail(db, store, delivery, letter, at)


def _way_back(session: Session, delivery: Delivery, letter: Letter, at: datetime) -> str:
    """Made afresh for each attempt, so that the outbox never holds a link that works."""
    if session.get(Delivery, delivery.id) is None:
        raise DeliveryError("It was erased.", permanent=True)
    if delivery.conversation is None or not letter.link_label:
        return f"/chat/{delivery.store}"
    token = follow_ups.new_link(session, delivery.store, delivery.conversation, at + LINK_LASTS)
    return f"/chat/{delivery.store}/return#{token}"


async def _mail(
    db: Database, store: Store, delivery: Delivery, letter: Letter, at: datetime
) -> None:
    if store.mail_server:
        return await store.mail_server.send(letter, delivery.id)
    if not store.can_mail:
        raise DeliveryError("The store has no mail server. Set one in [email].", permanent=True)
    kept = KeptMail(
        id=delivery.id,
        store=store.id,
        to=", ".join(letter.to),
        subject=letter.subject,
        body=letter.as_text(),
        sent=at,
    )
    await db.write(lambda session: session.merge(kept))
    return None
