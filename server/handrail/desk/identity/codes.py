"""Mails six-digit codes and checks them. They skip the outbox, whose rows admins can see."""

import hmac
import secrets
from datetime import timedelta
from uuid import uuid4

from sqlmodel import Session, col, func, select

from handrail.desk.identity.code_calls import EXPIRED, NO_MAIL, outcome, typed_code
from handrail.desk.identity.hashing import Hasher
from handrail.desk.stores import Store
from handrail.sending.addresses import email_address, mailbox_of
from handrail.sending.letters import Letter
from handrail.service.alerts import DeliveryError
from handrail.service.identity import EMAIL
from handrail.service.shop import Mail
from handrail.service.tools import Call, Result
from handrail.storage.database import Database
from handrail.storage.identity import Code
from handrail.storage.tables import now

CAPPED_OVER = timedelta(days=1)


class MailedCodes:
    """Never asks the shop about an address, so it can give no sign of whose it is."""

    def __init__(self, db: Database, store: Store, hashed: Hasher) -> None:
        self._db, self._store, self._hashed = db, store, hashed
        self._limits = store.settings.identity

    async def send(self, call: Call) -> Result:
        store, code = self._store, f"{secrets.randbelow(10**6):06}"
        if not store.can_mail:
            return NO_MAIL
        try:
            address = email_address(call[EMAIL])
        except ValueError:
            return Result(ok=False, note="No code was sent: mail cannot go to that address.")
        letter = self._letter(address, code)
        row = Code(
            call_key=call.key,
            store=store.id,
            conversation=call.conversation,
            mailbox=self._hashed(store.id, mailbox_of(address)),
            digest=self._digest(call, code),
            sent=now(),
            letter=None if store.mail_server else letter.model_dump_json(),
        )
        if capped := await self._db.write(lambda session: self._keep(session, row)):
            return Result(ok=False, note=f"No code was sent: {capped} has had its fill for a day.")
        try:
            if store.mail_server:
                await store.mail_server.send(letter, f"code_{uuid4().hex}")
        except DeliveryError as error:
            return Result(ok=False, note=f"No code was sent. {str(error).replace(code, '')}")
        return Result(facts={"sent_to": call[EMAIL]})

    async def check(self, call: Call) -> Result:
        typed, limits = self._digest(call, typed_code(call)), self._limits

        def use_a_try(session: Session) -> Result:
            own = select(Code).filter_by(conversation=call.conversation)
            row = session.exec(own.order_by(col(Code.sent).desc()).with_for_update()).first()
            if not (row and row.digest and row.tries < limits.code_tries):
                return EXPIRED
            if now() >= row.sent + timedelta(minutes=limits.code_minutes):
                return EXPIRED
            right = hmac.compare_digest(row.digest, typed)
            row.tries, row.digest = row.tries + 1, "" if right else row.digest
            return outcome(right, row.tries, limits)

        return await self._db.write(use_a_try)

    def _digest(self, call: Call, code: str) -> str:
        return self._hashed(call.conversation, call[EMAIL], code)

    def _keep(self, session: Session, row: Code) -> str | None:
        """What has reached its cap, if anything has. A call that is repeated counts once."""
        others = (col(Code.sent) > row.sent - CAPPED_OVER, col(Code.call_key) != row.call_key)
        for what, same, most in (
            ("this address", Code.mailbox == row.mailbox, self._limits.codes_per_address),
            ("this chat", Code.conversation == row.conversation, self._limits.codes_per_chat),
        ):
            if session.exec(select(func.count()).where(same, *others)).one() >= most:
                return what
        session.merge(row)
        return None

    def _letter(self, address: str, code: str) -> Letter:
        line = self._store.line
        return Letter(
            to=[address],
            subject=line("code.mail.subject"),
            intro=line("code.mail.intro", minutes=self._limits.code_minutes),
            quotes=[(line("code.mail.label"), code)],
            footer=line("code.mail.footer"),
        )


def kept_codes(session: Session, store: str, limit: int) -> list[Mail]:
    """The latest that a made-up shop would have sent."""
    kept = select(Code).filter_by(store=store).where(col(Code.letter).is_not(None))
    rows = session.exec(kept.order_by(col(Code.sent).desc()).limit(limit))
    letters = [(Letter.model_validate_json(row.letter or ""), row.sent) for row in rows]
    return [
        Mail(to=letter.to[0], subject=letter.subject, body=letter.as_text(), sent=sent)
        for letter, sent in letters
    ]
