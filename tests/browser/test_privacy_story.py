"""An admin exports and erases a customer whose chat is open on both sides."""

from playwright.sync_api import expect

from support.axe import violations
from support.inbox import PERSON, sign_in, staffed_server
from support.privacy import unzipped
from support.widget import conversation_in, greeted, open_chat, say


def test_an_erasure_clears_the_pages_that_are_open(new_page, tmp_path):
    with staffed_server(tmp_path) as server:
        customer = new_page()
        chat = greeted(open_chat(customer, f"{server.url}/demo/outdoor"))
        say(chat, PERSON)
        say(chat, "I am zoe@example.com, card 4242 4242 4242 4242")
        expect(chat.get_by_role("log")).to_contain_text("card [card ending 4242]")
        address = f"{server.url}/inbox/conversations/{conversation_in(customer)}"
        inbox = sign_in(new_page(), address)
        expect(inbox.locator("body")).to_contain_text("zoe@example.com")

        page = inbox.context.new_page()
        page.goto(server.url + inbox.locator("#privacy").get_attribute("href"))
        with page.expect_download() as download:
            page.get_by_role("button", name="Export").click()
        assert b"zoe@example.com" in b"".join(unzipped(download.value.path().read_bytes()).values())
        assert violations(page) == []
        page.get_by_role("button", name="Erase…").click()
        expect(page.get_by_role("heading", name="Erase 1 conversation?")).to_be_visible()
        assert violations(page) == []
        page.get_by_role("button", name="Erase for good").click()
        expect(page.get_by_role("status")).to_contain_text("Erased.")

        expect(inbox.locator("body")).not_to_contain_text("zoe@example.com")
        expect(chat.locator("body")).not_to_contain_text("zoe@example.com")
