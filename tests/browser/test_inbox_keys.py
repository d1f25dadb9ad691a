"""Shortcuts, saved replies and alerts."""

import re

from playwright.sync_api import expect

from handrail.desk.saved_replies import save_reply
from handrail.desk.staff import set_password
from support.inbox import (
    PASSWORD,
    PERSON,
    ROBIN,
    SAM,
    Customer,
    module_server,
    visit,
    wait_until_live,
)

# Headless Chromium has no speaker, notification centre or background tab to look at.
WATCH_ALERTS = """
  window.tones = 0, window.notified = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
  window.Notification = class extends EventTarget {
    static requestPermission = async () => "granted";
    constructor(title, { body }) { super(); notified.push(`${title}: ${body}`); }
  };
"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

server = module_server


def test_a_chat_is_worked_by_shortcuts_and_a_saved_reply(server, new_page):
    wording = "{{my_name}} here. It ships on {{date}}."
    server.run(save_reply(server.desk.db, server.staff[ROBIN], "ships", wording))
    customer = Customer(server, PERSON, "Where are my crampons?")
    page = visit(new_page(), server, "/inbox")
    keys, reply = page.keyboard, page.locator("#reply")
    with page.expect_navigation():
        keys.type("/crampons\n")
    with page.expect_navigation():
        keys.type("j\n")
    wait_until_live(page)
    keys.press("c")
    expect(reply).to_be_focused()
    keys.type("/sh")
    expect(page.get_by_role("option")).to_contain_text("Robin here.")
    keys.type("\nFriday\n")
    expect(page.locator("#lines")).to_contain_text("Robin here. It ships on Friday.")

    keys.press("Escape")
    keys.type("nHalf a note")
    page.reload()
    wait_until_live(page)
    expect(page.locator("#note")).to_have_value("Half a note")
    expect(reply).to_have_value("")

    for wanted, status in ((False, "claimed"), (True, "resolved")):
        page.locator("#open-shortcuts").dispatch_event("click")
        page.get_by_label("Use these shortcuts").set_checked(wanted)
        keys.press("Escape")
        page.locator("#customer").press("e")
        # Frames are carried out in order, so once this has been, so has anything before it.
        page.get_by_label("Tags").fill(status)
        keys.press("Enter")
        expect(page.locator("#tags")).to_contain_text(status)
        assert customer.view.status == status
    assert customer.replies() == ["Robin here. It ships on Friday."]


def test_a_hidden_tab_alerts_once_for_each_cause_until_its_login_is_revoked(server, new_page):
    page = new_page()
    page.add_init_script(WATCH_ALERTS)
    visit(page, server, "/inbox?view=mine")
    page.get_by_role("button", name="Alerts").click()
    page.get_by_label("Show a notification").check()
    page.evaluate(HIDE)

    def alerted(times, title):
        expect(page).to_have_title(re.compile(rf"\(1\) {title}: Visitor"))
        tones, notified = page.evaluate("[tones, notified]")
        assert (tones, len(notified)) == (2 * times, times) and notified[-1].startswith(title)

    customer, handoffs = Customer(server, PERSON), server.desk.handoffs
    alerted(1, "Now waiting")
    server.run(handoffs.claim(customer.id, server.staff[SAM]))
    customer.say("Only Sam should hear of this")
    expect(page).to_have_title("Inbox · Handrail")
    server.run(handoffs.transfer(customer.id, server.staff[SAM], server.staff[ROBIN].id))
    alerted(2, "Transferred to you")
    customer.say("Hello?")
    alerted(3, "New message")

    server.run(set_password(server.desk.db, ROBIN, PASSWORD))
    expect(page.get_by_role("heading", name="Sign in to the inbox")).to_be_visible()
    assert page.url == f"{server.url}/inbox/sign-in?next=%2Finbox%3Fview%3Dmine"
