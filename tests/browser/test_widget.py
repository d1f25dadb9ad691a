"""The widget on a shop's own page, on another origin."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from handrail.desk.conversations import conversation_id
from handrail.desk.staff import add_staff
from handrail.desk.stores import load_store
from handrail.testing import ScriptedReader
from support.server import LiveServer
from support.widget import message_box, open_chat, say

EVERYTHING_STORED = "[localStorage.length, sessionStorage.length, document.cookie]"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    reader = ScriptedReader({"talk to a person": {"escalation": "request"}})
    with LiveServer(data, [load_store("outdoor", data, reader)]) as server:
        yield server


@pytest.fixture(scope="module")
def shop_file(server, tmp_path_factory):
    """The tag is in the head, and the shop has a strict policy of its own."""
    file = tmp_path_factory.mktemp("shop") / "index.html"
    policy = f"default-src 'none'; img-src data:; script-src {server.url}; frame-src {server.url}"
    file.write_text(
        f'<!doctype html><head><meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f'<script src="{server.url}/widget.js"></script></head><body><h1>A shop</h1>'
    )
    return file


@pytest.fixture(scope="module")
def shop(shop_file):
    handler = partial(SimpleHTTPRequestHandler, directory=shop_file.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://localhost:{site.server_port}/"
        site.shutdown()


def said(chat):
    return chat.locator(".from-customer .bubble")


def greeted(chat):
    expect(chat.get_by_role("group", name="Choices")).to_be_visible()
    return chat


def test_nothing_happens_before_the_click_and_the_token_stays_out_of_urls(new_page, server, shop):
    page = new_page()
    requests, sockets = [], []
    page.on("request", lambda request: requests.append(request))
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(shop)
    expect(page.get_by_role("button", name="Chat with us")).to_be_visible()
    assert [request.url for request in requests] == [shop, f"{server.url}/widget.js"]
    assert page.evaluate(EVERYTHING_STORED) == [0, 0, ""]

    chat = greeted(open_chat(page))
    assert sum(request.sizes()["responseBodySize"] for request in requests[1:]) <= 40_000
    [token] = page.evaluate("Object.values(localStorage)")
    assert sockets == [server.socket_url("/chat/outdoor/socket")]
    assert not any(token in request.url for request in requests)
    assert page.context.cookies() == []

    say(chat, "remember me")
    expect(said(chat)).to_have_text(["remember me"])
    expect(said(open_chat(page, shop))).to_have_text(["remember me"])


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


def test_it_works_on_a_page_opened_from_disk(new_page, shop_file):
    greeted(open_chat(new_page(), shop_file.as_uri()))


def test_a_token_from_another_origin_is_ignored(new_page, server, shop):
    page = new_page()
    page.goto(shop)
    introduce = """async ([desk, claimed]) => {
        const frame = document.createElement("iframe");
        frame.src = `${desk}/chat/outdoor?origin=${claimed}`;
        await new Promise((loaded) => { frame.onload = loaded; document.body.append(frame); });
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => (window.answered ??= []).push(claimed);
        frame.contentWindow.postMessage({token: "a".repeat(48)}, desk, [port2]);
    }"""
    page.evaluate(introduce, [server.url, "https://shop.example"])
    page.evaluate(introduce, [server.url, shop.rstrip("/")])
    greeted(page.locator("iframe").last.content_frame)
    assert page.evaluate("window.answered") == [shop.rstrip("/")]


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


def test_a_message_that_the_server_refuses_returns_to_the_box(new_page, shop):
    chat = greeted(open_chat(new_page(), shop))
    chat.locator("#chat").evaluate("chat => chat.dataset.messageLimit = 5000")
    say(chat, "x" * 2001)
    expect(chat.get_by_role("alert")).not_to_be_empty()
    expect(message_box(chat)).to_have_value("x" * 2001)
    greeted(chat)


def test_a_socket_that_goes_silent_is_replaced(new_page, shop):
    page = new_page()
    page.clock.install()
    chat = greeted(open_chat(page, shop))
    chat.locator("body").evaluate(
        """() => { const {send} = WebSocket.prototype;
                   WebSocket.prototype.send = () => { WebSocket.prototype.send = send; }; }"""
    )
    say(chat, "lost on the way")
    expect(chat.locator("#outbox")).to_have_text("lost on the way")
    page.clock.fast_forward(10_000)
    expect(said(chat)).to_have_text(["lost on the way"])
    expect(chat.locator("#outbox")).to_be_empty()


def test_staff_replies_arrive_live_and_leave_a_reader_where_they_are(new_page, server, shop):
    page = new_page()
    chat = greeted(open_chat(page, shop))
    say(chat, "talk to a person")
    expect(chat.get_by_text("Waiting for a person")).to_be_visible()
    conversation = conversation_id("outdoor", page.evaluate("Object.values(localStorage)[0]"))
    staff = server.run(add_staff(server.desk.db, "kim@example.com", "Kim", "a long password"))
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
