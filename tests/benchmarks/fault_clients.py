"""Customers and staff who reconnect and resend as the pages do, and note what they were told."""

import asyncio
import itertools
import json
import secrets
from contextlib import suppress
from functools import partial
from multiprocessing import RawValue

from returning import order_of, write_store
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from handrail.desk.conversations import conversation_id
from handrail.desk.stores import load_store
from handrail.testing import ScriptedReader
from support.processes import inbox_socket

PERSON = "a person please"


class Shared:
    """Between processes, and without locks, since a killed one would keep them."""

    def __init__(self):
        self.acknowledged, self.recoveries, self.over = (RawValue("i") for _ in range(3))


class Reader(ScriptedReader):
    async def read(self, transcript, questions):
        complaint = {"intent": "refund", "reason": "damaged"}
        script = {text: complaint for each in questions for text in each.said if "broke" in text}
        scripted = ScriptedReader(script | {PERSON: {"escalation": "request"}})
        return await scripted.read(transcript, questions)


def stock_shop(data, orders):
    """Each order has two of its item and one comes back, so the shop would pay a second time."""
    store = write_store(data / "folders", orders)
    sample = store / "sandbox.toml"
    sample.write_text(sample.read_text().replace('"40.00" }]', '"40.00", quantity = 2 }]'))
    load_store(store, data, reader=Reader())
    sample.write_text("accounts = ['a@example.com']")  # No start need read the orders again.
    return store


class Line:
    """A socket that is opened again whenever it drops."""

    def __init__(self, dial, hear=lambda frame: None):
        self.dial, self.hear, self.socket = dial, hear, None

    async def exchange(self, sent, done):
        """Sends it on each new connection, until a frame comes that `done` holds for."""
        while True:
            try:
                self.socket = self.socket or await self.dial()
                if sent:
                    await self.socket.send(json.dumps(sent))
                while True:
                    self.hear(frame := json.loads(await self.socket.recv()))
                    assert not frame.get("refused"), frame
                    if done(frame):
                        return
            except (OSError, WebSocketException):
                self.drop()

    def drop(self):
        if self.socket:
            self.socket.transport.abort()
        self.socket = None


class Visit:
    def __init__(self, url, login, shared, number):
        self.url, self.shared, self.number, self.token = url, shared, number, secrets.token_hex(24)
        self.id, self.acknowledged, self.finished = (
            conversation_id("outdoor", self.token),
            [],
            False,
        )
        self.latest = {"seq": 0, "status": "new", "question": None}
        self.customer = Line(self.dial, lambda frame: "seq" in frame and self.latest.update(frame))
        self.staff = Line(partial(inbox_socket, url, login, self.id))

    async def dial(self):
        address = self.url.replace("http", "ws", 1) + "/chat/outdoor/socket"
        socket = await connect(address, origin=self.url, proxy=None, open_timeout=60)
        hello = {"kind": "hello", "token": self.token, "seen": self.latest["seq"]}
        await socket.send(json.dumps(hello))
        return socket

    async def play(self):
        try:
            await self.customer.exchange(None, lambda frame: "seq" in frame)
            order, email, _ = order_of(self.number)
            refund = [f"it broke, order {order}, {email}", "1", "Yes, go ahead"]
            for text in refund if self.number % 4 else [PERSON]:
                if self.latest["status"] in ("new", "agent"):
                    await self.ask(text)
            if self.latest["status"] == "waiting":
                await self.act("claim")
                await self.act("reply", "How can I help?")
                await self.say("It is about my order")
                await self.act("reply", "I will look into it")
            self.finished = True
        finally:
            self.customer.drop()
            self.staff.drop()

    async def ask(self, text):
        before, latest = self.latest["seq"], self.latest

        def answered(frame=None):
            asked = before < (latest["question"] or 0) <= latest["seq"]
            return asked or latest["status"] not in ("new", "agent")

        await self.say(text)
        if not answered():
            await self.customer.exchange(None, answered)

    async def say(self, text):
        name = secrets.token_hex(6)
        sent = {"kind": "message", "text": text, "client_id": name, "seen": self.latest["seq"]}
        await self.customer.exchange(sent, lambda frame: frame.get("accepted") == name)
        self.note(text)

    async def act(self, action, text=""):
        sent = {"action": action, "text": text, "client_id": (name := secrets.token_hex(6))}
        await self.staff.exchange(sent, lambda frame: frame.get("answers") == name)
        if text:
            self.note(text)

    def note(self, text):
        self.acknowledged.append(text)
        self.shared.acknowledged.value += 1

    def record(self):
        return {
            "conversation": self.id,
            "order": order_of(self.number)[0],
            "wants_refund": bool(self.number % 4),
            "acknowledged": self.acknowledged,
            "shown": self.latest["seq"] if self.latest["status"] != "new" else 0,
            "finished": self.finished,
        }


def play(url, login, shared, options, file):
    visits, numbers = [], itertools.count()

    async def one_after_another():
        while not shared.over.value:
            visits.append(visit := Visit(url, login, shared, next(numbers)))
            await visit.play()

    async def give_up_in_the_end(limit):
        while not shared.over.value:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        limit.reschedule(asyncio.get_running_loop().time() + options.patience)

    async def everyone():
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as group:
                group.create_task(give_up_in_the_end(limit))
                for _ in range(options.customers):
                    group.create_task(one_after_another())

    asyncio.run(everyone())
    file.write_text(json.dumps([visit.record() for visit in visits]))
