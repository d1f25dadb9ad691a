"""Drives the widget in a browser as a customer would."""

import json
from dataclasses import replace
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from handrail.desk.conversations import conversation_id
from handrail.desk.stores import load_store
from handrail.testing import ScriptedReader
from support.axe import violations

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


def ask_for_a_person(page, address):
    chat = open_chat(page, address)
    say(chat, PERSON)
    expect(chat.get_by_text("Passed to our team")).to_be_visible()
    return chat


def add_photo(page, content, button=None):
    button = button or page.frame_locator("iframe").get_by_role("button", name="Add a photo")
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files({"name": "boot.jpg", "mimeType": "image/jpeg", "buffer": content})


def widget_violations(page):
    """What axe-core finds in the chat's frame, in dark and then in light."""
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        frame = page.frames[-1]
        frame.wait_for_function(f"() => matchMedia('(prefers-color-scheme: {scheme})').matches")
        found += [f"{scheme}: {line}" for line in violations(frame)]
    return found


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
