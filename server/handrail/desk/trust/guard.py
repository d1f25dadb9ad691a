"""The store's own say on a change, after the tool's: its mode, and its rules on money."""

from datetime import timedelta
from functools import partial

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, update

from handrail.desk.identity.hashing import Hasher
from handrail.desk.parts import Core, Part
from handrail.desk.stores import Store
from handrail.desk.trust import caps
from handrail.dialogue.desk_events.approvals import Sum
from handrail.dialogue.events import CallFinished, CallStarted
from handrail.sending.addresses import mailbox_of
from handrail.service.identity import EMAIL
from handrail.service.money import Money
from handrail.service.tools import Call, Verdict
from handrail.storage.engines import upsert
from handrail.storage.reports import MONEY_PLACES
from handrail.storage.statements import Statement
from handrail.storage.tables import now, table_of
from handrail.storage.trust import Reservation, mode_of

EVERY_CHANGE = "Staff approve every change in this store."
NO_AMOUNT = "The tool moves money, and did not say how much."
UNVERIFIED = "The customer is not verified."
PRUNE_EVERY = timedelta(hours=1)
_rows = table_of(Reservation)
_RESERVE = Statement(upsert(_rows).on_conflict_do_nothing())
_FREE = Statement(
    delete(_rows).filter_by(conversation=bindparam("conversation"), call=bindparam("call"))
)


class Guard(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._hashed, self._next_prune = Hasher(core.data), now()

    async def review(
        self, store: Store, started: CallStarted, call: Call, verdict: Verdict
    ) -> Verdict:
        """Adds the store's reasons for approval. If it still allows, the money is reserved."""
        store, pays = store.live or store, store.service.tools[started.tool].pays
        by_staff = started.staff or (started.approval and verdict.outcome == "allow")
        wanted = None
        if verdict.pays and verdict.pays.amount > 0:
            wanted = self._reservation(store, call.conversation, started, verdict.pays)
        unverified = store.trust.verify_payouts and (pays or wanted) and not call.verified_email

        def judge(session: Session) -> Verdict:
            # Writes run one at a time, so each payout sees those before it.
            mode, judged = mode_of(session, store.id), verdict
            if not by_staff:
                judged = verdict.unless(
                    *(caps.objections(session, store, wanted) if wanted else ()),
                    NO_AMOUNT if pays and verdict.pays is None else None,
                    UNVERIFIED if unverified else None,
                    EVERY_CHANGE if mode != "automatic" else None,
                )
            if wanted and judged.outcome == "allow":
                _FREE.run(session, {"conversation": wanted.conversation, "call": wanted.call})
                _RESERVE.run(session, wanted.model_dump())
            return judged

        return await (self.core.db.write if wanted else self.core.db.glance)(judge)

    def settle(
        self,
        session: Session,
        store: Store,
        conversation: str,
        started: CallStarted,
        finished: CallFinished,
    ) -> None:
        """For a change whose outcome is known. What it paid counts, even if it never said so."""
        paid = [each for each in (finished.refunded, finished.credited) if each and each.amount]
        if not paid and finished.receipt.status != "ok":
            _FREE.run(session, {"conversation": conversation, "call": started.key})
        elif paid and not finished.return_:  # A return counted when it was opened.
            rows = [self._reservation(store, conversation, started, each) for each in paid]
            rows[0].amount = sum(row.amount for row in rows if row.currency == rows[0].currency)
            _RESERVE.run(session, rows[0].model_dump())

    def erase(self, session: Session, conversation: str) -> None:
        """The amount stays, or an erasure would make room under the store's cap."""
        theirs = update(Reservation).filter_by(conversation=conversation)
        session.exec(theirs.values(customer="", subject=""))

    async def tick(self) -> None:
        if now() >= self._next_prune:
            self._next_prune = now() + PRUNE_EVERY
            for store in self.core.stores.values():
                await self.core.db.write(partial(_prune, store=store))

    def _reservation(
        self, store: Store, conversation: str, started: CallStarted, money: Money | Sum
    ) -> Reservation:
        email = started.values.get(EMAIL)
        return Reservation(
            conversation=conversation,
            call=started.key,
            store=store.id,
            day=store.today(),
            customer=self._hashed(store.id, mailbox_of(str(email)) if email else conversation),
            subject=self._hashed(store.id, started.claim or started.key),
            amount=round(money.amount.scaleb(MONEY_PLACES)),
            currency=money.currency,
        )


def _prune(session: Session, store: Store) -> None:
    old = col(Reservation.day) <= store.today() - timedelta(store.trust.claim_days)
    session.exec(delete(Reservation).filter_by(store=store.id).where(old))
