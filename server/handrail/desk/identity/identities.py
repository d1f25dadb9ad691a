"""Takes what a browser shows about its customer, and brings it to their calls."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from datetime import timedelta
from functools import partial

from sqlmodel import Session, col, delete

from handrail.desk.identity import codes, guessing
from handrail.desk.identity.code_calls import with_code_tools
from handrail.desk.identity.hashing import Hasher
from handrail.desk.identity.tokens import ShopToken
from handrail.desk.parts import Core, Part
from handrail.desk.stores import Store
from handrail.desk.visitors import Caller, context_news
from handrail.dialogue import verifying
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.events import CallFinished, Event
from handrail.dialogue.view import OpenCall, View
from handrail.running.identity import Page, proof_for
from handrail.storage.identity import Code, Guess
from handrail.storage.tables import now

PAGES_KEPT = 10_000
PRUNE_EVERY = timedelta(minutes=10)
Run = Callable[..., Awaitable[CallFinished]]


class Identities(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._hashed = Hasher(core.data)
        self._guesses = guessing.Guesses(core.db, self._hashed)
        self._pages: OrderedDict[str, Page] = OrderedDict()
        self._next_prune = now() + PRUNE_EVERY

    def with_message(
        self, caller: Caller, context: Mapping[str, str] | None
    ) -> Callable[[View], list[Event]]:
        """Hold the page's secrets for tools, and give what to log ahead of the message."""
        public, user = caller.store.settings.identity.public_context, caller.signed_in
        secrets = [value for key, value in (context or {}).items() if key not in public]
        token = user.token if user else None
        self._pages[caller.conversation] = Page(
            dict(context or {}), token, caller.address, tuple(filter(None, [token, *secrets]))
        )
        self._pages.move_to_end(caller.conversation)
        if len(self._pages) > PAGES_KEPT:
            self._pages.popitem(last=False)
        return lambda view: [
            *(_token_news(caller.store, user, view) if user else ()),
            *(context_news(caller.store, context, view) if context is not None else ()),
        ]

    async def run(self, store: Store, conversation: str, call: OpenCall, run: Run) -> CallFinished:
        """`run` is `run_call`, still to be given its service and the page."""
        started, page = call.started, self._pages.get(conversation, Page())
        if started.step == verifying.STEP:
            mailed = codes.MailedCodes(self.core.db, store, self._hashed)
            return await run(service=with_code_tools(store.service, mailed))
        attempt = partial(run, service=store.service, page=page)
        if guessing.could_be_a_guess(started) and not proof_for(call, now()):
            return await self._guesses.limit(store, conversation, started, page.network, attempt)
        return await attempt()

    def erase(self, session: Session, conversation: str) -> None:
        self._pages.pop(conversation, None)
        for table in (Code, Guess):
            session.exec(delete(table).filter_by(conversation=conversation))

    async def tick(self) -> None:
        if (at := now()) < self._next_prune:
            return
        self._next_prune = at + PRUNE_EVERY

        def prune(session: Session) -> None:
            session.exec(delete(Code).where(col(Code.sent) < at - codes.CAPPED_OVER))
            session.exec(delete(Guess).where(col(Guess.at) < at - guessing.WINDOW))

        await self.core.db.write(prune)


def _token_news(store: Store, user: ShopToken, view: View) -> list[Event]:
    """The proof is renewed while the token lasts, and not so often as to fill the log."""
    at, known = now(), view.verified
    left = user.left(at, timedelta(minutes=store.settings.identity.verified_minutes))
    standing = known and (known.email, known.how) == (user.email, "token")
    if not left or (known and standing and known.until > at + left / 2):
        return []
    return [Verified(email=user.email, how="token", until=at + left)]
