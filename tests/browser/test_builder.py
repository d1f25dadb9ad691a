import re

import pytest
from playwright.sync_api import expect

from support.axe import violations
from support.builder import Editor, open_as_admin
from support.inbox import staffed_server
from support.team import Client
from support.widget import greeted, open_chat, said, say


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with staffed_server(tmp_path_factory.mktemp("desk")) as server:
        yield server


@pytest.fixture
def colleague(server):
    with Client(server) as client:
        client.sign_in()
        yield Editor(client)


def test_a_fault_a_clash_and_a_last_keystroke(server, colleague, new_page):
    page = open_as_admin(new_page(), server, colleague.path)
    page.get_by_role("tab", name="Persona").focus()
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    window = page.get_by_label("Return window")
    window.fill("a month")
    expect(window).to_have_accessible_description(re.compile("whole number"))
    expect(page.get_by_role("tab", name="Policies")).to_contain_text("1 to fix")

    colleague.reload()
    colleague.type("plugins.refunds.window_days", "21")
    window.fill("14")
    expect(page.get_by_role("alert").filter(has_text="Yours is not saved")).to_contain_text("21")
    assert violations(page) == []
    page.get_by_role("button", name="Use theirs").click()
    expect(window).to_have_value("21")
    expect(page.locator("#saving")).to_have_text("Saved")

    page.get_by_label("Ceiling").fill("99.00")
    page.get_by_role("link", name="Review and publish").click()
    expect(page.locator("ins")).to_have_text(["21", "99.00"])
    expect(page.get_by_role("button", name="Publish")).to_be_enabled()
    assert violations(page) == []


def test_an_archived_agents_launcher_shows_only_for_a_chat_under_way(server, colleague, new_page):
    def shop():
        page, tag = new_page(), f'<script src="/widget.js?agent={colleague.name}"></script>'
        page.route("**/shop", lambda route: route.fulfill(content_type="text/html", body=tag))
        return page

    colleague.publish()
    chatting, newcomer = shop(), shop()
    chat = greeted(open_chat(chatting, f"{server.url}/shop"))
    say(chat, "Return an item")
    expect(said(chat)).to_have_count(1)
    chatting.evaluate("handrail.push(['close'])")
    colleague.post("/archive")
    for page, count in ((chatting, 1), (newcomer, 0)):
        page.goto(f"{server.url}/shop")
        expect(page.locator("handrail-chat button")).to_be_attached()
        expect(page.get_by_role("button", name="Chat with us")).to_have_count(count)
