"""A customer finds nobody there, leaves an address, and comes back by the link in the mail."""

from datetime import timedelta

from playwright.sync_api import expect

from handrail.storage.tables import now
from support.axe import violations
from support.destinations import SECRET, Receiver, add_settings, webhook
from support.inbox import PERSON, ROBIN, sign_in, staffed_server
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


def test_an_admin_tests_a_destination_and_retries(new_page, tmp_path, outdoor_copy, monkeypatch):
    monkeypatch.setenv("WEBHOOK_SECRET", SECRET)
    monkeypatch.chdir(outdoor_copy.parent)  # Where "outdoor" is the copy.
    with Receiver().in_a_thread() as receiver:
        receiver.answers = [[404], [503, "Retry-After: 600"]]
        add_settings(outdoor_copy, webhook(receiver))
        with staffed_server(tmp_path / "data") as server:
            page = sign_in(new_page(), f"{server.url}/inbox")
            page.goto(f"{server.url}/admin/deliveries")
            for destination in ("Mail to customers", "webhook", "webhook"):
                with page.expect_navigation():
                    page.get_by_role("button", name=f"Send a test : {destination}").click()
            failed = page.get_by_role("region", name="Failed")
            expect(failed).to_contain_text("It answered 404 Not Found.")
            expect(page.get_by_role("region", name="Still trying")).to_contain_text("503")
            assert violations(page) == []
            failed.get_by_role("button", name="Retry now").click()
            expect(page.get_by_role("status")).to_have_text("It was sent.")
            expect(failed).to_contain_text("Nothing has failed")
