"""An admin flips the switch while a customer has a read-back on screen."""

from playwright.sync_api import expect

from support.axe import violations
from support.inbox import BOOTS, staffed_server, visit
from support.staff_calls import paid
from support.widget import greeted, open_chat, say


def set_mode(admin, label):
    admin.get_by_role("radio", name=label).check()
    with admin.expect_navigation():
        admin.get_by_role("button", name="Save").click()
    expect(admin.get_by_role("status")).to_contain_text("Saved")


def test_a_yes_after_the_flip_changes_nothing_and_reaches_a_person(new_page, tmp_path):
    with staffed_server(tmp_path) as server:
        shop, customer = f"{server.url}/demo/outdoor", new_page()
        chat = greeted(open_chat(customer, shop))
        say(chat, BOOTS)
        expect(chat.get_by_role("log")).to_contain_text("order number")
        say(chat, "1234567890 ana@example.com")
        expect(chat.get_by_role("button", name="Yes, go ahead")).to_be_enabled()

        inbox = visit(new_page(), server, "/inbox")
        admin = inbox.context.new_page()
        admin.goto(f"{server.url}/admin/mode")
        set_mode(admin, "Staff only")
        assert violations(admin) == []
        expect(inbox.get_by_role("alert")).to_contain_text("Northpeak Outfitters: staff only")

        chat.get_by_role("button", name="Yes, go ahead").click()
        expect(chat.get_by_role("log")).to_contain_text("I haven't made that change")
        expect(inbox.locator("#list")).to_contain_text("Agent off")
        assert server.run(paid(server.desk.stores["outdoor"])) == []

        set_mode(admin, "Widget hidden")
        admin.goto(shop)
        launcher = admin.locator("handrail-chat button")
        expect(launcher).to_be_attached()
        expect(launcher).to_be_hidden()
        say(chat, "Is anyone there?")
        expect(inbox.locator("#list")).to_contain_text("Is anyone there?")
