"""An order from the pizzeria's page, on the real reader."""

from playwright.sync_api import expect

from handrail.desk.stores import load_store
from support.reader import local_reader
from support.server import LiveServer
from support.widget import open_chat, say


def test_an_order_reaches_the_kitchen_and_shows_in_the_storefront(new_page, tmp_path):
    store = load_store("pizzeria", tmp_path, local_reader())
    store.prepare_reader()
    with LiveServer(tmp_path, [store], demo=True) as server:
        page = new_page()
        chat = open_chat(page, f"{server.url}/demo/pizzeria")
        expect(page.locator("#showroom")).to_contain_text("margherita")
        say(chat, "a hawaiian without ham, and two colas")
        chat.get_by_role("button", name="Large").click()
        chat.get_by_role("button", name="That's all").click()
        expect(chat.locator(".from-agent").last).to_contain_text("phone number")
        say(chat, "212 555 0142")
        expect(chat.get_by_role("group", name="Please confirm")).to_contain_text("$22.50")
        chat.get_by_role("button", name="Yes, go ahead").click()
        expect(page.locator("#showroom")).to_contain_text("large hawaiian (no ham)")
