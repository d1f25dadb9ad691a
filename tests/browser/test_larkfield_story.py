"""A late order from larkfield's page: progress, one read-back, and the storefront."""

from playwright.sync_api import expect

from support.axe import violations
from support.larkfield import LATE, MAYA, larkfield
from support.server import LiveServer
from support.widget import open_chat, say


def test_progress_shows_and_the_remedy_reaches_both_databases(new_page, tmp_path):
    with LiveServer(tmp_path, [larkfield(tmp_path)], demo=True) as server:
        page = new_page()
        chat = open_chat(page, f"{server.url}/demo/larkfield")
        say(chat, LATE)
        expect(chat.locator(".from-agent").last).to_contain_text("order number")
        say(chat, " ".join(MAYA.values()))
        expect(chat.locator(".progress")).to_contain_text(["account", "LH-20417", "owe"])
        read_back = chat.get_by_role("group", name="Please confirm")
        for words in "$55.80", "$9.95", MAYA["email"]:
            expect(read_back.get_by_text(words)).to_have_count(1)
        chat.get_by_role("button", name="Yes, go ahead").click()
        expect(page.locator("#showroom")).to_contain_text("Book call, LH-20417")
        expect(page.locator("#showroom")).to_contain_text("Reship, LH-20417")
        assert violations(page) == []
