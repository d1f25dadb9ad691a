"""An admin tries out where alerts go, reads why one failed, and sends it again."""

from playwright.sync_api import expect

from support.axe import violations
from support.destinations import SECRET, Receiver, add_settings, webhook
from support.inbox import sign_in, staffed_server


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
