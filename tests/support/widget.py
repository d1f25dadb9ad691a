"""Drives the widget in a browser as a customer would."""

import json
from dataclasses import replace
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from handrail.desk.conversations import conversation_id
from handrail.desk.stores import load_store
from handrail.testing import ScriptedReader

PERSON = "talk to a person"


def open_chat(page, address=None):
    """Go to a page that embeds the widget and click its launcher. Returns the chat's frame."""
    if address:
        page.goto(address)
    page.get_by_role("button", name="Chat with us").click()
    return page.frame_locator("iframe")


def message_box(chat):
    return chat.get_by_role("textbox", name="Message")


def say(chat, text):
    message_box(chat).fill(text)
    message_box(chat).press("Enter")


def said(chat):
    return chat.locator(".from-customer .bubble")


def greeted(chat):
    expect(chat.get_by_role("group", name="Choices")).to_be_visible()
    return chat


def kept(page):
    """What the loader has stored on the shop's page."""
    return json.loads(page.evaluate("Object.values(localStorage)[0] ?? '{}'"))


def conversation_in(page, store="outdoor"):
    return conversation_id(store, kept(page)["token"])


def outdoor_with(data, name="outdoor", **tables):
    """The outdoor store under any id, with some of its settings replaced."""
    store = load_store("outdoor", data, ScriptedReader({PERSON: {"escalation": "request"}}))
    changed = {key: type(getattr(store.settings, key))(**table) for key, table in tables.items()}
    return replace(store, id=name, settings=store.settings.model_copy(update=changed))


def picture(size=(40, 20), kind="JPEG", mode="RGB", colour="red", **options):
    Image.new(mode, size, colour).save(file := BytesIO(), kind, **options)
    return file.getvalue()
