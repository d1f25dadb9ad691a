"""Keeps the returns that receipts report, and mails the customer what the chat was told."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from jinja2 import TemplateError
from sqlmodel import Session, delete

from handrail.desk.courier import to_customer
from handrail.desk.parts import Part
from handrail.desk.state import State
from handrail.desk.stores import Store
from handrail.dialogue.events import CallFinished
from handrail.sending.addresses import email_address
from handrail.sending.letters import Letter
from handrail.storage import returns
from handrail.storage.appends import Write
from handrail.storage.deliveries import Delivery
from handrail.storage.log import Entry
from handrail.storage.returns import KeptReturn
from handrail.storage.tables import Staff

MOST_LISTED = 200


class Returns(Part):
    def follow(self, state: State, entries: Sequence[Entry]) -> Write | None:
        news = [
            (entry.at, entry.event, entry.event.return_)
            for entry in entries
            if isinstance(entry.event, CallFinished) and entry.event.return_
        ]

        def write(session: Session) -> None:
            store = self.core.stores.get(state.store)
            for at, finished, return_ in news:
                row = returns.keep(session, state.store, state.conversation, return_)
                if row and store and store.can_mail and finished.say:
                    # The return must be kept, even if its address or the store's line is no good.
                    with suppress(ValueError, TemplateError, KeyError, TypeError):
                        session.add(_mail(store, row, finished, at))

        return write if news else None

    def erase(self, session: Session, conversation: str) -> None:
        session.exec(delete(KeptReturn).filter_by(conversation=conversation))

    async def find(self, staff: Staff, text: str = "") -> list[KeptReturn]:
        theirs = [store for store in self.core.stores if staff.may_see(store)]
        return await self.core.db.read(lambda s: returns.find(s, theirs, text, MOST_LISTED))

    async def get(self, staff: Staff, id_: str) -> KeptReturn | None:
        row = await self.core.db.read(lambda session: session.get(KeptReturn, id_))
        return row if row and row.store in self.core.stores and staff.may_see(row.store) else None

    async def of_conversation(self, conversation: str) -> list[KeptReturn]:
        return await self.core.db.read(lambda s: returns.of_conversation(s, conversation))


def _mail(store: Store, row: KeptReturn, finished: CallFinished, at: datetime) -> Delivery:
    """It has no link to the chat, which need not be that of the order's owner."""
    return_, address = row.value, email_address(row.email)
    values = {
        "reference": return_.reference,
        "order_id": return_.order,
        "email": return_.email,
        "item": return_.item,
        "quantity": str(return_.quantity),
        "amount": return_.amount.format(store.settings.locale),
        **finished.facts,
    }
    letter = Letter(
        to=[address],
        subject=store.line("mail.return", **values),
        intro=store.line(finished.say or "", **values),
    )
    return to_customer(store, row.conversation, "return", letter, at)
