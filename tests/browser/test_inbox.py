import itertools
import math
import random

import pytest
from playwright.sync_api import expect

from support.inbox import (
    BOOTS,
    PERSON,
    ROBIN,
    SAM,
    Customer,
    module_server,
    sign_in,
    visit,
    wait_until_live,
)

HTML = '</hx-partial><img src=x onerror="alert(1)"><b id="bold">{{ 7 * 7 }}</b>'
server = module_server


@pytest.fixture
def claimed(server, new_page):
    """A customer, and the page of the staff member who has claimed them."""
    customer = Customer(server, PERSON)
    server.run(server.desk.handoffs.claim(customer.id, server.staff[ROBIN]))
    return customer, visit(new_page(), server, f"{customer.path}?view=mine")


def reply_box(page):
    return page.get_by_role("textbox", name="Reply")


def send(page, text):
    reply_box(page).fill(text)
    reply_box(page).press("Enter")


def test_html_stays_text_live_and_on_load(claimed):
    customer, page = claimed
    customer.say(HTML)
    send(page, HTML)
    for _ in ("live", "loaded"):
        expect(page.get_by_role("log").get_by_text(HTML)).to_have_count(2)
        expect(page.locator(f"#row-{customer.id}")).to_contain_text(HTML)
        expect(page.locator("#bold, img[src=x]")).to_have_count(0)
        page.reload()


def test_a_draft_survives_updates_a_reload_and_a_refusal(server, claimed):
    customer, page = claimed
    reply_box(page).press_sequentially("Half a")
    customer.say("Are you there?")
    expect(page.locator(f"#row-{customer.id}")).to_contain_text("Are you there?")
    page.keyboard.type(" thought")
    reply_box(page).dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    page.reload()
    expect(reply_box(page)).to_have_value("Half a thought")

    server.run(server.desk.handoffs.hand_back(customer.id, server.staff[ROBIN]))
    server.run(server.desk.handoffs.claim(customer.id, server.staff[SAM]))
    expect(page.get_by_text("Sam has this conversation")).to_be_visible()
    reply_box(page).press("Enter")
    expect(page.locator("#refusal")).to_contain_text("Sam has already claimed")
    expect(reply_box(page)).to_have_value("Half a thought")
    send(page, "x" * 2003)
    expect(page.locator("#refusal")).to_contain_text("Shorten this one by 3")
    expect(reply_box(page)).to_have_value("x" * 2003)
    assert customer.replies() == []


def test_replies_written_during_a_restart_arrive_once_and_in_order(server, claimed):
    customer, page = claimed
    send(page, "Before")
    expect(page.get_by_role("log")).to_contain_text("Before")
    server.stop()
    try:
        expect(page.get_by_text("Connection lost")).to_be_visible()
        send(page, "One")
        send(page, "Two")
        expect(page.get_by_text("Sending…")).to_have_count(2)
        page.get_by_role("button", name="Resolve").click()
        expect(page.locator("#refusal")).to_contain_text("not connected")
    finally:
        server.start()
    expect(page.locator(".by-staff .bubble")).to_have_text(["Before", "One", "Two"])
    expect(page.get_by_text("Sending…")).to_have_count(0)
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    assert customer.replies() == ["Before", "One", "Two"] and customer.view.status == "claimed"


def test_a_silent_socket_is_replaced_and_its_reply_is_not_doubled(server, claimed):
    customer, page = claimed
    sockets = []

    def lose_answers_on_the_first(socket):
        sockets.append(socket.connect_to_server())
        if len(sockets) == 1:
            sockets[0].on_message(lambda frame: None)

    page.route_web_socket("**/socket*", lose_answers_on_the_first)
    page.clock.install()
    page.reload()
    wait_until_live(page)
    send(page, "Only once")
    expect(page.get_by_text("Sending…")).to_be_visible()
    page.clock.run_for(6000)
    expect(page.get_by_text("Sending…")).to_have_count(0)
    expect(page.get_by_role("log").get_by_text("Only once")).to_have_count(1)
    assert len(sockets) == 2 and customer.replies() == ["Only once"]


def test_with_the_socket_cut_at_random_points_every_message_comes_once_in_order(claimed):
    customer, page = claimed
    chance = random.Random(4)
    lives, cuts = [chance.randint(1, 7) for _ in range(5)], []

    def cut_after_some_frames(near):
        far, frames = near.connect_to_server(), itertools.count(1)
        life = lives.pop() if lives else math.inf

        def relay(to, frame):
            if (number := next(frames)) < life:
                to.send(frame)
            elif number == life:
                cuts.append(frame)
                near.close(code=1012)
                far.close()

        near.on_message(lambda frame: relay(far, frame))
        far.on_message(lambda frame: relay(near, frame))

    page.route_web_socket("**/socket*", cut_after_some_frames)
    page.reload()
    numbers = range(8)
    for number in numbers:
        send(page, f"Staff {number}")
        customer.say(f"Customer {number}")
    replies = [f"Staff {number}" for number in numbers]
    expect(page.locator("#lines .by-staff .bubble")).to_have_text(replies, timeout=60_000)
    spoken = [each.event for each in customer.entries]
    spoken = [event.text for event in spoken if event.kind in ("customer-said", "staff-said")]
    expect(page.locator(":is(.by-staff, .by-customer) .bubble")).to_have_text(spoken)
    assert customer.replies() == replies and len(cuts) >= 2


def test_every_view_can_be_seen_however_large_its_count(claimed):
    _, page = claimed
    overflow = page.locator(".views").evaluate("""(views) => {
        for (const link of views.querySelectorAll("a")) link.append(" 1,000");
        return views.scrollWidth - views.clientWidth;
    }""")
    assert overflow == 0


def test_the_keyboard_keeps_its_place_when_a_row_moves(server, claimed):
    customer, page = claimed
    other = Customer(server, PERSON)
    server.run(server.desk.handoffs.claim(other.id, server.staff[ROBIN]))
    expect(page.locator(".row").first).to_have_id(f"row-{other.id}")
    row = page.locator(f"#row-{customer.id}")
    row.focus()
    customer.say("Hello?")
    expect(page.locator(".row").first).to_have_id(f"row-{customer.id}")
    expect(row).to_be_focused()


def test_on_a_phone_one_pane_shows_and_scrolling_follows_only_at_the_end(server, new_page):
    customer = Customer(server, BOOTS, "5550001111 ana@example.com", PERSON, "long" * 400)
    page = sign_in(new_page(viewport={"width": 390, "height": 700}), f"{server.url}/inbox")
    page.locator(f"#row-{customer.id}").click()
    page.wait_for_url(server.url + customer.path)
    wait_until_live(page)
    expect(page.get_by_role("navigation")).to_be_hidden()
    summary, more = (page.locator(each).bounding_box() for each in ("#show-summary", "#open-more"))
    assert more["y"] < summary["y"] + summary["height"], "the menu has a row to itself"
    page.get_by_role("button", name="Claim").dblclick()
    expect(page.get_by_role("button", name="Send", exact=True)).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Robin claimed")).to_be_in_viewport()
    assert page.evaluate("transcript.scrollWidth <= innerWidth")

    page.get_by_role("button", name="Summary").click()
    page.get_by_role("link", name="From what they wrote").first.click()
    source = page.get_by_role("log").get_by_text("5550001111 ana@example.com")
    expect(source).to_be_in_viewport()
    customer.say("Hello?")
    expect(page.get_by_role("button", name="New messages")).to_be_in_viewport()
    expect(source).to_be_in_viewport()
    page.get_by_role("button", name="New messages").click()
    expect(page.get_by_role("log").get_by_text("Hello?")).to_be_in_viewport()
    page.get_by_role("link", name="Back to the queue").click()
    expect(page.get_by_role("region", name="Waiting")).to_be_visible()
