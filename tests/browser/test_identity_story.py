"""On one browser: a guest proves their address by a code, and customers sign in and out."""

import re

from playwright.sync_api import expect

from support.inbox import visit
from support.widget import greeted, message_box, open_chat, outdoor_with, said, say
from support.widget_desk import staffed


def test_a_code_then_a_token_and_nobody_inherits_a_chat(new_page, tmp_path):
    with staffed(tmp_path, [outdoor_with(tmp_path)], demo=True) as server:
        page, addresses = new_page(), []
        page.on("request", lambda request: addresses.append(request.url))
        chat = open_chat(page, f"{server.url}/demo/outdoor")
        chat.get_by_role("button", name="Cancel an order").click()
        expect(chat.locator(".from-agent").last).to_contain_text("email")
        say(chat, "5550001111 ana@example.com")
        letter = page.locator(".letter")
        code = re.search(r"\d{6}", letter.inner_text())[0]
        chat.get_by_label("Code", exact=True).fill(code)
        chat.get_by_label("Code", exact=True).press("Enter")
        expect(chat.get_by_role("group", name="Please confirm")).to_contain_text("$85.00")

        page.get_by_role("link", name="lee@example.com").dispatch_event("click")
        expect(page.get_by_text("Signed in as lee@example.com")).to_be_visible()
        chat = greeted(open_chat(page))
        expect(said(chat)).to_have_count(0)
        chat.get_by_role("button", name="Track an order").click()
        chat.get_by_role("button", name="Trekking poles").click()
        expect(chat.get_by_text("Your order was delivered")).to_be_visible()
        message_box(chat).fill("Lee's draft")
        page.reload()
        expect(said(chat)).to_have_count(2)
        with page.expect_download() as download:
            chat.locator("#download").click()
        assert "Trekking poles" in download.value.path().read_text("utf-8")
        token = page.locator("script[data-token]").get_attribute("data-token")
        assert token not in page.evaluate("JSON.stringify(localStorage)") + "".join(addresses)

        tab = page.context.new_page()
        other = greeted(open_chat(tab, f"{server.url}/demo/outdoor"))
        expect(said(other)).to_have_count(0)
        expect(message_box(other)).to_be_empty()
        expect(page.locator("iframe")).to_have_count(0)

        for name, how in [("lee", "by signing in to the shop"), ("ana", "by an emailed code")]:
            visit(tab, server, "/inbox?view=agent", server.kim.email)
            tab.get_by_role("link", name=f"{name}@example.com").click()
            expect(tab.locator("#identity")).to_contain_text(f"Proved {how}")
        assert code not in tab.locator("body").inner_text()
