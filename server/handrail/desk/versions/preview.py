"""Chats with an agent's draft. They are rehearsals, so they are in no inbox and no report."""

import asyncio
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from hashlib import sha256

from handrail.desk.conversations import check_message
from handrail.desk.masking import masked
from handrail.desk.refusals import Refused
from handrail.desk.rehearsal import Rehearsal
from handrail.desk.stores import Store
from handrail.desk.versions.hosting import Versions
from handrail.desk.versions.preview_shop import on_sandbox
from handrail.dialogue import events as e
from handrail.dialogue.readings import Reading
from handrail.storage.database import Database
from handrail.storage.versions import Agent

PREVIEWS_KEPT = 20
DRAFTS_KEPT = 4
MOST_MESSAGES = 200


@dataclass(frozen=True)
class Inspection:
    """What lay behind the answer to one message."""

    said: str
    milliseconds: float
    events: Sequence[e.Event]

    @property
    def readings(self) -> list[Reading]:
        return [event.reading for event in self.events if isinstance(event, e.Read)]

    @property
    def calls(self) -> list[tuple[e.CallStarted, e.CallFinished]]:
        started = {each.key: each for each in self.events if isinstance(each, e.CallStarted)}
        return [(started[x.key], x) for x in self.events if isinstance(x, e.CallFinished)]

    @property
    def tokens(self) -> int:
        return sum(reading.tokens for reading in self.readings)

    @property
    def cost(self) -> Decimal:
        return sum((reading.cost for reading in self.readings), Decimal(0))


@dataclass
class Preview:
    chat: Rehearsal
    id: str
    inspections: list[Inspection] = field(default_factory=list)
    _answering: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def send(self, text: str, press: e.Press | None, filled: Mapping[str, str]) -> None:
        """Raises `Refused`."""
        async with self._answering:
            if len(self.inspections) >= MOST_MESSAGES:
                raise Refused(f"A preview takes {MOST_MESSAGES} messages. Restart it.")
            chat, seen, began = self.chat, self.chat.view.seq, time.perf_counter()
            text = check_message(text, str(seen))
            said = e.CustomerSaid(
                text=text, client_id=str(seen), seen=seen, press=press, filled=dict(filled)
            )
            await chat.receive(masked(said, chat.store))
            logged, *events = chat.log[seen:]
            heard = logged.text if isinstance(logged, e.CustomerSaid) else "A photo"
            self.inspections.append(Inspection(heard, (time.perf_counter() - began) * 1000, events))


class Previews:
    def __init__(self, db: Database, versions: Versions) -> None:
        self._db, self._versions = db, versions
        self._open: dict[tuple[int, str], Preview] = {}
        self._built: dict[tuple[str, str], Store] = {}
        self._building = asyncio.Lock()

    async def agent(self, store: str, name: str) -> Agent | None:
        if store not in self._versions.files:
            return None
        return await self._db.read(lambda session: session.get(Agent, (store, name)))

    async def built(self, agent: Agent) -> Store:
        """Its draft, as it would be served. Raises `DefinitionError` or `ReaderError`."""
        key = agent.store, agent.draft
        # One at a time, since learning new examples takes a core that live chats need too.
        async with self._building:
            store = self._built.pop(key, None) or await self._versions.build(*key)
            self._built[key] = store
            if len(self._built) > DRAFTS_KEPT:
                del self._built[next(iter(self._built))]
        return store

    async def open(self, admin: int, agent: Agent, customer: str, known_as: str = "") -> Preview:
        """The preview of that id, or a new one if the id is not of this draft.

        One that this process lacks begins empty. Raises `DefinitionError` or `ReaderError`.
        """
        mark = sha256(f"{agent.store}\0{agent.name}\0{agent.draft}".encode()).hexdigest()[:16]
        key = admin, known_as if known_as.startswith(mark) else mark + secrets.token_hex(8)
        if (preview := self._open.pop(key, None)) is None:
            chat = Rehearsal(await asyncio.to_thread(on_sandbox, await self.built(agent)))
            if customer:
                chat.sign_in(customer)
            preview = Preview(chat, key[1])
        self._open[key] = preview
        while len(self._open) > PREVIEWS_KEPT:
            del self._open[next(iter(self._open))]
        return preview
