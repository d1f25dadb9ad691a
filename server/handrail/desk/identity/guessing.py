"""Limits guessing at orders across chats. Past a limit, a look-up needs proof of the address."""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from sqlalchemy import bindparam, func
from sqlmodel import Session, col, select

from handrail.desk.identity.hashing import Hasher
from handrail.desk.stores import Store
from handrail.dialogue.events import CallFinished, CallStarted
from handrail.running.calls import refuse_call
from handrail.sending.addresses import mailbox_of
from handrail.service.identity import EMAIL
from handrail.service.orders import order_key
from handrail.storage.database import Database
from handrail.storage.identity import Guess
from handrail.storage.statements import Statement
from handrail.storage.tables import now

WINDOW = timedelta(hours=1)
ORDER = "order_id"
_RECENT = Statement(
    select(func.count()).where(
        Guess.subject == bindparam("subject"), col(Guess.at) > bindparam("since")
    )
)


def could_be_a_guess(started: CallStarted) -> bool:
    return not (started.staff or started.changes) and {ORDER, EMAIL} <= started.values.keys()


class Guesses:
    def __init__(self, db: Database, hashed: Hasher) -> None:
        self._db, self._hashed = db, hashed

    async def limit(
        self,
        store: Store,
        conversation: str,
        started: CallStarted,
        network: str,
        look_up: Callable[[], Awaitable[CallFinished]],
    ) -> CallFinished:
        limits, values = store.settings.identity, started.values
        counted = (
            ("email address", mailbox_of(str(values[EMAIL])), limits.guesses_per_email),
            ("order number", order_key(str(values[ORDER])), limits.guesses_per_order),
            ("network", network, limits.guesses_per_network),
        )
        subjects = {
            self._hashed(store.id, what, value): (what, most)
            for what, value, most in counted
            if value
        }

        def at_its_limit(session: Session) -> str | None:
            for subject, (what, most) in subjects.items():
                if _RECENT.value(session, subject=subject, since=now() - WINDOW) >= most:
                    return what
            return None

        def count_a_miss(session: Session) -> str | None:
            if not (over := at_its_limit(session)):
                session.add_all(
                    Guess(conversation=conversation, subject=each, at=now()) for each in subjects
                )
            return over

        if not (over := await self._db.glance(at_its_limit)):
            finished = await look_up()
            # Guesses made at once all pass the first check, so each answer is held to it again.
            if finished.receipt.status in ("mendable", "denied"):
                over = await self._db.write(count_a_miss)
            else:
                over = await self._db.glance(at_its_limit)
            if not over:
                return finished
        note = f"Too many look-ups with this {over} found nothing, so it needs proof."
        return refuse_call(started, note, "denied").model_copy(update={"unverified": True})
