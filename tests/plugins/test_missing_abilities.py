"""What a back end cannot do is not offered, and goes to staff."""

from dataclasses import replace
from datetime import timedelta

import pytest

from handrail.desk.rehearsal import rehearse
from handrail.dialogue import events as e
from handrail.testing import ScriptedReader
from handrail_sandbox.shop import SandboxShop
from support.chats import BOOTS, JACKET, SCRIPT, chat_after


@pytest.fixture
def chat(monkeypatch):
    class OnlyOrders:
        def __init__(self, *parts):
            self.find_order = SandboxShop(*parts).find_order

    monkeypatch.setattr("handrail_sandbox.SandboxShop", OnlyOrders)
    return rehearse("outdoor", ScriptedReader(SCRIPT | {"call it off": {"intent": "cancel"}}))


async def test_it_has_no_button(chat):
    offered = {choice["value"] for choice in chat.last.choices}
    assert {"refund", "track"} <= offered
    assert not offered & {"shipping", "password", "cancel", "address"}


@pytest.mark.parametrize(
    ("texts", "note", "tag"),
    [
        (["it came broken", BOOTS], "Refund $120.00 for the hiking boots", "refund-to-pay"),
        (["send it faster", JACKET, "Express"], "5550001111 to express", "shipping"),
        (["call it off", JACKET], "Cancel order 5550001111", "cancel"),
        (["reset my password"], "back into their account", "account"),
    ],
)
async def test_staff_get_a_ready_task_and_nothing_is_said_to_be_done(chat, texts, note, tag):
    for text in texts:
        await chat.send(text)
    assert note in chat.view.handoff.note and chat.view.handoff.tags == (tag,)
    assert not [each for each in chat.log if isinstance(each, e.CallStarted) and each.changes]
    assert "refunded" not in chat.last.said and "Done" not in chat.last.said


@pytest.mark.parametrize(("days", "action"), [(4, "wrap-up"), (5, "confirm")])
async def test_a_parcel_with_no_delivery_scan_arrives_in_the_end(monkeypatch, days, action):
    find = SandboxShop.find_order

    async def unscanned(shop, *whose):
        order = await find(shop, *whose)
        shipped_on = order.delivered_on + timedelta(12 - days)
        return replace(order, state="shipped", shipped_on=shipped_on, delivered_on=None)

    monkeypatch.setattr(SandboxShop, "find_order", unscanned)
    assert (await chat_after("it came broken", BOOTS)).last.action == action


async def test_a_pending_refund_is_not_called_done(monkeypatch):
    async def pending(shop, order, payout):
        return "pending"

    monkeypatch.setattr(SandboxShop, "pay", pending)
    said = (await chat_after("it came broken", BOOTS, "Yes, go ahead")).last.said
    assert "hasn't confirmed" in said and "refunded" not in said
