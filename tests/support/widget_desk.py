"""The desk and the shop's own site, for tests of the widget."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch
from uuid import uuid4

from argon2 import PasswordHasher, profiles

from handrail.desk.staff import add_staff
from support.inbox import PASSWORD
from support.server import LiveServer
from support.widget import outdoor_with


@contextmanager
def staffed(data, stores, **options):
    """A server whose one admin is `server.kim`."""
    cheap = patch(
        "handrail.desk.passwords._hasher", PasswordHasher.from_parameters(profiles.CHEAPEST)
    )
    with cheap, LiveServer(data, stores, **options) as server:
        server.kim = hire(server, "kim")
        yield server


def hire(server, name, **access):
    email = f"{name}@example.com"
    return server.run(add_staff(server.desk.db, email, name.title(), PASSWORD, **access))


def events(server, conversation, kind=None):
    entries = server.run(server.desk.conversations.entries(conversation))
    return [entry.event for entry in entries if kind in (None, entry.event.kind)]


@contextmanager
def online(server, staff):
    async def call(function, *arguments):
        function(*arguments)

    seat = server.desk.presence.seated(staff)
    server.run(call(seat.__enter__))
    try:
        yield
    finally:
        server.run(call(server.desk.presence.update, staff.model_copy(update={"away": True})))
        server.run(call(seat.__exit__, None, None, None))


@contextmanager
def site(folder):
    """Serves a folder on another site than the desk's, and gives its origin."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://localhost:{server.server_port}"
        finally:
            server.shutdown()


def write_shop_page(file, desk):
    """The tag is in the head, and the shop has a strict policy of its own."""
    policy = f"default-src 'none'; img-src data:; script-src {desk}; frame-src {desk}"
    file.write_text(
        f'<!doctype html><html lang="en"><head><title>A shop</title><link rel="icon" href="data:,">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width">'
        f'<script src="{desk}/widget.js"></script></head><body><main><h1>A shop</h1></main>'
    )


@contextmanager
def embedded(folder, **widget):
    """A desk that is always open. `server.shop` is a page in `server.pages` that embeds it."""
    (pages := folder / "pages").mkdir()
    with site(pages) as origin:
        store = outdoor_with(folder, hours={}, widget={"origins": [origin], **widget})
        with staffed(folder, [store]) as server:
            write_shop_page(pages / "index.html", server.url)
            server.shop, server.pages = f"{origin}/", pages
            yield server


def take_over(server, conversation):
    """Kim claims the chat. Gives a function that replies as Kim."""
    handoffs = server.desk.handoffs
    server.run(handoffs.claim(conversation, server.kim))
    return lambda text: server.run(handoffs.reply(conversation, server.kim, text, uuid4().hex))
