"""Customers, staff and misbehaving tools for tests that drive a desk directly."""

import asyncio
import sqlite3
import uuid
from contextlib import closing, contextmanager
from dataclasses import replace

import psycopg

from handrail.desk.conversations import conversation_id
from handrail.desk.stores import load_store
from handrail.dialogue.events import Press
from handrail.storage.database import DATABASE_FILE
from handrail.storage.engines import shared_url
from handrail.storage.tables import Staff
from handrail.testing import ScriptedReader

BROKEN_BOOTS = "the boots of order 1234567890 broke, ana@example.com"
PERSON = "a person please"
SCRIPT = {
    BROKEN_BOOTS: {
        "intent": "refund",
        "order_id": "1234567890",
        "email": "ana@example.com",
        "reason": "damaged",
    },
    PERSON: {"escalation": "request"},
}
PATIENCE = 10


def staff(number):
    return Staff(id=number, email=f"{number}@example.com", name=f"Staff {number}", password_hash="")


def outdoor(data, reader=None, folder="outdoor"):
    return load_store(folder, data, reader=reader or ScriptedReader(SCRIPT))


def with_tool(store, name, **changes):
    tools = store.service.tools
    service = replace(store.service, tools={**tools, name: replace(tools[name], **changes)})
    return replace(store, service=service)


async def refunds(store):
    return await store.back_ends[0].ledger()


def sql(data, statement, *values):
    """Runs on a connection of its own, so it sees only what has been committed."""
    if url := shared_url():
        with psycopg.connect(url) as connection:
            cursor = connection.execute(statement.replace("%", "%%").replace("?", "%s"), values)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(data / DATABASE_FILE)) as connection, connection:
        return connection.execute(statement, values).fetchall()


class Pause:
    """Holds up an async function, before or after it runs, until the test lets it go."""

    def __init__(self):
        self.calls = 0
        self._reached, self._released = asyncio.Event(), asyncio.Event()

    def before(self, function):
        async def paused(*arguments):
            await self._wait()
            return await function(*arguments)

        return paused

    def after(self, function):
        async def paused(*arguments):
            result = await function(*arguments)
            await self._wait()
            return result

        return paused

    async def reached(self):
        await asyncio.wait_for(self._reached.wait(), PATIENCE)

    def release(self):
        self._released.set()

    async def _wait(self):
        self.calls += 1
        self._reached.set()
        await self._released.wait()


def slow_reader():
    reader, pause = ScriptedReader(SCRIPT), Pause()
    reader.read = pause.before(reader.read)
    return reader, pause


class Customer:
    def __init__(self, desk, token="ana", store="outdoor"):
        self.desk, self.store = desk, store
        self.id = conversation_id(store, token)

    async def view(self):
        return await self.desk.conversations.view(self.id)

    async def events(self, kind=object):
        entries = await self.desk.conversations.entries(self.id)
        return [entry.event for entry in entries if isinstance(entry.event, kind)]

    async def send(self, text, **fields):
        fields = {"client_id": uuid.uuid4().hex, "seen": (await self.view()).seq} | fields
        await self.desk.conversations.receive(self.store, self.id, text=text, **fields)

    async def say(self, text):
        await self.send(text)
        return await self.settled()

    async def press(self, label):
        pending = (await self.view()).pending
        [choice] = [each for each in pending.asked.choices if each.label == label]
        await self.send(label, press=Press(question=pending.seq, value=choice.value))

    async def reach_read_back(self):
        view = await self.say(BROKEN_BOOTS)
        assert view.pending.asked.action == "confirm"

    async def agree_to_refund(self):
        await self.reach_read_back()
        await self.press("Yes, go ahead")

    async def settled(self):
        return await self.until(lambda view: not view.needs_turn and not view.open_call)

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            with self.desk.journal.feed.watching(self.id) as watcher:
                while not holds(view := await self.view()):
                    await watcher.take()
        return view


@contextmanager
def failing_inserts(data, table, when="true"):
    """The database itself refuses the new rows that `when` holds for, as it might in an outage."""
    if shared_url():
        sql(data, "CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE; END' LANGUAGE plpgsql")
    action = "EXECUTE FUNCTION fail()" if shared_url() else "BEGIN SELECT json('broken'); END"
    sql(data, f"CREATE TRIGGER outage BEFORE INSERT ON {table} FOR EACH ROW WHEN ({when}) {action}")
    try:
        yield
    finally:
        sql(data, "DROP FUNCTION fail CASCADE" if shared_url() else "DROP TRIGGER outage")
