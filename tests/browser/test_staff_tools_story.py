"""Staff give money back from a chat, and decide on refunds above the ceiling."""

import pytest
from playwright.sync_api import expect

from support.axe import violations
from support.inbox import (
    PERSON,
    SAM,
    SLEEPING_BAG,
    Customer,
    sign_in,
    staffed_server,
    wait_until_live,
)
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
    assert ledger(server) == [("partial", "30.00"), ("goodwill", "20.00")]
    refunded, credited = ana.replies()
    assert "$30.00" in refunded and "$20.00" in credited


def test_one_refund_above_the_ceiling_is_refused_and_another_approved(new_page, server):
    refused = Customer(server, SLEEPING_BAG, *LEE.values())
    refused.press("Yes, go ahead")
    page = sign_in(new_page(), server.url + refused.path, SAM)
    approval = page.get_by_role("region", name="Approval 1")
    expect(approval).to_contain_text("Refund $310.00")
    assert violations(page) == []
    approval.get_by_role("button", name="Refuse").click()
    expect(page.get_by_text("our team couldn't approve that").last).to_be_visible()
    expect(approval).to_have_count(0)
    assert ledger(server) == []

    customer = new_page()
    chat = greeted(open_chat(customer, f"{server.url}/demo/outdoor"))
    say(chat, SLEEPING_BAG)
    expect(chat.get_by_role("log")).to_contain_text("order number")
    say(chat, "{order_id} {email}".format(**LEE))
    chat.get_by_role("button", name="Yes, go ahead").click()
    page.goto(f"{server.url}/inbox/conversations/{conversation_in(customer)}")
    wait_until_live(page)
    approval.get_by_role("button", name="Approve").dblclick()
    expect(chat.get_by_role("log")).to_contain_text("I've refunded $310.00")
    expect(chat.get_by_role("button", name="No, that's all")).to_be_enabled()
    expect(approval).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert ledger(server) == [("refund", "310.00")]
