"""A refund that waits for the goods, and one that waits for a photo."""

from playwright.sync_api import expect

from support.axe import violations
from support.desk import BROKEN_BOOTS, sql
from support.inbox import staffed_server, visit
from support.returns import ADDRESS, shop_with
from support.staff_calls import paid
from support.widget import add_photo, conversation_in, greeted, open_chat, picture, say


def complain(page, server):
    chat = greeted(open_chat(page, f"{server.url}/demo/outdoor"))
    say(chat, BROKEN_BOOTS)
    return chat


def test_a_return_goes_from_complaint_to_payment(new_page, tmp_path):
    store, customer, page = shop_with(tmp_path), new_page(), new_page()
    with staffed_server(tmp_path, store) as server:
        chat = complain(customer, server)
        expect(chat.get_by_role("log")).to_contain_text("refund of $120.00 once it arrives")
        chat.get_by_role("button", name="Yes, go ahead").click()
        expect(chat.get_by_role("log")).to_contain_text(ADDRESS)
        [(reference,)] = sql(tmp_path, "SELECT reference FROM returns")
        expect(chat.get_by_role("log")).to_contain_text(reference)
        assert server.run(paid(store)) == []

        visit(page, server, f"/inbox/conversations/{conversation_in(customer)}")
        assert violations(page) == []
        page.get_by_role("region", name="Summary").get_by_role("button", name="Refuse").click()
        expect(page.get_by_label("Why it is refused")).to_be_visible()
        page.get_by_role("link", name="All returns").click()
        page.get_by_label("Reference, order number").fill(reference.lower())
        page.get_by_role("button", name="Find").click()
        page.wait_for_load_state()
        assert violations(page) == []
        page.get_by_role("button", name="Mark received").click()
        expect(page.get_by_role("heading", name="$120.00 due")).to_be_visible()
        assert violations(page) == []
        page.get_by_role("button", name="Confirm").click()
        expect(page.get_by_role("status")).to_contain_text("The customer was told")

        expect(chat.get_by_role("log")).to_contain_text("We've refunded $120.00")
        expect(chat.get_by_role("button", name="No, that's all")).to_be_enabled()
        assert server.run(paid(store)) == [("refund", "120.00")]
        for _ in range(2):  # The first may find a lane that is just finishing.
            server.run(server.desk.outbox.tick())
            server.run(server.desk.outbox.idle(10))
        (_, instructions), (to, payment) = sql(
            tmp_path, 'SELECT "to", body FROM kept_mail ORDER BY sent'
        )
        assert ADDRESS in instructions and "refunded $120.00" in payment and to == "ana@example.com"


def test_staff_approve_a_refund_with_its_photo_beside_it(new_page, tmp_path):
    store, customer, page = shop_with(tmp_path, "photo-first"), new_page(), new_page()
    with staffed_server(tmp_path, store) as server:
        chat = complain(customer, server)
        expect(chat.get_by_role("log")).to_contain_text("Please send a photo")
        add_photo(customer, picture((400, 300)))
        chat.get_by_role("button", name="Yes, go ahead").click()
        visit(page, server, f"/inbox/conversations/{conversation_in(customer)}")
        approval = page.get_by_role("region", name="Approval 1")
        expect(approval.get_by_role("img")).to_have_js_property("naturalWidth", 400)
        assert violations(page) == []
        assert server.run(paid(store)) == []
        approval.get_by_role("button", name="Approve").click()
        expect(chat.get_by_role("log")).to_contain_text("I've refunded $120.00")
