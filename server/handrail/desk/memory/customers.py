"""What staff see and change of a verified customer."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmodel import Session, col, select

from handrail.desk.masking import mask_cards
from handrail.desk.memory.memories import chats_with, oldest_kept
from handrail.desk.memory.past_chats import Chat
from handrail.desk.memory.rules import detail_from
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.desk.trail import record
from handrail.storage.memory import KeptDetail, Proof, details_of
from handrail.storage.tables import Staff, now


@dataclass(frozen=True)
class Customer:
    id: str
    store: Store
    email: str
    details: list[KeptDetail]
    chats: list[Chat]


def look_up(
    session: Session, stores: Mapping[str, Store], staff: Staff, id_or_conversation: str
) -> Customer | None:
    """A conversation stands for whoever was last verified in it."""
    named = (Proof.id == id_or_conversation) | (Proof.conversation == id_or_conversation)
    proof = session.exec(select(Proof).where(named).order_by(col(Proof.at).desc())).first()
    if not (proof and staff.may_see(proof.store) and (store := stores.get(proof.store))):
        return None
    details = details_of(session, store.id, proof.email, oldest_kept(store))
    chats = chats_with(session, store.id, proof.email)
    return Customer(proof.id, store, proof.email, details, chats)


def edit(
    session: Session, customer: Customer, slot: str, typed: Mapping[str, str], by: Staff
) -> None:
    kept, store = _kept(session, customer, slot), customer.store
    if slot not in store.service.slots:
        raise Refused("The store no longer asks for that, so it can only be deleted.")
    masked = {name: mask_cards(text, store) for name, text in typed.items()}
    detail = detail_from(store.service.slots[slot], masked, store.service.locale)
    kept.value, kept.label, kept.edited_by, kept.at = detail.value, detail.label, by.name, now()
    _record(session, by, "Edited a remembered detail", kept)


def forget(session: Session, customer: Customer, slot: str, by: Staff) -> None:
    kept = _kept(session, customer, slot)
    _record(session, by, "Deleted a remembered detail", kept)
    session.delete(kept)


def _kept(session: Session, customer: Customer, slot: str) -> KeptDetail:
    if kept := session.get(KeptDetail, (customer.store.id, customer.email, slot)):
        return kept
    raise Refused("That is no longer remembered.")


def _record(session: Session, by: Staff, action: str, kept: KeptDetail) -> None:
    """Without the value, since the audit trail outlives an erasure."""
    where = {"store": kept.store, "conversation": kept.conversation}
    record(session, by, "privacy", action, kept.slot, **where)
