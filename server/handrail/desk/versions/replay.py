"""Replays a store's test conversations and its recent real ones against a draft."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial

from sqlmodel import Session, col, select

from handrail.desk.plurals import counted
from handrail.desk.scripts.reading import FOLDER, Script, read_scripts
from handrail.desk.stores import MAIN, Store
from handrail.desk.versions.building import read_alike
from handrail.desk.versions.preview_shop import on_sandbox
from handrail.desk.versions.replay_answers import Comparison
from handrail.desk.versions.replay_logs import replay_log
from handrail.desk.versions.replay_readers import SharedReader
from handrail.desk.versions.replay_scripts import reaches_outside, replay_script
from handrail.service.problems import DefinitionError
from handrail.storage import log
from handrail.storage.database import Database
from handrail.storage.tables import Conversation
from handrail.storage.versions import Agent, Version

MOST_SCRIPTS = 50
MOST_CHATS = 50
MOST_SECONDS = 60.0
MOST_DOLLARS = Decimal("0.50")


@dataclass
class Replay:
    """What has been found so far."""

    total: int = 0
    tried: int = 0
    compared: list[Comparison] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def turned(self) -> list[Comparison]:
        return [each for each in self.compared if each.turning]

    @property
    def rewordings(self) -> list[tuple[tuple[str, str], int]]:
        """Each line as it is and as it would be, with how many conversations hold it."""
        pairs = (pair for each in self.compared for pair in dict.fromkeys(each.reworded))
        return Counter(pairs).most_common()

    @property
    def summary(self) -> str:
        if not self.compared:
            return "No conversation was replayed."
        real = sum(bool(each.conversation) for each in self.compared)
        reworded = sum(bool(each.reworded) and not each.turning for each in self.compared)
        found = [f"{len(self.turned) or 'None'} would go differently"]
        found += [f"{reworded} would only be worded differently"] if reworded else []
        counts = f"{len(self.compared) - real} test and {counted(real, 'real conversation')}"
        return f"Replayed {counts}. {', and '.join(found)}."

    async def run(self, db: Database, live: Store, draft: Store, agent: str) -> None:
        readers = [SharedReader(live.reader)]
        if not read_alike(live.settings, draft.settings):
            readers.append(SharedReader(draft.reader))
        live, draft = replace(live, reader=readers[0]), replace(draft, reader=readers[-1])
        scripts = await asyncio.to_thread(self._scripts, live, draft)
        chats = await db.read(partial(_recent, store=live.id))
        work = [partial(replay_script, live, draft, script) for script in scripts]
        work += [partial(_replay_chat, db, live, draft, agent, chat) for chat in chats]
        self.total = len(work)
        try:
            async with asyncio.timeout(MOST_SECONDS):
                for compare in work:
                    if sum(reader.cost for reader in readers) >= MOST_DOLLARS:
                        self._stop(f"Its readings had cost ${MOST_DOLLARS}.")
                        break
                    found = await compare()
                    if failure := readers[0].failure or readers[-1].failure:
                        self._stop(failure)
                        break
                    self.tried += 1
                    self.compared += [found] if found.answers else []
        except TimeoutError:
            self._stop(f"It had taken {MOST_SECONDS:g} seconds.")
        if partly := sum(each.partly for each in self.compared):
            why = "the live version would not answer as they were answered then, or they are long"
            self.notes.append(f"{partly} could be followed only part of the way: {why}.")

    def _stop(self, why: str) -> None:
        self.notes.append(f"The replay stopped after {self.tried} of {self.total}. {why}")

    def _scripts(self, live: Store, draft: Store) -> list[Script]:
        if not (live.folder / FOLDER).is_dir():
            return []
        left_out = "The test conversations were left out"
        if outside := reaches_outside(live) or reaches_outside(draft):
            self.notes.append(f"{left_out}: the tools of {', '.join(outside)} would really run.")
            return []
        try:
            scripts = read_scripts(live.folder, None)
            for store in (live, draft):
                on_sandbox(store)
        except DefinitionError as error:
            self.notes.append(f"{left_out}. {error.problems[0]}")
            return []
        if len(scripts) > MOST_SCRIPTS:
            self.notes.append(f"Of {len(scripts)} test conversations, it takes {MOST_SCRIPTS}.")
        return scripts[:MOST_SCRIPTS]


def version_to_compare(session: Session, store: str, name: str, environment: str) -> Version | None:
    """The one that publishing would replace or, for an agent that has none, the main agent's."""
    for agent in filter(None, (session.get(Agent, (store, each)) for each in (name, MAIN))):
        if number := getattr(agent, environment) or agent.development:
            return session.get(Version, (store, number))
    return None


def _recent(session: Session, store: str) -> list[str]:
    query = select(Conversation.id).filter_by(store=store, erased=False)
    return list(session.exec(query.order_by(col(Conversation.updated).desc()).limit(MOST_CHATS)))


async def _replay_chat(
    db: Database, live: Store, draft: Store, agent: str, chat: str
) -> Comparison:
    entries = (await db.read(lambda session: log.read(session, chat))).entries
    if not entries or not all(entry.readable for entry in entries):
        return Comparison("")
    return await replay_log(live, draft, agent, chat, entries)
