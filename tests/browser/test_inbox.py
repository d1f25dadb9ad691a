import re
import time

import pytest
from playwright.sync_api import expect

from handrail.desk.staff import set_password
from support.inbox import (
    BOOTS,
    PASSWORD,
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
LIVE_AND_FRESH = """async () => {
  const describe = (node) => node.nodeType === Node.TEXT_NODE ? node.data.trim() : [
    `<${node.localName}`,
    ...[...node.attributes].filter((a) => a.value && !a.name.startsWith("data-htmx"))
      .map((a) => `${a.name}=${a.value.trim()}`).sort(),
    ...(node.localName === "time" ? [] : [...node.childNodes].flatMap(describe)),
    ">",
  ];
  const html = await (await fetch(location.href)).text();
  return [document, new DOMParser().parseFromString(html, "text/html")]
    .map((page) => [...page.querySelectorAll("nav, main")].flatMap(describe).filter(Boolean))
    .map((parts) => parts.join("\\n"));
}"""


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


def test_after_every_action_the_live_page_equals_a_fresh_load(server, new_page):
    customer = Customer(server, BOOTS)
    live = visit(new_page(), server, customer.path)

    def click(name):
        return lambda: live.get_by_role("button", name=name, exact=True).click()

    for action, shows in [
        (lambda: customer.say("1234567890 ana@example.com"), "$120.00"),
        (lambda: customer.press("Yes, go ahead"), "agreed to the read-back"),
        (lambda: customer.say(PERSON), "Handed to staff"),
        (click("Claim"), "Robin claimed"),
        (lambda: send(live, "Hello\nthere"), "Hello"),
        (click("Hand back"), "handed it back"),
        (click("Take over"), "Robin took over"),
        (click("Resolve"), "Robin resolved"),
    ]:
        before = live.get_by_role("log").text_content().count(shows)
        action()
        live.wait_for_function(
            "([text, count]) => lines.textContent.split(text).length > count + 1",
            arg=[shows, before],
        )
        server.run(server.desk.workers.idle())
        deadline = time.monotonic() + 10
        while True:
            shown, fresh = live.evaluate(LIVE_AND_FRESH)
            if shown == fresh or time.monotonic() > deadline:
                break
        assert shown == fresh and shows in fresh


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


def test_a_hidden_tab_stays_live_until_its_login_is_revoked(server, claimed):
    _, page = claimed
    page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    Customer(server, PERSON)
    expect(page).to_have_title(re.compile(r"\(\d+\) Now waiting: Visitor"))
    server.run(set_password(server.desk.db, ROBIN, PASSWORD))
    expect(page.get_by_role("heading", name="Sign in to the inbox")).to_be_visible()


def test_on_a_phone_one_pane_shows_and_scrolling_follows_only_at_the_end(server, new_page):
    customer = Customer(server, BOOTS, "5550001111 ana@example.com", PERSON, "long" * 400)
    page = sign_in(new_page(viewport={"width": 390, "height": 700}), f"{server.url}/inbox")
    page.locator(f"#row-{customer.id}").click()
    page.wait_for_url(server.url + customer.path)
    wait_until_live(page)
    expect(page.get_by_role("navigation")).to_be_hidden()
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
