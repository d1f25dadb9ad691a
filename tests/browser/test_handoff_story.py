"""A customer asks for a person, and a person answers."""

from playwright.sync_api import expect

from handrail.desk.stores import load_store
from support.inbox import ROBIN, hire, sign_in, wait_until_live
from support.reader import local_reader
from support.server import LiveServer
from support.widget import greeted, message_box


def tab_to(page, target):
    for _ in range(60):
        if target.evaluate("element => element.matches(':focus')"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard never reached {target}")


def test_a_person_takes_over_with_the_real_reader_and_by_keyboard(tmp_path, new_page):
    store = load_store("outdoor", tmp_path, reader=local_reader())
    store.prepare_reader()
    with LiveServer(tmp_path, [store], demo=True) as server:
        hire(server, ROBIN)
        staff = sign_in(new_page(), f"{server.url}/inbox")
        expect(staff.get_by_text("Nobody is waiting")).to_be_visible()
        staff.evaluate("window.neverReloaded = true")

        shop = new_page()
        shop.goto(f"{server.url}/demo/outdoor")
        tab_to(shop, shop.get_by_role("button", name="Chat with us"))
        chat = greeted(shop.frame_locator("iframe"))

        def say(text):
            expect(message_box(chat)).to_be_focused()
            shop.keyboard.insert_text(text)
            shop.keyboard.press("Enter")

        say("I'd like to speak to a person, please")
        row = staff.get_by_role("region", name="Waiting").get_by_role("link")
        expect(row).to_contain_text("Asked for a person")
        expect(staff).to_have_title("(1) Inbox · Handrail")
        expect(staff.locator("#news")).to_contain_text("Now waiting: Visitor")
        assert staff.evaluate("window.neverReloaded")

        tab_to(staff, row)
        transcript, reply = staff.get_by_role("log"), staff.get_by_role("textbox", name="Reply")
        expect(transcript).to_contain_text("I'd like to speak to a person, please")
        wait_until_live(staff)
        tab_to(staff, staff.get_by_role("button", name="Claim"))
        expect(reply).to_be_focused()
        staff.keyboard.type("Hello, this is Robin.\n")
        expect(chat.get_by_role("log")).to_contain_text("Hello, this is Robin.")
        say("Do you repair tents?")
        expect(transcript).to_contain_text("Do you repair tents?")
        expect(staff).to_have_title("(1) Inbox · Handrail")
        staff.keyboard.type("We do.\n")
        expect(staff).to_have_title("Inbox · Handrail")

        tab_to(staff, staff.get_by_role("button", name="Hand back"))
        expect(transcript).to_contain_text("Robin handed it back to the agent")
        say("where is my order 4440002222? my email is sam@example.com")
        expect(chat.get_by_role("log")).to_contain_text("NP40021187")
        expect(staff.get_by_role("region", name="Summary")).to_contain_text("NP40021187")

        say("get me a human")
        tab_to(staff, staff.get_by_role("button", name="Claim"))
        tab_to(staff, staff.get_by_role("button", name="Resolve"))
        expect(reply).to_be_hidden()
        staff.keyboard.press("6")
        expect(staff.get_by_role("region", name="Resolved")).to_contain_text("sam@example.com")

        tab_to(staff, staff.locator("#account summary"))
        tab_to(staff, staff.get_by_role("button", name="Sign out"))
        expect(staff.get_by_role("heading", name="Sign in to the inbox")).to_be_visible()
