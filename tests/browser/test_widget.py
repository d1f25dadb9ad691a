"""Writing and reading in the widget, on a shop's own page on another origin."""

import pytest
from playwright.sync_api import expect

from support.widget import (
    PERSON,
    conversation_in,
    greeted,
    message_box,
    open_chat,
    said,
    say,
)
from support.widget_desk import embedded


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with embedded(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def shop(server):
    return server.shop


def test_the_box_takes_no_text_until_it_can_send_it(new_page, shop):
    page, held = new_page(), []
    page.route("**/hx-ws.min.js*", lambda route: held.append(route))
    with page.expect_request("**/hx-ws.min.js*"):
        chat = open_chat(page, shop)
    expect(message_box(chat)).to_be_disabled()
    held[0].continue_()
    say(chat, "at once")
    expect(said(chat)).to_have_text(["at once"])


def test_it_works_with_storage_blocked(new_page, shop):
    page = new_page()
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
    )
    chat = open_chat(page, shop)
    say(chat, "no storage")
    expect(said(chat)).to_have_text(["no storage"])


def test_html_stays_text_and_right_to_left_reads_right_to_left(new_page, shop):
    chat = open_chat(new_page(), shop)
    texts = ['<img src=x onerror=alert(1)></hx-partial><b id="who">hi', "שלום, מה קורה?"]
    for text in texts:
        say(chat, text)
    expect(said(chat)).to_have_text(texts)
    expect(said(chat).last).to_have_css("direction", "rtl")
    expect(chat.locator("img, b")).to_have_count(0)


def test_only_a_plain_enter_sends_and_a_long_message_is_kept(new_page, shop):
    chat = greeted(open_chat(new_page(), shop))
    box = message_box(chat)
    box.fill("にほん")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    box.press("Shift+Enter")
    expect(box).to_have_value("にほん\n")
    say(chat, "  ")
    say(chat, "x" * 2001)
    expect(chat.get_by_role("alert")).to_contain_text("the limit is 2,000")
    expect(box).to_have_value("x" * 2001)
    say(chat, "short")
    expect(said(chat)).to_have_text(["short"])
    expect(chat.get_by_role("alert")).to_be_empty()


def test_a_message_that_the_server_refuses_is_kept_until_removed(new_page, shop):
    chat = greeted(open_chat(new_page(), shop))
    chat.locator("#chat").evaluate("chat => chat.dataset.messageLimit = 5000")
    say(chat, "x" * 2001)
    expect(chat.get_by_role("alert")).to_contain_text("2,000")
    expect(chat.locator("#outbox .bubble")).to_have_text("x" * 2001)
    chat.get_by_role("button", name="Remove").click()
    expect(chat.locator("#outbox")).to_be_empty()
    greeted(chat)


def test_staff_replies_arrive_live_and_leave_a_reader_where_they_are(new_page, server, shop):
    page = new_page()
    chat = greeted(open_chat(page, shop))
    say(chat, PERSON)
    expect(chat.get_by_text("Passed to our team")).to_be_visible()
    conversation, staff = conversation_in(page), server.kim
    handoffs = server.desk.handoffs
    server.run(handoffs.claim(conversation, staff))
    server.run(handoffs.reply(conversation, staff, "line\n" * 60 + "end", "1"))
    server.run(handoffs.reply(conversation, staff, "followed", "2"))
    expect(chat.get_by_role("log")).to_contain_text("Kim joined the chat")
    expect(chat.get_by_text("followed")).to_be_in_viewport()

    chat.locator("#scroller").evaluate("scroller => scroller.scrollTop = 0")
    expect(chat.get_by_role("button", name="Jump to latest")).to_be_visible()
    server.run(handoffs.reply(conversation, staff, "<i>not followed</i>", "3"))
    reply = chat.get_by_text("<i>not followed</i>")
    expect(reply).to_be_attached()
    expect(reply).not_to_be_in_viewport()
    chat.get_by_role("button", name="Jump to latest").click()
    expect(reply).to_be_in_viewport()


def test_on_a_phone_it_fills_the_screen_and_closes_back_to_the_launcher(new_page, shop):
    page = new_page(viewport={"width": 390, "height": 800}, is_mobile=True, has_touch=True)
    chat = greeted(open_chat(page, shop))
    assert page.locator("iframe").bounding_box() == {"x": 0, "y": 0, "width": 390, "height": 800}
    expect(message_box(chat)).to_have_css("font-size", "16px")
    page.set_viewport_size({"width": 390, "height": 420})
    expect(message_box(chat)).to_be_in_viewport(ratio=1)
    chat.get_by_role("button", name="Close chat").tap()
    expect(page.locator("iframe")).to_be_hidden()
    expect(page.get_by_role("button", name="Chat with us")).to_be_focused()


def test_escape_closes_it_and_keeps_the_draft(new_page, shop):
    page = new_page()
    chat = greeted(open_chat(page, shop))
    expect(message_box(chat)).to_be_focused()
    page.keyboard.type("half a thought")
    page.keyboard.press("Escape")
    expect(page.locator("iframe")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(message_box(chat)).to_be_focused()
    expect(message_box(chat)).to_have_value("half a thought")
    page.reload()
    expect(message_box(chat)).to_have_value("half a thought")


def test_a_card_number_in_a_draft_is_not_stored(new_page, shop):
    page = new_page()
    box = message_box(greeted(open_chat(page, shop)))
    box.fill("my card is")
    page.wait_for_function("() => Object.values(localStorage)[0].includes('my card is')")
    box.fill("my card is 4242 4242 4242 4242")
    page.wait_for_function("() => !Object.values(localStorage)[0].includes('my card is')")
