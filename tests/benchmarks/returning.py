"""The five-turn return, as varied customers write it, and a served store with an order for each."""

import asyncio
import json
import random
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from websockets.asyncio.client import connect

from handrail.desk.stores import find_store

ITEMS = ["boots", "tent", "jacket", "stove", "backpack", "lantern", "gloves", "kettle"]
OPENERS = ["", "hi, ", "hello, ", "hey ", "good morning, ", "sorry but ", "so ", "hi there, "]
FAULTS = [
    "arrived damaged",
    "came broken",
    "turned up ripped",
    "arrived cracked",
    "came with a tear",
]
WHENS = ["", " today", " yesterday", " this morning", " on Monday", " on Friday", " last week"]
WISHES = [
    " and I want a refund",
    ", can I get a refund",
    ", I'd like my money back",
    ", please refund it",
]
ORDERS = ["{}", "it's {}", "order {}", "the order number is {}", "#{}"]
EMAILS = ["{}", "it's {}", "my email is {}", "I used {}"]
YESES = [
    "yes",
    "yes please",
    "sure, go ahead",
    "ok do it",
    "yep",
    "yes that's right",
    "sounds good",
]
BYES = [
    "no that's all",
    "no thanks",
    "that's everything, thanks",
    "nothing else, bye",
    "all done thank you",
]
ENDS = ["", ".", "!", " thanks", ", thank you"]
RAISED = {"new_chats_per_hour": 10**9, "sockets_per_network": 10**6}
"""Every customer comes from one address here."""


def order_of(number):
    return str(2_000_000_000 + number), f"customer{number}@example.com", ITEMS[number % len(ITEMS)]


def turns_of(number):
    pick = random.Random(number).choice
    order, email, item = order_of(number)
    return [
        f"{pick(OPENERS)}my {item} {pick(FAULTS)}{pick(WHENS)}{pick(WISHES)}",
        pick(ORDERS).format(order),
        pick(EMAILS).format(email),
        pick(YESES) + pick(ENDS),
        pick(BYES) + pick(ENDS[:3]),
    ]


def write_store(folder, orders, **limits):
    """The outdoor store, with that many more orders."""
    store = shutil.copytree(find_store("outdoor"), folder / "outdoor")
    with (store / "sandbox.toml").open("a") as sample:
        for order, email, item in map(order_of, range(orders)):
            sample.write(
                f'[[orders]]\nnumber = "{order}"\nemail = "{email}"\ndelivered_days_ago = 3\n'
                f'items = [{{ name = "{item}", price = "40.00" }}]\n'
            )
    raised = "".join(f"{key} = {value}\n" for key, value in (RAISED | limits).items())
    settings = store / "store.toml"
    settings.write_text(settings.read_text().replace("[widget]\n", f"[widget]\n{raised}"))
    return store


@contextmanager
def serving(store, data, *options, port=0):
    """Gives the `handrail serve` process, with its `url` and the `seconds` it took to start."""
    began = time.perf_counter()
    command = [Path(sys.executable).with_name("handrail"), "serve", store, "--data", data]
    with subprocess.Popen(
        [*command, "--port", str(port), *options], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            found = (re.search(r"running at (\S+)", line) for line in server.stdout)
            server.url, server.seconds = next(filter(None, found))[1], time.perf_counter() - began
            yield server
        finally:
            server.terminate()


class Chat:
    """One customer's socket: `async with Chat(url) as chat`."""

    def __init__(self, url, compression=None):
        self.compression = compression
        self.url, self.seen, self.token = url, 0, secrets.token_hex(24)

    async def __aenter__(self):
        address = self.url.replace("http", "ws", 1) + "/chat/outdoor/socket"
        self.socket = await connect(
            address, origin=self.url, proxy=None, compression=self.compression, ping_interval=None
        )
        hello = {"kind": "hello", "token": self.token, "visitor": self.token, "seen": self.seen}
        await self.socket.send(json.dumps(hello))
        self.seen = json.loads(await self.socket.recv())["seq"]
        return self

    async def __aexit__(self, *error):
        await self.socket.close()

    async def say(self, text):
        """Returns once the agent has asked its next question, ended the chat or handed it off."""
        said = {
            "kind": "message",
            "text": text,
            "client_id": secrets.token_hex(6),
            "seen": self.seen,
        }
        before = self.seen
        await self.socket.send(json.dumps(said))
        async with asyncio.timeout(60):
            while True:
                frame = json.loads(await self.socket.recv())
                assert not frame.get("refused"), frame
                self.seen = frame.get("seq", self.seen)
                asked = before < (frame.get("question") or 0) <= self.seen
                if self.seen > before and (asked or frame.get("status", "agent") != "agent"):
                    return frame
