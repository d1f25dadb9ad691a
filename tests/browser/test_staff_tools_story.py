"""Staff give money back from a chat, and decide on refunds above the ceiling."""

import pytest
from playwright.sync_api import expect

from support.axe import violations
from support.inbox import PERSON, SAM, SLEEPING_BAG, Customer, sign_in, staffed_server
from support.staff_calls import ANA, LEE, paid
from support.widget import conversation_in, greeted, open_chat, say


@pytest.fixture
def server(tmp_path):
    with staffed_server(tmp_path) as server:
        yield server


def ledger(server):
    return server.run(paid(server.desk.stores["outdoor"]))


def give(dialog, amount):
    dialog.get_by_label("(USD)").fill(amount)
    dialog.get_by_role("button", name="Continue").click()
    dialog.get_by_role("button", name="Confirm").click()


def test_a_partial_refund_and_goodwill_stay_within_the_roles_limit(new_page, server):
    ana = Customer(server, PERSON, "It is order {order_id}, {email}".format(**ANA))
    server.run(server.desk.handoffs.claim(ana.id, server.staff[SAM]))
    page = sign_in(new_page(), server.url + ana.path, SAM)
    page.get_by_role("button", name="Tools").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Run a tool")
    assert violations(page) == []

    dialog.get_by_role("button", name="Partial refund").click()
    expect(dialog.get_by_label("Order number")).to_have_value(ANA["order_id"])
    dialog.get_by_label("(USD)").fill("lots")
    page.keyboard.press("Enter")
    expect(dialog.locator("[aria-invalid]")).to_be_focused()
    assert violations(page) == []
    give(dialog, "50.01")
    expect(dialog).to_contain_text("Not allowed, so nothing was done")
    expect(dialog.get_by_label("(USD)")).to_have_value("50.01")
    give(dialog, "30")
    expect(dialog).to_contain_text("The customer was told")
    assert violations(page) == []

    dialog.get_by_role("button", name="All tools").click()
    dialog.get_by_role("button", name="Goodwill credit").click()
    give(dialog, "25")
    expect(dialog).to_contain_text("Not allowed, so nothing was done")
    give(dialog, "20")
    expect(dialog).to_contain_text("The customer was told")
    dialog.get_by_role("button", name="Back to the chat").click()
    expect(page.get_by_role("button", name="Tools")).to_be_focused()
    assert ledger(server) == [("refund", "30.00"), ("credit", "20.00")]
    refunded, credited = ana.replies()
    assert "$30.00" in refunded and "$20.00" in credited


def test_a_refund_above_the_ceiling_is_refused_and_then_approved(new_page, server):
    customer = new_page()
    chat = greeted(open_chat(customer, f"{server.url}/demo/outdoor"))
    say(chat, SLEEPING_BAG)
    say(chat, "{order_id} {email}".format(**LEE))
    chat.get_by_role("button", name="Yes, go ahead").click()
    page = sign_in(new_page(), f"{server.url}/inbox/conversations/{conversation_in(customer)}", SAM)
    approval = page.get_by_role("region", name="Approval 1")
    expect(approval).to_contain_text("Refund $310.00")
    assert violations(page) == []

    approval.get_by_role("button", name="Refuse").click()
    expect(chat.get_by_role("log")).to_contain_text("couldn't approve")
    expect(approval).to_have_count(0)
    assert ledger(server) == []

    say(chat, SLEEPING_BAG)
    chat.get_by_role("button", name="Yes, go ahead").click()
    approval.get_by_role("button", name="Approve").dblclick()
    expect(chat.get_by_role("log")).to_contain_text("I've refunded $310.00")
    expect(chat.get_by_role("group", name="Choices")).to_be_visible()
    expect(approval).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert ledger(server) == [("refund", "310.00")]
