"""Every message arrives once and in order, or the customer is told why not."""

import random
from string import ascii_letters

import pytest
from playwright.sync_api import expect

from handrail.dialogue.events import CustomerSaid, StaffSaid
from support.cutter import cutter
from support.widget import (
    PERSON,
    add_photo,
    ask_for_a_person,
    conversation_in,
    greeted,
    open_chat,
    said,
    say,
    widget_violations,
)
from support.widget_desk import embedded, events, take_over, write_shop_page

LOSE_FRAMES = """() => {
    const {send} = WebSocket.prototype;
    let dead;
    WebSocket.prototype.send = function (frame) {
        if (frame.includes('"hello"') || this !== (dead ??= this)) send.call(this, frame);
    };
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with embedded(tmp_path_factory.mktemp("data"), messages_per_minute=1000) as server:
        yield server


def test_a_socket_cut_at_random_points_loses_and_doubles_nothing(new_page, server):
    chance, page = random.Random(4), new_page()
    ask_for_a_person(page, server.shop)
    conversation = conversation_in(page)
    reply = take_over(server, conversation)
    cuts = [(side, chance.randrange(50, 900)) for side in ("browser", "desk") * 4]
    chance.shuffle(cuts)
    memory = page.evaluate("Object.values(localStorage)[0]")
    with cutter(server.port, cuts) as desk:
        write_shop_page(server.pages / "cut.html", desk)
        page.evaluate("pair => localStorage.setItem(...pair)", [f"handrail:{desk}/outdoor", memory])
        chat = open_chat(page, f"{server.shop}cut.html")
        asked, replied = [PERSON], []
        while cuts or len(asked) < 12:
            # Random letters, or compression would put the cuts many more messages apart.
            for texts in (asked, replied):
                texts.append(f"{len(texts)} {''.join(chance.choices(ascii_letters, k=40))}")
            say(chat, asked[-1])
            reply(replied[-1])
            if len(asked) % 3 == 0:
                expect(said(chat)).to_have_count(len(asked), timeout=40_000)
        expect(said(chat)).to_have_text(asked)
        expect(chat.locator("#log .from-staff .bubble")).to_have_text(replied)
        expect(chat.locator("#outbox")).to_be_empty()
        shown = chat.locator("#log :is(.from-customer, .from-staff) .bubble").all_inner_texts()
    logged = [
        each for each in events(server, conversation) if isinstance(each, CustomerSaid | StaffSaid)
    ]
    assert shown == [event.text for event in logged]


def test_a_dead_socket_shows_as_sending_then_not_sent_and_is_replaced(new_page, server):
    page = new_page()
    page.clock.install()
    chat = greeted(open_chat(page, server.shop))
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 9)
    page.frames[-1].evaluate(LOSE_FRAMES)
    say(chat, "lost on the way")
    expect(chat.get_by_text("Sending…")).to_be_visible()
    page.clock.run_for(10_000)
    expect(chat.get_by_text("Not sent yet.")).to_be_visible()
    expect(chat.get_by_role("status")).to_contain_text("Reconnecting")
    page.clock.resume()
    expect(said(chat)).to_have_text(["lost on the way"])
    expect(chat.locator("#outbox")).to_be_empty()
    expect(chat.get_by_role("status")).to_be_empty()


def test_a_phone_back_from_the_background_replaces_its_dead_socket(new_page, server):
    page = new_page()
    page.clock.install()
    greeted(open_chat(page, server.shop))
    page.frames[-1].evaluate(LOSE_FRAMES)
    page.frames[-1].evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    with page.expect_websocket():
        page.clock.fast_forward(10_000)


def test_an_unsent_message_survives_leaving_the_page(new_page, server):
    page = new_page()
    chat = greeted(open_chat(page, server.shop))
    page.frames[-1].evaluate(LOSE_FRAMES)
    say(chat, "just before leaving")
    page.wait_for_function("() => Object.values(localStorage)[0].includes('unsent:')")
    page.reload()
    expect(said(chat)).to_have_text(["just before leaving"])
    expect(chat.locator("#outbox")).to_be_empty()


def test_each_limit_is_refused_with_its_figure_and_loses_nothing(new_page, tmp_path):
    limits = {"messages_per_minute": 2, "new_chats_per_hour": 1, "photo_megabytes": 1}
    with embedded(tmp_path, **limits) as server:
        page = new_page()
        chat = greeted(open_chat(page, server.shop))
        add_photo(page, bytes(1_000_001))
        expect(chat.get_by_role("alert")).to_contain_text("The limit is 1 MB.")
        for text in ("one", "two", "three"):
            say(chat, text)
        expect(chat.get_by_role("alert")).to_contain_text("The limit is 2 messages a minute.")
        expect(said(chat)).to_have_text(["one", "two"])
        expect(chat.locator("#outbox")).to_contain_text("three Not sent.")
        assert widget_violations(page) == []

        chat = open_chat(new_page(), server.shop)
        say(chat, "another chat")
        expect(chat.get_by_role("alert")).to_contain_text("The limit is 1 an hour.")
        server.restart()  # Which forgets the counts.
        chat.get_by_role("button", name="Retry").click()
        expect(said(chat)).to_have_text(["another chat"])
        expect(chat.get_by_role("alert")).to_be_empty()
