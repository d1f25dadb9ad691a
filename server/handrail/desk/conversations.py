"""Customers' messages in, and each conversation's log out."""

import hashlib
from collections.abc import AsyncGenerator, Callable, Mapping

from handrail.desk.journal import Decision, Journal
from handrail.desk.masking import masked
from handrail.desk.refusals import NotSaved, Refused
from handrail.desk.stores import Store
from handrail.desk.versions.hosting import Versions
from handrail.dialogue.agent import opening
from handrail.dialogue.desk_events.identity import Lapsed, Verified
from handrail.dialogue.desk_events.versions import Pinned
from handrail.dialogue.events import CustomerSaid, Event, Press
from handrail.dialogue.view import View
from handrail.running.intake import fit_for_the_log
from handrail.storage import log
from handrail.storage.database import Database, StorageError
from handrail.storage.log import Entry
from handrail.storage.tables import now
from handrail.storage.trust import WITHOUT_AGENT, Mode, mode_of

MESSAGE_LIMIT = 2000
CLIENT_ID_LIMIT = 100


def conversation_id(store_id: str, token: str) -> str:
    """A hash, so that the customer's token is never stored and is no use at another store."""
    return hashlib.sha256(f"{store_id}\0{token}".encode(errors="replace")).hexdigest()[:32]


def check_message(text: str, client_id: str) -> str:
    """The text, tidied. Raises `Refused`. The journal masks card numbers as it appends."""
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise Refused("The message is empty.")
    if not (0 < len(client_id) <= CLIENT_ID_LIMIT and client_id.isprintable()):
        raise Refused(f"A message needs an id of 1 to {CLIENT_ID_LIMIT} printable characters.")
    _check_text(text)
    return text


def _check_text(text: str) -> None:
    if len(text) > MESSAGE_LIMIT:
        raise Refused(f"The message is too long. The limit is {MESSAGE_LIMIT:,} characters.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Refused("The message holds a broken character. Please type it again.") from None


def greeting(store: Store, conversation: str, mode: Mode) -> list[Event]:
    return opening(store.service, conversation, f"greeting-{mode}" if mode in WITHOUT_AGENT else "")


def beginning(store: Store, conversation: str, view: View, mode: Mode) -> list[Event]:
    """What goes before the first message of a chat, or the first after its end."""
    if view.seq and view.status != "resolved":
        return []
    if store.archived:
        raise Refused("This chat is no longer in use. Please contact the store another way.")
    if mode == "hidden":
        raise Refused(store.line("greeting-hidden"))
    pinned = Pinned(agent=store.agent, environment=store.environment, number=store.version)
    return [pinned] if view.seq else [*greeting(store, conversation, mode), pinned]


class Conversations:
    def __init__(
        self, db: Database, journal: Journal, stores: Mapping[str, Store], versions: Versions
    ) -> None:
        self._db, self._journal, self._versions = db, journal, versions
        journal.mask = lambda store, event: masked(event, stores.get(store))

    async def receive(
        self,
        address: str,
        conversation: str,
        *,
        text: str,
        client_id: str,
        seen: int,
        press: Press | None = None,
        filled: Mapping[str, str] | None = None,
        ahead: Callable[[View], list[Event]] = lambda view: [],
    ) -> None:
        """Returns once the message is committed, after the events that `ahead` gives.

        `address` is a store's id, or that of one of its agents. It answers in the background.
        """
        if (store := self._versions.addressed.get(address)) is None:
            raise Refused("There is no such store.")
        service = store.service
        text = check_message(text, client_id)
        filled = dict(filled or {})
        for typed in filled.values():
            _check_text(typed)
        said = CustomerSaid(text=text, client_id=client_id, seen=0, press=press, filled=filled)
        mode = await self.mode(store)

        def decide(view: View) -> Decision:
            first = beginning(store, conversation, view, mode)
            # Nobody has seen, or said yes to, a read-back that does not exist yet.
            shown = min(max(seen, 0), view.seq + len(first))
            message = fit_for_the_log(service, view, said.model_copy(update={"seen": shown}))
            news = ahead(view)
            renewed = any(isinstance(event, Verified) for event in news)
            if view.verified and view.verified.until <= now() and not renewed:
                news.append(Lapsed())
            return Decision([*first, *news, message])

        await self._journal.append(conversation, decide, store=store.id, once=said)

    async def mode(self, store: Store) -> Mode:
        """As the database has it now. Raises `NotSaved`."""
        try:
            return await self._db.glance(lambda session: mode_of(session, store.id))
        except StorageError as error:
            raise NotSaved from error

    async def entries(self, conversation: str, after: int = 0) -> list[Entry]:
        tail = await self._db.glance(lambda session: log.read(session, conversation, after))
        return tail.entries

    async def events(self, conversation: str) -> list[Event]:
        return [entry.event for entry in await self.entries(conversation)]

    async def view(self, conversation: str, as_far_as: int | None = None) -> View:
        """Not to be changed. Its `seq` is 0 if there is no such conversation.

        With `as_far_as`, the one in memory will do if it has come that far.
        """
        if as_far_as is not None:
            known = (await self._journal.remembered(conversation)).view
            if known.seq >= as_far_as:
                return known
        return (await self._journal.current(conversation)).view

    async def watch(self, conversation: str, after: int = 0) -> AsyncGenerator[list[Entry], None]:
        """Every entry past `after`, once and in order: those stored, then those to come."""
        with self._journal.feed.watching(conversation) as watcher:
            told: list[Entry] | None
            entries = await self.entries(conversation, after)
            while True:
                if entries:
                    after = entries[-1].seq
                    yield entries
                entries = told = []  # An idle chat would hold its last turn's events.
                told = await watcher.take()
                entries = [entry for entry in told or () if entry.seq > after]
                if told is None or any(x.seq != seq for seq, x in enumerate(entries, after + 1)):
                    entries = await self.entries(conversation, after)
