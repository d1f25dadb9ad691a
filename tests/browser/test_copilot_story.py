"""Staff investigate a late order at larkfield, check the brief, and get the copilot's help."""

import pytest
from playwright.sync_api import expect

from handrail.testing import ScriptedReader
from support.axe import violations
from support.cases import answers, looks_up, with_a_model
from support.hosted import FarEnd, Reply
from support.inbox import PERSON, SCRIPT, Customer, staffed_server, visit
from support.live_page import check_against_a_fresh_load

MAYA = {"order_id": "LH-20417", "email": "maya@example.com"}


@pytest.fixture
def server(tmp_path):
    far_end = FarEnd()
    store = with_a_model("larkfield", tmp_path, far_end, ScriptedReader(SCRIPT))
    with staffed_server(tmp_path, store) as server:
        server.far_end = far_end
        yield server
    far_end.stop()


def test_from_an_investigation_to_a_reply(new_page, server):
    maya = Customer(server, PERSON, "It's {order_id}, {email}".format(**MAYA))
    page = visit(new_page(), server, maya.path)
    transcript, box = page.locator("#lines"), page.get_by_role("textbox", name="Reply")

    def press(name):
        page.get_by_role("button", name=name, exact=True).last.click()

    press("Investigate")
    check_against_a_fresh_load(server, page, "Give $55.80 in store credit")
    transcript.get_by_role("link", name="Receipt: read account").first.click()
    expect(page.locator(".receipt:target")).to_be_visible()
    press("List held orders")
    expect(transcript).to_contain_text("Other orders held in wave W-0929-B")
    press("Claim")
    press("Put in the reply box")
    assert "$55.80" in box.input_value() and maya.replies() == []
    press("Give credit…")
    expect(page.get_by_role("dialog").get_by_label("Order number")).to_have_value("LH-20417")
    press("Continue")
    press("Confirm")
    press("Back to the chat")
    (told,) = maya.replies()
    assert "$55.80" in told
    expect(transcript.get_by_role("heading", name="Decision")).to_have_count(1)

    server.far_end.replies += [Reply(hangs=True)]
    page.get_by_role("radio", name="Copilot").check()
    press("Summarize")
    check_against_a_fresh_load(server, page, "Working…")
    while not server.far_end.requests:
        page.wait_for_timeout(20)
    press("Cancel")
    expect(transcript).to_contain_text("It was cancelled.")
    draft = "You get $55.80, and twenty dollars more."
    server.far_end.replies += [looks_up("read-account", **MAYA), answers(draft)]
    press("Draft a reply")
    expect(transcript).to_contain_text("holds “20 dollars”.")
    assert violations(page) == []
    check_against_a_fresh_load(server, page, draft)
    press("Put in the reply box")
    assert box.input_value().endswith(f"\n\n{draft}") and maya.replies() == [told]

    brief = {"decision": [{"text": "She is owed $41.00."}], "reply": "You get $41.00."}
    server.far_end.replies += [answers({"picks": [{"specialist": "customer"}]}), answers(brief)]
    page.get_by_role("radio", name="Copilot").check()
    page.get_by_label("Question for the copilot").fill("Is she a regular?")
    press("Ask the specialists")
    check_against_a_fresh_load(server, page, "holds “$41.00”.")
    expect(page.get_by_label("Question for the copilot")).to_have_value("")
