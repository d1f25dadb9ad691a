"""Takes the README's pictures of the real demo: `python tests/screenshots.py [FOLDER]`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from handrail.desk.stores import load_store
from support.chromium import launch
from support.inbox import ROBIN, Customer, hire, sign_in, wait_until_live
from support.server import LiveServer
from support.widget import open_chat, say

IMAGES = Path(__file__).parent.parent / "docs" / "images"
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "device_scale_factor": 2}
OTHERS = [
    ("Where is order 7770003333? I'm lee@example.com", "I was charged twice for it"),
    ("Can I speak to someone?", "It's about a group order for our climbing club"),
]


def converse(page, server, *lines):
    chat = open_chat(page, f"{server.url}/demo/outdoor")
    for count, line in enumerate(lines, 1):
        say(chat, line)
        expect(chat.locator(".from-customer")).to_have_count(count)
        expect(chat.locator(".working")).to_have_count(0)
    return chat


def take_pictures(browser, server, folder):
    # Staff come first, or the widget would say that nobody is online.
    hire(server, ROBIN)
    inbox = sign_in(browser.new_page(**DESKTOP), f"{server.url}/inbox")
    refund = "My boots turned up with a split sole", "Order 1234567890, ana@example.com"
    desktop = browser.new_page(**DESKTOP)
    chat = converse(desktop, server, *refund)
    yes = chat.get_by_role("button", name="Yes, go ahead")
    expect(yes).to_be_visible()
    desktop.screenshot(path=folder / "widget.png")
    yes.click()
    expect(desktop.get_by_role("region", name="Refunds and credit")).to_contain_text("$120.00")

    phone = browser.new_page(**PHONE, color_scheme="dark")
    tracking = "Where is order 4440002222? I'm sam@example.com", "I'd like to talk to a person"
    chat = converse(phone, server, *tracking)
    for lines in OTHERS:
        Customer(server, *lines)
    inbox.get_by_role("link", name="sam@example.com").click()
    inbox.wait_for_url("**/conversations/*")
    wait_until_live(inbox)
    inbox.get_by_role("button", name="Claim").click()
    reply = inbox.get_by_role("textbox", name="Reply")
    reply.fill("Hi Sam, I have your stove's tracking open. What can I do for you?")
    reply.press("Enter")
    expect(chat.get_by_role("log")).to_contain_text("Hi Sam")
    expect(inbox.locator("#yours")).to_contain_text("Hi Sam")
    expect(inbox.get_by_role("log")).to_contain_text("Hi Sam")
    phone.screenshot(path=folder / "widget-phone.png")
    inbox.screenshot(path=folder / "inbox.png")


def main(folder):
    expect.set_options(timeout=30_000)
    with TemporaryDirectory() as data, sync_playwright() as playwright:
        store = load_store("outdoor", Path(data))
        store.prepare_reader()
        browser = launch(playwright)
        with LiveServer(Path(data), [store], demo=True) as server:
            take_pictures(browser, server, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
