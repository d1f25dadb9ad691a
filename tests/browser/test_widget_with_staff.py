"""What a customer sees while waiting for a person, talking to one, and afterwards."""

import pytest
from playwright.sync_api import expect

from support.axe import violations
from support.inbox import sign_in
from support.widget import (
    PERSON,
    add_photo,
    ask_for_a_person,
    conversation_in,
    greeted,
    message_box,
    open_chat,
    picture,
    said,
    say,
    widget_violations,
)
from support.widget_desk import embedded, online, take_over


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with embedded(tmp_path_factory.mktemp("data"), link_hosts=["shop.example"]) as server:
        yield server


@pytest.fixture
def quiet(tmp_path):
    """A desk with nobody online and nobody waiting, whatever other tests have done."""
    with embedded(tmp_path, notice="Snow delays <b>parcels</b>") as server:
        yield server


def test_it_shows_the_notice_who_is_online_and_the_place_in_the_queue(new_page, quiet, monkeypatch):
    monkeypatch.setattr("handrail.desk.lobby.QUEUE_EVERY", 0.2)
    server = quiet
    ahead, page = new_page(), new_page()
    ask_for_a_person(ahead, server.shop)
    chat = ask_for_a_person(page, server.shop)
    expect(chat.get_by_role("note")).to_have_text("Snow delays <b>parcels</b>")
    expect(chat.get_by_label("Email address")).to_be_visible()
    expect(chat.locator("#outlook")).to_have_text("Our team is away right now")
    with online(server, server.kim):
        expect(chat.locator("#outlook")).to_contain_text("number 2 in line Kim is online")
        assert widget_violations(page) == []
        take_over(server, conversation_in(ahead))
        expect(chat.locator("#outlook")).to_contain_text("next in line")
        take_over(server, conversation_in(page))
        expect(chat.locator("#who")).to_contain_text("talking to Kim")
        expect(chat.locator("#outlook")).to_be_empty()


def test_replies_are_counted_on_every_page_until_one_tab_reads_them(new_page, server):
    page = new_page()
    chat = ask_for_a_person(page, server.shop)
    reply = take_over(server, conversation_in(page))
    reply("read at once")
    expect(chat.get_by_text("read at once")).to_be_visible()
    chat.get_by_role("button", name="Close chat").click()
    expect(page.locator("iframe")).to_be_hidden()
    reply("one")
    reply("two")
    tab = page.context.new_page()
    tab.goto(server.shop)
    for each in (page, tab):
        expect(each.get_by_role("button", name="Chat with us, 2 unread")).to_have_text("2")
    assert violations(page.main_frame) == []
    expect(open_chat(tab).get_by_text("two", exact=True)).to_be_in_viewport()
    expect(page.get_by_role("button", name="Chat with us", exact=True)).to_be_visible()


def test_typing_and_photos_go_both_ways_and_only_allowed_links_open(new_page, server):
    page, desk, sockets = new_page(), server.desk, []
    page.on("websocket", lambda socket: sockets.append(socket))
    chat = ask_for_a_person(page, server.shop)
    conversation = conversation_in(page)
    reply = take_over(server, conversation)

    async def kim_types():
        desk.presence.typing(conversation, "staff")

    server.run(kim_types())
    expect(chat.get_by_text("Kim is typing")).to_be_visible()
    reply("A photo, please (https://shop.example/how?a=1&b=2). Not https://other.example/<b>")
    link = chat.get_by_role("log").get_by_role("link")
    expect(link).to_have_attribute("href", "https://shop.example/how?a=1&b=2")
    expect(chat.locator("#log .from-staff")).to_contain_text("2). Not https://other.example/<b>")
    expect(chat.get_by_text("Kim is typing")).to_have_count(0)
    [socket] = sockets
    with socket.expect_event("framesent", lambda frame: '"typing"' in frame):
        message_box(chat).fill("here it")

    add_photo(page, b"not a picture")
    expect(chat.get_by_role("alert")).to_contain_text("Use JPEG, PNG or WebP")
    chat.get_by_role("button", name="Remove").click()
    add_photo(page, picture((300, 200)))
    expect(chat.locator(".from-customer img")).to_have_js_property("naturalWidth", 300)
    inbox = sign_in(new_page(), f"{server.url}/inbox", server.kim.email)
    inbox.goto(f"{server.url}/inbox/conversations/{conversation}")
    expect(inbox.locator("img.photo")).to_have_js_property("naturalWidth", 300)
    expect(inbox.locator(".bubble a")).to_have_text(["https://shop.example/how?a=1&b=2"])
    add_photo(inbox, picture((120, 80), "PNG"), inbox.get_by_role("button", name="Send a photo"))
    expect(chat.locator(".from-staff img")).to_have_js_property("naturalWidth", 120)
    expect(chat.locator("#outbox")).to_be_empty()
    assert widget_violations(page) == []


def test_after_the_end_come_a_rating_a_transcript_and_a_new_chat_in_every_tab(new_page, server):
    page = new_page()
    chat = ask_for_a_person(page, server.shop)
    first = conversation_in(page)
    take_over(server, first)("All sorted.")
    server.run(server.desk.handoffs.resolve(first, server.kim))
    chat.get_by_role("radio", name="4 of 5").check()
    send = chat.get_by_role("button", name="Send rating")
    expect(send).to_be_in_viewport(ratio=1)
    assert widget_violations(page) == []
    send.click()
    expect(chat.get_by_role("log")).to_contain_text("You rated this chat 4 of 5")
    with page.expect_download() as download:
        chat.get_by_role("button", name="Download transcript").click()
    transcript = download.value.path().read_text("utf-8")
    assert f"You: {PERSON}" in transcript and "Kim: All sorted." in transcript

    other = open_chat(page.context.new_page(), server.shop)
    expect(said(other)).to_have_text([PERSON])
    chat.get_by_role("button", name="Start a new chat").click()
    say(greeted(chat), "something else")
    for each in (chat, other):
        expect(said(each)).to_have_text(["something else"])
    assert server.run(server.desk.visitors.earlier_chats(conversation_in(page))) == [first]
