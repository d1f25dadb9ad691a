"""The main job, on the real reader."""

import pytest
from playwright.sync_api import expect

from handrail.desk.stores import load_store
from support.reader import local_reader
from support.server import LiveServer
from support.widget import message_box, open_chat, say, widget_violations


@pytest.fixture
def server(tmp_path):
    store = load_store("outdoor", tmp_path, local_reader())
    store.prepare_reader()
    with LiveServer(tmp_path, [store], demo=True) as server:
        yield server


def reach_read_back(page, server):
    chat = open_chat(page, f"{server.url}/demo/outdoor")
    say(chat, "my boots turned up with a split sole")
    expect(chat.locator(".from-agent").last).to_contain_text("email")
    say(chat, "order 1234567890, ana@example.com")
    expect(chat.get_by_role("group", name="Please confirm")).to_contain_text("$120.00")
    assert payouts(server) == []
    return chat


def yes(chat):
    return chat.get_by_role("button", name="Yes, go ahead")


def payouts(server):
    ledger = server.run(server.desk.stores["outdoor"].back_ends[0].ledger())
    return [(payout.kind, payout.order, str(payout.amount)) for payout in ledger]


def expect_one_refund(page, chat, server):
    expect(page.get_by_role("region", name="Refunds and credit")).to_contain_text("$120.00")
    expect(chat.get_by_role("log")).to_contain_text("anything else", ignore_case=True)
    expect(yes(chat)).to_have_count(0)
    assert payouts(server) == [("refund", "1234567890", "120.00")]


def test_a_customer_gets_one_refund_even_with_a_double_click(new_page, server):
    page = new_page()
    chat = reach_read_back(page, server)
    yes(chat).dblclick()
    expect_one_refund(page, chat, server)
    expect(chat.locator(".from-customer")).to_have_count(3)


def test_the_whole_story_by_keyboard_alone(new_page, server):
    page = new_page()
    page.goto(f"{server.url}/demo/outdoor")
    chat, keys = page.frame_locator("iframe"), page.keyboard
    launcher = page.get_by_role("button", name="Chat with us")
    expect(launcher).to_be_visible()
    keys.press("Shift+Tab")
    expect(launcher).to_be_focused()
    keys.press("Enter")
    expect(message_box(chat)).to_be_focused()
    keys.type("my boots turned up with a split sole\n")
    expect(chat.locator(".from-agent").last).to_contain_text("email")
    keys.type("order 1234567890, ana@example.com\n")
    expect(chat.get_by_role("group", name="Please confirm")).to_contain_text("$120.00")
    assert widget_violations(page) == []
    keys.press("Shift+Tab")
    keys.press("Shift+Tab")
    expect(yes(chat)).to_be_focused()
    keys.press("Enter")
    expect_one_refund(page, chat, server)
    expect(message_box(chat)).to_be_focused()
    keys.press("Escape")
    expect(launcher).to_be_focused()


def test_no_pays_nothing(new_page, server):
    chat = reach_read_back(new_page(), server)
    chat.get_by_role("button", name="No", exact=True).click()
    expect(chat.get_by_role("log")).to_contain_text("anything else", ignore_case=True)
    expect(yes(chat)).to_have_count(0)
    assert payouts(server) == []


def test_a_yes_pressed_while_the_server_restarts_counts_once(new_page, server):
    page = new_page()
    chat = reach_read_back(page, server)
    server.stop()
    expect(chat.get_by_role("status")).to_contain_text("Reconnecting")
    yes(chat).click()
    expect(chat.locator("#outbox .bubble")).to_have_text("Yes, go ahead")
    server.stores = [load_store("outdoor", server.data, server.stores[0].reader)]
    server.start()
    expect_one_refund(page, chat, server)
    expect(chat.locator("#outbox")).to_be_empty()
    expect(chat.get_by_role("status")).to_be_empty()
    expect(chat.locator(".from-customer")).to_have_count(3)


def test_a_reload_resumes_the_read_back_and_a_second_tab_answers_it(new_page, server):
    page = new_page()
    first = reach_read_back(page, server)
    before = first.get_by_role("log").inner_text()
    page.reload()
    expect(first.get_by_role("log")).to_have_text(before, use_inner_text=True)
    second = open_chat(page.context.new_page(), page.url)
    yes(second).click()
    expect_one_refund(page, first, server)


def test_a_reset_mail_appears_in_the_storefront(new_page, server):
    page = new_page()
    say(open_chat(page, f"{server.url}/demo/outdoor"), "I forgot my password, ana@example.com")
    expect(page.get_by_role("region", name="Mailbox")).to_contain_text("To ana@example.com")
