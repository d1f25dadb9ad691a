"""What the widget costs a shop's page, who may embed it, and what that page can tell it."""

import httpx2
import pytest
from playwright.sync_api import expect

from handrail.dialogue.desk_events.visitors import ContextSet
from support.axe import violations
from support.widget import (
    PERSON,
    conversation_in,
    greeted,
    kept,
    message_box,
    open_chat,
    said,
    say,
    widget_violations,
)
from support.widget_desk import embedded, events, site

EVERYTHING_STORED = "[localStorage.length, sessionStorage.length, document.cookie]"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with embedded(tmp_path_factory.mktemp("data")) as server:
        yield server


def command(page, *words):
    page.evaluate("words => handrail.push(words)", list(words))


def on_the_wire(address):
    return httpx2.get(
        address, headers={"Accept-Encoding": "gzip"}, trust_env=False
    ).num_bytes_downloaded


def test_it_is_idle_until_the_click_and_light_after_it(new_page, server):
    page, requests, sockets = new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(server.shop)
    command(page, "context", {"page": "/"})
    expect(page.get_by_role("button", name="Chat with us")).to_be_visible()
    assert violations(page) == []
    assert requests == [server.shop, f"{server.url}/widget.js"]
    assert (page.evaluate(EVERYTHING_STORED), sockets) == ([0, 0, ""], [])

    greeted(open_chat(page))
    sizes = [on_the_wire(address) for address in requests[1:]]
    print(f"loader {sizes[0]:,} bytes; opened {sum(sizes):,} bytes in {len(sizes)} responses")
    assert sizes[0] <= 3000
    assert sum(sizes) <= 40_000
    assert sockets == [server.socket_url("/chat/outdoor/socket")]
    assert not any(kept(page)[name] in "".join(requests) for name in ("token", "visitor"))
    assert page.context.cookies() == []
    assert widget_violations(page) == []


def test_an_origin_that_is_not_listed_gets_advice_and_no_chat(new_page, server):
    page = new_page()
    with site(server.pages) as other:
        with page.expect_console_message(lambda message: f'add "{other}" to' in message.text):
            page.goto(other)
        expect(page.get_by_role("button")).to_have_count(0)


def test_an_origin_that_is_not_listed_cannot_frame_the_chat(browser, server):
    (server.pages / "framing.html").write_text(f'<iframe src="{server.url}/chat/outdoor"></iframe>')
    # Not `new_page`, which fails a test on the breach that is wanted here.
    with site(server.pages) as other, browser.new_page() as page:
        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            page.goto(f"{other}/framing.html")
        expect(page.frame_locator("iframe").locator("#chat")).to_have_count(0)


def test_the_chat_takes_its_token_only_from_the_page_around_it(new_page, server):
    frames = f'<iframe src="{server.url}/chat/outdoor"></iframe><iframe src="about:blank"></iframe>'
    (server.pages / "siblings.html").write_text(frames)
    page = new_page()
    page.goto(f"{server.shop}siblings.html")
    introduce = """name => {
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => (top.answered ??= name);
        top.frames[0].postMessage("handrail", "*", [port2]);
    }"""
    page.frame(url="about:blank").evaluate(introduce, "another frame")
    page.evaluate(introduce, "the shop")
    assert page.wait_for_function("() => window.answered").json_value() == "the shop"


def test_commands_queued_before_the_loader_open_it_with_context(new_page, server):
    page = new_page()
    page.add_init_script("window.handrail = [['context', {basket: 2}], ['open']]")
    page.goto(server.shop)
    chat = greeted(page.frame_locator("iframe"))
    for text in (PERSON, "are you there?"):
        say(chat, text)
    expect(said(chat)).to_have_count(2)
    logged = [e.values for e in events(server, conversation_in(page)) if isinstance(e, ContextSet)]
    assert logged == [{"basket": "2"}]
    command(page, "close")
    expect(page.locator("iframe")).to_be_hidden()
    command(page, "open")
    expect(message_box(chat)).to_be_focused()


def test_two_people_on_one_browser_are_not_merged(new_page, server):
    page = new_page()
    chat = open_chat(page, server.shop)
    command(page, "context", {"name": "Ana"})
    say(chat, "this is Ana")
    tab = page.context.new_page()
    expect(said(open_chat(tab, server.shop))).to_have_text(["this is Ana"])
    message_box(chat).fill("Ana's draft")
    before = tab.evaluate("Object.entries(localStorage)[0]")
    command(page, "logout")
    for each in (page, tab):
        expect(each.locator("iframe")).to_have_count(0)
    # As when the other tab was saving at that very moment.
    tab.evaluate("(entry) => localStorage.setItem(...entry)", before)
    tab.wait_for_function("() => !localStorage.length")
    page.wait_for_function("() => !localStorage.length")
    assert page.evaluate(EVERYTHING_STORED) == [0, 0, ""]

    greeted(open_chat(page))
    expect(message_box(chat)).to_have_value("")
    for text in ("this is Sam", "hello?"):
        say(chat, text)
    expect(said(chat)).to_have_text(["this is Sam", "hello?"])
    sams = conversation_in(page)
    assert server.run(server.desk.visitors.earlier_chats(sams)) == []
    assert "Ana" not in repr(events(server, sams))


def test_a_shop_can_move_it_clear_of_a_bar_of_its_own(new_page, server):
    page = new_page(viewport={"width": 1000, "height": 700})
    page.goto(server.shop)
    page.evaluate("document.body.style.setProperty('--handrail-bottom', '100px')")
    page.evaluate("document.body.style.setProperty('--handrail-right', '44px')")
    open_chat(page)
    launcher = page.get_by_role("button", name="Chat with us").bounding_box()
    assert launcher == {"x": 900, "y": 544, "width": 56, "height": 56}
    assert page.locator("iframe").bounding_box() == {"x": 566, "y": 20, "width": 390, "height": 512}
