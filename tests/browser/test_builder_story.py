"""The whole loop, on the real reader."""

import re

from playwright.sync_api import expect

from handrail.desk.stores import load_store
from support.builder import open_as_admin
from support.inbox import staffed_server
from support.reader import local_reader
from support.widget import greeted, open_chat, say

PHRASING = "any whiff of the pigeon with my loot"
UNDERSTOOD = re.compile("order number")
NOT_UNDERSTOOD = re.compile("I didn't follow that|Is it one of these")
LEARNING = 120_000
AGENT = "/admin/agents/outdoor/main"
TAG = '<script src="/widget.js"></script>'


def answer_to(chat, text):
    say(chat, text)
    return chat.get_by_role("log")


def test_a_phrasing_is_reviewed_taught_previewed_published_and_rolled_back(tmp_path, new_page):
    store = load_store("outdoor", tmp_path, local_reader())
    store.prepare_reader()
    with staffed_server(tmp_path, store) as server:

        def new_customer():
            page = new_page()
            page.route("**/shop", lambda route: route.fulfill(content_type="text/html", body=TAG))
            return greeted(open_chat(page, f"{server.url}/shop"))

        early = new_customer()
        expect(answer_to(early, PHRASING)).to_contain_text(NOT_UNDERSTOOD)
        staying = new_customer()
        expect(answer_to(staying, "When are you open?")).to_contain_text("Monday to Friday")

        admin = open_as_admin(new_page(), server, "/admin/review")
        admin.set_default_timeout(LEARNING)
        group = admin.get_by_role("form", name=PHRASING)
        group.get_by_label("Intent").select_option("track")
        group.get_by_role("button", name="Add as examples").click()
        expect(admin.get_by_text("Added to the draft")).to_be_visible()

        admin.goto(server.url + AGENT)
        expect(admin.get_by_text("Unpublished changes")).to_be_visible()
        preview = admin.locator("draft-preview")
        expect(answer_to(preview, PHRASING)).to_contain_text(UNDERSTOOD, timeout=LEARNING)

        admin.get_by_role("link", name="Review and publish").click()
        expect(admin.locator("ins")).to_have_text([PHRASING])
        admin.get_by_label("Note").fill("Learn a way to ask after a parcel")
        admin.get_by_role("button", name="Publish").click()
        admin.get_by_role("row", name=re.compile("Version 2.*Production")).wait_for()

        expect(answer_to(new_customer(), PHRASING)).to_contain_text(UNDERSTOOD)
        expect(answer_to(staying, PHRASING)).to_contain_text(NOT_UNDERSTOOD)

        admin.get_by_role("button", name="Roll back: version 1").click()
        admin.get_by_role("row", name=re.compile("Version 1.*Production")).wait_for()
        expect(answer_to(new_customer(), PHRASING)).to_contain_text(NOT_UNDERSTOOD)
