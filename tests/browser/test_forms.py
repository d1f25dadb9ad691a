import pytest
from playwright.sync_api import expect

from handrail.desk.stores import load_store
from handrail.testing import ScriptedReader
from support.server import LiveServer
from support.widget import open_chat, widget_violations

PLUGIN = """
from handrail import Card, Field, Intent, Provider, Result, Service, Slot, Tool, Use, hookimpl

def move(call):
    got = call["address"]
    right = "right" if got["code"] == "918273" else "wrong"
    return Result(card=Card(title=f"Moved to {got['street']}, {got['zip']}, {right} code"))

FIELDS = [
    Field("street", "Street"),
    Field("flat", "Flat", optional=True),
    Field("zip", "ZIP", pattern="postcode"),
    Field("code", "Door code", secret=True),
]
MOVE = Intent("move", "Move house", description="x", examples=["x"], procedure=[Use("move")])
SERVICE = Service(
    intents=[MOVE],
    slots=[Slot("address", "address", form=FIELDS)],
    tools=[Tool("move", "Notes an address", run=move, needs=["address"])],
)

@hookimpl
def handrail_service():
    return Provider(lambda setup: SERVICE)
"""


@pytest.fixture
def server(tmp_path, install_plugin):
    install_plugin("moving", PLUGIN)
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/store.toml").write_text('name = "Shop"\n[plugins.moving]\n')
    store = load_store(tmp_path / "shop", tmp_path, ScriptedReader())
    with LiveServer(tmp_path, [store], demo=True) as server:
        yield server


def test_a_form_shows_its_errors_works_once_and_never_echoes_a_secret(new_page, server):
    page = new_page()
    chat = open_chat(page, f"{server.url}/demo/shop")
    chat.get_by_role("button", name="Move house").click()
    street, zip_code, code = (
        chat.get_by_role("textbox", name=name) for name in ("Street", "ZIP", "Door code")
    )
    street.fill('1 "High" <St>')
    zip_code.fill("12")
    code.fill("918273")
    code.press("Enter")
    expect(zip_code).to_have_attribute("aria-invalid", "true")
    expect(street).to_have_value('1 "High" <St>')
    expect(code).to_have_value("")
    assert widget_violations(page) == []

    zip_code.fill("80202")
    code.fill("918273")
    code.press("Enter")
    expect(chat.get_by_role("log")).to_contain_text('Moved to 1 "High" <St>, 80202, right code')
    expect(chat.locator("#log form")).to_have_count(0)
    assert "918273" not in chat.locator("body").inner_html()
