"""Help articles on a running desk: uploaded, quoted, linked, inserted by staff and deleted."""

import asyncio
import threading

import pytest
from playwright.sync_api import expect

from handrail.desk.stores import load_store
from handrail.reading.articles.library import INDEXING
from handrail.testing import ScriptedReader
from support.inbox import PERSON, SCRIPT, Customer, StaffClient, staffed_server, visit
from support.widget import open_chat, say

QUESTION = "Do you offer gift wrapping?"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("desk")
    store = load_store("outdoor", data, ScriptedReader(SCRIPT, with_articles=True))
    with staffed_server(data, store) as server:
        yield server


@pytest.fixture
def admin(server):
    with StaffClient(server) as client:
        client.sign_in()
        yield client


def upload(admin, files):
    sent = [("files", each) for each in files.items()]
    return admin.post("/admin/knowledge", data={"csrf": admin.csrf}, files=sent)


def wrapping(price):
    return {"Wrapping.md": f"# Gift wrapping\n\nWe wrap gifts for {price} &lt;b&gt;each."}


def heard(server):
    return " ".join(each.text for each in Customer(server, QUESTION).view.transcript)


def test_an_upload_is_quoted_until_it_is_replaced_or_deleted(server, admin):
    mixed = upload(admin, wrapping("$4") | {"a.pdf": "x", "returns.txt": "Never."}).text
    assert "1 of the 3" in mixed and "a.pdf: It is not" in mixed and "of that name" in mixed
    assert "$4" in heard(server)
    assert upload(admin, wrapping("$5")).status_code == 303
    assert "$5" in heard(server)
    assert ", quoted" in admin.get("/admin/knowledge", params={"question": QUESTION}).text
    assert "$5 &lt;b&gt;each" in admin.get("/help-articles/outdoor/wrapping").text
    admin.post("/admin/knowledge/delete", data={"csrf": admin.csrf, "name": "wrapping"})
    assert "We wrap" not in heard(server)
    assert admin.get("/help-articles/outdoor/wrapping").status_code == 404


def test_chats_are_answered_while_indexing_is_held_up(server):
    library, release = server.desk.stores["outdoor"].library, threading.Event()
    library.prepare()
    with library._indexing:
        INDEXING.submit(release.wait)
        try:
            found = server.run(asyncio.wait_for(library.search("sales tax", ("folder",), 1), 10))
            assert found[0][2].heading == "Sales tax"
            assert Customer(server, "Do gift cards expire?").view.pending.asked.step
        finally:
            release.set()


def test_a_customer_follows_the_source_and_staff_insert_a_passage(server, new_page):
    page = new_page()
    chat = open_chat(page, f"{server.url}/demo/outdoor")
    say(chat, "Do you ship to Canada?")
    with page.expect_popup() as source:
        chat.get_by_role("link", name="Read more: Delivery").click()
    expect(source.value.locator(":target")).to_contain_text("and to Canada")

    visit(page, server, Customer(server, PERSON).path)
    page.get_by_role("button", name="Claim").first.click()
    page.get_by_role("button", name="Insert from a help article").click()
    page.get_by_label("Question or words").fill("sales tax")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Payment: Sales tax").click()
    page.keyboard.press("Enter")
    link = page.locator("#lines").get_by_role("link", name=server.url)
    expect(link).to_have_attribute("href", "/help-articles/outdoor/payment#sales-tax")
