"""A customer's browser, without the browser."""

import json
import re
import secrets
from contextlib import ExitStack, contextmanager

from websockets.sync.client import connect

from handrail.desk.conversations import conversation_id


def message(text, **fields):
    frame = {"kind": "message", "text": text, "client_id": secrets.token_hex(4), "seen": 2}
    return json.dumps(frame | fields)


class Customer:
    def __init__(self, socket, store, token, visitor):
        self.socket, self.token, self.visitor = socket, token, visitor
        self.id = conversation_id(store, token)
        self.headers = {"Authorization": f"Bearer {token}", "X-Visitor": visitor}
        self.updates, self.answers = [], []

    def read_until(self, done):
        while not done():
            frame = json.loads(self.socket.recv(timeout=10))
            (self.updates if "content" in frame else self.answers).append(frame)

    def send(self, frame):
        self.socket.send(frame)
        self.read_until(lambda: self.answers)
        return self.answers.pop()

    def ask(self, kind, **fields):
        return self.send(json.dumps({"kind": kind, **fields}))

    def say(self, text, **fields):
        return self.send(message(text, **fields))

    def await_question(self, after):
        self.read_until(lambda: (self.updates[-1]["question"] or 0) > after)

    def await_status(self, status):
        self.read_until(lambda: self.updates[-1]["status"] == status)

    def await_region(self, name, text):
        self.read_until(lambda: text in self.region(name))

    def region(self, name):
        return re.findall(rf'hx-target="#{name}"[^>]*>(.*?)</hx-partial>', self.html, re.S)[-1]

    @property
    def html(self):
        return "".join(update["content"] for update in self.updates)


@contextmanager
def arrivals(server):
    """Gives a function that connects a customer. `address` is theirs as a proxy would report it."""

    def arrive(token=None, seen=0, store="outdoor", visitor=None, address=None, user=""):
        url = server.socket_url(f"/chat/{store}/socket")
        headers = {"X-Forwarded-For": address} if address else {}
        socket = connect(url, origin=server.url, proxy=None, additional_headers=headers)
        token, visitor = token or secrets.token_hex(24), visitor or secrets.token_hex(24)
        customer = Customer(sockets.enter_context(socket), store, token, visitor)
        hello = {"kind": "hello", "token": token, "visitor": visitor, "seen": seen, "user": user}
        customer.socket.send(json.dumps(hello))
        customer.read_until(lambda: customer.updates)
        return customer

    with ExitStack() as sockets:
        yield arrive
