import json
import re

import pytest

from handrail.desk.rehearsal import PHOTO
from handrail.desk.stores import load_store
from handrail.desk.versions import preview
from handrail.desk.versions.preview_shop import on_sandbox
from handrail.testing import ScriptedReader
from support.desk import refunds, sql
from support.inbox import BOOTS, SAM, UNCLEAR, StaffClient, module_client, module_server

AGENT = "/admin/agents/outdoor/main"
server, admin = module_server, module_client


def move(client, **fields):
    return client.post(
        f"{AGENT}/preview", data={"csrf": client.csrf, "move": json.dumps(fields)}
    ).json()


@pytest.fixture
def draft(server):
    def set_draft(more=""):
        sql(server.data, "UPDATE agents SET draft = ?", server.stores[0].text + more)

    yield set_draft
    set_draft()


def test_only_admins_get_in(server, admin):
    with StaffClient(server) as sam:
        sam.sign_in(SAM)
        assert [sam.get(f"{AGENT}/{part}").status_code for part in ("preview", "replay")] == [
            403
        ] * 2
        assert sam.post(f"{AGENT}/preview", data={"csrf": sam.csrf}).status_code == 403
    assert admin.get("/admin/agents/outdoor/nobody/preview").status_code == 404
    assert 'aria-label="Preview"' in admin.get(f"{AGENT}/preview").text


def test_a_refund_is_inspected_and_leaves_no_trace(server, admin):
    chat = move(admin, customer="ana@example.com")["chat"]
    for text in (BOOTS, "1234567890", "Yes, go ahead"):
        reply = move(admin, chat=chat, text=text)
    assert "refunded $120.00" in reply["messages"] and "Called refund" in reply["inspector"]
    assert sql(server.data, "SELECT * FROM events") == []
    assert server.run(refunds(server.stores[0])) == []
    assert "under the intent gate" in move(admin, text=UNCLEAR)["inspector"]


def test_a_changed_draft_starts_again_and_a_broken_one_says_why(admin, draft):
    chat = move(admin)["chat"]
    draft('[lines]\ngreeting = "<b>Howdy</b>"')
    reply = move(admin, chat=chat, text="hm")
    assert "&lt;b&gt;Howdy" in reply["messages"] and "started again" in reply["note"]
    draft("[gates]\nintent = 7")
    assert move(admin)["faults"][0].startswith("gates.intent")
    page = admin.get(f"{AGENT}/replay").text
    while "aria-busy" in page:
        page = admin.get(f"{AGENT}/replay?waiting").text
    assert "gates.intent" in page


def test_a_pretend_photo_is_taken(admin):
    assert f'value="{PHOTO}"' in admin.get(f"{AGENT}/preview").text
    reply = move(admin, chat=move(admin)["chat"], text=PHOTO)
    assert 'class="picture"' in reply["messages"] and "A photo" in reply["inspector"]


def test_bad_input_is_refused(admin):
    assert "email address" in move(admin, customer="ana")["refused"]
    first = move(admin)["chat"]
    assert "too long" in move(admin, chat=first, text="a" * 2001)["refused"]


def test_a_process_that_lacks_a_preview_plays_what_it_missed(admin, monkeypatch):
    monkeypatch.setattr(preview, "PREVIEWS_KEPT", 1)
    ana = {"customer": "ana@example.com"}
    chat, earlier = move(admin, **ana)["chat"], []
    for text in (BOOTS, "1234567890", "Yes, go ahead"):
        move(admin)  # Takes its place.
        reply = move(admin, chat=chat, text=text, earlier=earlier, **ana)
        earlier.append({"text": text})
    assert (reply["chat"], reply["taken"], reply["note"]) == (chat, 3, "")
    assert "refunded $120.00" in reply["messages"]


@pytest.mark.parametrize("pattern", [r"LH-[0-9]{5}", r"\d+", r"(EU|US)\d{3}[A-Z]"])
async def test_a_real_shop_gives_way_to_samples_that_fit(outdoor_copy, monkeypatch, pattern):
    for name in ("WOOCOMMERCE_KEY", "WOOCOMMERCE_SECRET"):
        monkeypatch.setenv(name, "unused")
    (outdoor_copy / "sandbox.toml").unlink()
    file = outdoor_copy / "store.toml"
    text = file.read_text().replace(
        "[plugins.sandbox]", '[plugins.woocommerce]\nurl = "https://shop.example"'
    )
    orders = f"[plugins.orders]\norder_pattern = '{pattern}'\norder_hint = 'is in your email'"
    file.write_text(text.replace("[plugins.orders]", orders))
    [shop] = on_sandbox(load_store(outdoor_copy, None, ScriptedReader())).back_ends
    numbers = [order.number for order in await shop.sample_orders()]
    assert len(numbers) == 4 and all(re.fullmatch(pattern, number) for number in numbers)
