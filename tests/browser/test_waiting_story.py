"""A customer finds nobody there, leaves an address, and comes back by the link in the mail."""

from datetime import timedelta

from playwright.sync_api import expect

from handrail.storage.tables import now
from support.axe import violations
from support.inbox import PERSON, ROBIN, staffed_server
from support.widget import conversation_in, greeted, open_chat, say, widget_violations


def test_a_missed_reply_is_mailed_and_its_link_opens_the_chat(new_page, tmp_path):
    with staffed_server(tmp_path) as server:
        desk, page = server.desk, new_page()
        chat = greeted(open_chat(page, f"{server.url}/demo/outdoor"))
        say(chat, PERSON)
        expect(chat.get_by_text("Nobody from our team is online")).to_be_visible()
        address = chat.get_by_label("Email address")
        address.fill("ana@")
        address.press("Enter")
        expect(chat.get_by_text("doesn't look like an email address")).to_be_visible()
        address.fill("ana@example.com")
        address.press("Enter")
        expect(chat.get_by_text("we'll send it to ana@example.com")).to_be_visible()
        conversation = conversation_in(page)
        page.close()

        robin = server.staff[ROBIN]
        server.run(desk.handoffs.claim(conversation, robin))
        server.run(desk.handoffs.reply(conversation, robin, "Sorry for the <b>wait</b>!", "1"))
        desk.waiting.clock = desk.outbox.clock = lambda: now() + timedelta(minutes=3)

        elsewhere = new_page()
        elsewhere.goto(f"{server.url}/demo/outdoor")
        mailbox = elsewhere.get_by_role("region", name="Mailbox")
        expect(mailbox).to_contain_text("Sorry for the <b>wait</b>!")
        assert violations(elsewhere) == []
        with elsewhere.expect_popup() as opened:
            mailbox.get_by_role("link", name="Open the chat").click()
        expect(opened.value.get_by_text("Sorry for the <b>wait</b>!").first).to_be_visible()
        assert opened.value.url == f"{server.url}/chat/outdoor/return"
        opened.value.reload()
        assert widget_violations(opened.value) == []
        say(opened.value, "Thank you")
        expect(opened.value.locator(".from-customer .bubble").last).to_have_text("Thank you")

        elsewhere.goto(f"{server.url}/chat/outdoor/return#mistyped")
        expect(elsewhere.get_by_role("status")).to_contain_text("This link no longer works")
