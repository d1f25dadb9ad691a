"""Photo first and return first as the tools enforce them, and where a refund stands."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest

from handrail import Item, Money, Order, PastPayout, Return, units_held
from handrail.desk.rehearsal import Rehearsal
from handrail.desk.stores import load_store
from handrail_refunds.status import standing_of
from support.desk import BROKEN_BOOTS
from support.returns import ADDRESS, WHERE, shop_with
from support.staff_calls import ANA, paid
from support.store_files import edit
from support.tool_calls import call_tool

BOOTS = {**ANA, "item": "hiking boots", "quantity": "1", "reason": "damaged", "amount": "120.00"}
YES, TODAY, TEN = "Yes, go ahead", date(2030, 3, 1), Money(Decimal(10), "USD")
MUGS = Item(name="mug", price=TEN, quantity=3)
ORDER = Order(number="1", email="a@example.com", items=[MUGS], state="delivered")


@pytest.mark.parametrize(
    ("way", "tool", "more", "status"),
    [
        ("return-first", "refund", {}, "denied"),
        ("return-first", "return-for-credit", {}, "denied"),
        ("refund-now", "return-for-refund", {}, "denied"),
        ("photo-first", "refund", {}, "denied"),
        ("photo-first", "refund", {"photo": "abc"}, "needs_approval"),
    ],
)
async def test_nothing_is_paid_before_what_must_come_first(way, tool, more, status):
    store = shop_with(None, way)
    assert (await call_tool(store.service, tool, BOOTS | more)).receipt.status == status
    assert await paid(store) == []


@pytest.mark.parametrize(("bought", "status"), [(2, "needs_approval"), (3, "ok")])
async def test_a_unit_paid_by_hand_is_not_taken_for_one_that_the_shop_shows(
    outdoor_copy, bought, status
):
    boots = 'name = "hiking boots", price = "120.00"'
    edit(outdoor_copy / "sandbox.toml", boots, f"{boots}, quantity = {bought}")
    store, each = load_store(outdoor_copy, None), Money(Decimal(120 // bought), "USD")
    one = BOOTS | {"amount": str(each)}
    await call_tool(store.service, "refund", one)
    whose = {"order": ANA["order_id"], "email": ANA["email"], "item": "hiking boots", "quantity": 1}
    by_hand = Return(
        reference="B", kind="credit", amount=each, key="k", opened_on=TODAY, state="paid", **whose
    )
    finished = await call_tool(store.service, "refund", one, returns=(by_hand,))
    assert finished.receipt.status == status


async def test_the_agent_waits_for_a_photo_and_then_for_staff():
    chat = Rehearsal(shop_with(None, "photo-first"))
    assert (await chat.send(BROKEN_BOOTS)).slots == ["photo"]
    assert (await chat.send("here it is")).slots == ["photo"]
    assert (await chat.send("/photo")).action == "confirm"
    assert (await chat.send(YES)).reason == "approval"


async def test_a_photo_sent_beforehand_is_not_asked_for_again():
    chat = Rehearsal(shop_with(None, "photo-first"))
    await chat.send("/photo")
    assert (await chat.send(BROKEN_BOOTS)).action == "confirm"


async def test_a_rehearsed_return_gives_the_instructions_and_can_be_asked_after():
    chat = Rehearsal(shop_with(None, return_instructions="Use a tracked service."))
    await chat.send(BROKEN_BOOTS)
    said = (await chat.send(YES)).said
    assert ADDRESS in said and "Use a tracked service." in said and "$120.00" in said
    assert "haven't marked your return as received" in (await chat.send(WHERE)).said


async def test_a_refund_is_reported_and_none_on_record_goes_to_staff():
    chat = Rehearsal(shop_with(None, "refund-now"))
    await chat.send(BROKEN_BOOTS)
    await chat.send(YES)
    assert "$120.00, paid on" in (await chat.send(WHERE)).said
    other = Rehearsal(shop_with(None))
    assert (await other.send(WHERE)).action == "handoff"
    assert "None is on record" in other.view.handoff.note


def payout(days, **more):
    return PastPayout(amount=TEN, on=TODAY - timedelta(days), **more)


def sent_back(days, state="expected"):
    day = TODAY - timedelta(days)
    named = {"reference": "R", "order": "1", "email": "", "item": "mug", "key": ""}
    kept = Return(**named, quantity=1, kind="refund", amount=TEN, opened_on=day, state=state)
    return kept if state == "expected" else replace(kept, settled_on=day)


@pytest.mark.parametrize(
    ("payouts", "returns", "standing"),
    [
        ([payout(14)], [], "paid"),
        ([payout(15)], [], ""),
        ([payout(2, status="pending")], [], "pending"),
        ([payout(2, status="failed")], [], ""),
        ([payout(5, status="failed"), payout(2)], [], "paid"),
        ([payout(60, credit=True)], [], "credited"),
        ([payout(60)], [sent_back(21)], "expected"),
        ([], [sent_back(22)], ""),
        ([payout(9)], [sent_back(3, "refused")], "turned-away"),
        ([payout(1)], [sent_back(3, "cancelled")], "paid"),
    ],
)
def test_only_what_the_facts_settle_is_answered(payouts, returns, standing):
    found, doubt = standing_of(replace(ORDER, payouts=payouts), returns, TODAY)
    assert (found, bool(doubt)) == (standing, not standing)


def test_a_return_holds_only_its_own_units():
    returns = [sent_back(1), sent_back(1, "paid"), sent_back(1, "cancelled")]
    assert units_held(returns, replace(MUGS, returned=1)) == 1
    assert units_held(returns, MUGS) == 2
