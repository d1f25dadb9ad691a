"""A day's actions in one conversation, and every page and sheet that they pass through."""

from functools import partial

from playwright.sync_api import expect

from handrail.desk.saved_replies import save_reply
from support.axe import violations
from support.inbox import (
    BOOTS,
    INSTRUCTION,
    PERSON,
    ROBIN,
    SAM,
    SLEEPING_BAG,
    Customer,
    module_server,
    staffed_server,
    visit,
    wait_until_live,
)
from support.live_page import check_against_a_fresh_load
from support.widget import add_photo, picture

server = module_server


def test_after_every_action_the_live_page_equals_a_fresh_load(server, new_page):
    customer = Customer(server, BOOTS)
    # A search lists the conversation whichever view it is in.
    live = visit(new_page(), server, f"{customer.path}?q=boots")
    check = partial(check_against_a_fresh_load, server, live)

    def click(*names):
        for name in names:
            if name == "More":
                live.locator("#open-more").click()
            else:
                live.get_by_role("button", name=name, exact=True).click()

    def write(key, text):
        live.keyboard.press("Escape")
        live.keyboard.press(key)
        live.keyboard.insert_text(text)
        live.keyboard.press("Enter")

    customer.say("1234567890 ana@example.com")
    check("Shall I go ahead?")
    customer.press("Yes, go ahead")
    check("Yes, go ahead (pressed)", ".chosen")
    customer.say(PERSON)
    check("Handed to staff", "#lines")
    for action, arguments, *shows in [
        (click, ["Claim"], "Robin claimed"),
        (write, ["r", "Hello\nthere"], "Hello"),
        (write, ["n", "Between us"], "Private note"),
        (write, ["l", "VIP, boots"], "set the tags: boots, vip"),
        (click, ["Remove the tag boots"], "set the tags: vip"),
        (click, ["More", "Snooze…", "In an hour"], "snoozed it until"),
        (click, ["End the snooze"], "The snooze ended"),
        (click, ["More", "Return to the queue"], "returned it to the queue"),
        (click, ["Available"], "Away", "#presence"),
        (click, ["Away"], "Available", "#presence"),
        (click, ["Claim"], "Robin claimed"),
        (click, ["More", "Transfer…", "Sam Offline"], "transferred it to Sam"),
        (click, ["More", "Transfer…", "Robin You"], "transferred it to Robin"),
        (click, ["Hand back"], "anything else"),
        (click, ["Take over"], "Robin took over"),
        (click, ["Resolve"], "Robin resolved"),
        (click, ["Reopen"], "Robin reopened"),
        (click, ["More", "Block visitor…", "Block"], "Robin resolved"),
        (click, ["More", "Unblock visitor"], "Robin unblocked"),
    ]:
        action(*arguments)
        check(*shows)


def test_the_live_page_equals_a_fresh_load_after_approvals_photos_and_a_tool(tmp_path, new_page):
    # A desk of its own, because this order can be refunded only once.
    with staffed_server(tmp_path) as server:
        customer = Customer(server, SLEEPING_BAG, "7770003333 lee@example.com")
        live = visit(new_page(), server, f"{customer.path}?q=sleeping")
        check = partial(check_against_a_fresh_load, server, live)
        button, store = partial(live.get_by_role, "button"), server.desk.stores["outdoor"]

        customer.press("Yes, go ahead")
        check("Refund $310.00", "#approvals")
        button(name="Approve").click()
        check("I've refunded $310.00", "#lines")
        button(name="Take over").click()
        check("Robin took over")

        server.run(server.desk.photos.from_customer(store, customer.id, picture(), "1"))
        check("Customer", ".by-customer:has(img)")
        add_photo(live, picture(), button(name="Send a photo"))
        check("Robin", ".by-staff:has(img)")

        for name in ("Tools", "Goodwill credit"):
            button(name=name).click()
        live.get_by_role("dialog").get_by_label("(USD)").fill("5")
        for name in ("Continue", "Confirm", "Back to the chat"):
            button(name=name).click()
        check("Robin asked for it", "#approvals")
        button(name="Approve").click()
        check("$5.00")


def test_no_page_or_sheet_breaks_an_accessibility_rule(server, new_page):
    desk, robin = server.desk, server.staff[ROBIN]
    customer = Customer(server, INSTRUCTION, SLEEPING_BAG, "7770003333 lee@example.com")
    customer.press("Yes, go ahead")
    server.run(desk.triage.note(customer.id, server.staff[SAM], "A regular", "1"))
    server.run(desk.triage.tag(customer.id, robin, "vip"))
    server.run(save_reply(desk.db, robin, "hello", "Hello from {{store}}"))
    page = visit(new_page(viewport={"width": 1440, "height": 900}), server, "/inbox")

    def check(what):
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert violations(page) == [], f"{what}, {scheme}"

    check("the queue")
    page.goto(f"{server.url}{customer.path}?tag=vip")
    wait_until_live(page)
    page.keyboard.press("c")
    expect(page.locator("#reply")).to_be_focused()
    page.keyboard.press("/")
    expect(page.get_by_role("option")).to_be_visible()
    check("a conversation, with saved replies")
    page.keyboard.press("Escape")
    page.get_by_role("radio", name="Note").check()
    expect(page.locator("#note")).to_be_focused()
    page.locator("#open-more").click()
    check("a note, and the menu")
    page.set_viewport_size({"width": 390, "height": 800})
    for name in ("transfer", "snooze", "block", "preferences", "shortcuts"):
        page.locator(f"#open-{name}").dispatch_event("click")
        expect(sheet := page.locator(f"#{name}-sheet")).to_be_visible()
        assert sheet.evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth"), name
        check(name)
        page.keyboard.press("Escape")
    check("a conversation on a phone")
    page.goto(f"{server.url}/inbox/replies")
    check("saved replies")
