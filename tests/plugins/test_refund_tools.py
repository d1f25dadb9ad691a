"""The return policy as the tools enforce it, whatever a procedure or a customer asks for."""

from datetime import UTC, datetime

import pytest

from handrail.desk.stores import load_store
from support.store_files import edit
from support.tool_calls import call_tool

ITEMS = {
    "hiking boots": ("1234567890", "ana", "120.00"),
    "rain jacket": ("5550001111", "ana", "85.00"),
    "two-person tent": ("9876543210", "sam", "240.00"),
    "camp stove": ("4440002222", "sam", "59.90"),
    "backpack": ("7770003333", "lee", "189.00"),
    "head torch": ("7770003333", "lee", "34.50"),
    "sleeping bag": ("7770003333", "lee", "310.00"),
    "trekking poles": ("3030303030", "lee", "64.00"),
    "water filter": ("3131313131", "lee", "42.00"),
}


def returning(item, reason):
    number, owner, amount = ITEMS[item]
    whose = {"order_id": number, "email": f"{owner}@example.com"}
    return {**whose, "item": item, "quantity": "1", "reason": reason, "amount": amount}


async def status_of(store, tool, item, reason):
    return (await call_tool(store.service, tool, returning(item, reason))).receipt.status


def with_policy(folder, old, new):
    edit(folder / "store.toml", old, new)
    return load_store(folder, None)


@pytest.mark.parametrize(
    ("tool", "item", "reason", "kind"),
    [
        ("refund", "hiking boots", "damaged", "refund"),
        ("refund", "hiking boots", "wrong-item", "refund"),
        ("refund", "two-person tent", "damaged", "refund"),
        ("store-credit", "hiking boots", "other", "credit"),
        ("store-credit", "trekking poles", "other", "credit"),
    ],
)
async def test_what_is_owed_is_paid(store, shop, tool, item, reason, kind):
    assert await status_of(store, tool, item, reason) == "ok"
    (payout,) = await shop.ledger()
    assert (payout.kind, payout.item, str(payout.amount)) == (kind, item, ITEMS[item][2])


@pytest.mark.parametrize(
    ("tool", "values", "line"),
    [
        ("refund", returning("rain jacket", "damaged"), "not-delivered"),
        ("refund", returning("camp stove", "damaged"), "not-delivered"),
        ("store-credit", returning("water filter", "other"), "too-late"),
        ("refund", returning("two-person tent", "other"), "too-late"),
        ("refund", returning("hiking boots", "other"), "out-of-date"),
        ("store-credit", returning("hiking boots", "damaged"), "out-of-date"),
        ("refund", returning("hiking boots", "damaged") | {"amount": "120.01"}, "out-of-date"),
        ("refund", returning("backpack", "damaged") | {"email": "ana@example.com"}, "out-of-date"),
        ("refund", returning("hiking boots", "damaged") | {"item": "backpack"}, "out-of-date"),
    ],
)
async def test_what_is_not_owed_is_denied(store, shop, tool, values, line):
    finished = await call_tool(store.service, tool, values)
    assert (finished.receipt.status, finished.say) == ("denied", f"refund.{line}")
    assert await shop.ledger() == []


async def test_an_item_is_returned_only_once(store, shop):
    assert await status_of(store, "store-credit", "hiking boots", "other") == "ok"
    assert await status_of(store, "refund", "hiking boots", "damaged") == "denied"
    assert len(await shop.ledger()) == 1


@pytest.mark.parametrize(("tool", "reason"), [("refund", "damaged"), ("store-credit", "other")])
async def test_above_the_ceiling_staff_must_approve(store, shop, tool, reason):
    finished = await call_tool(store.service, tool, returning("sleeping bag", reason))
    assert finished.receipt.status == "needs_approval"
    assert "310.00" in finished.note
    assert await shop.ledger() == []


@pytest.mark.parametrize(("ceiling", "status"), [("223.50", "ok"), ("223.49", "needs_approval")])
async def test_the_ceiling_counts_all_that_was_returned_on_the_order(outdoor_copy, ceiling, status):
    store = with_policy(outdoor_copy, "250.00", ceiling)
    assert await status_of(store, "store-credit", "backpack", "other") == "ok"
    assert await status_of(store, "refund", "head torch", "damaged") == status


async def test_the_window_is_a_setting(outdoor_copy):
    store = with_policy(outdoor_copy, "window_days = 30", "window_days = 11")
    assert await status_of(store, "store-credit", "hiking boots", "other") == "denied"


async def test_a_price_in_another_currency_is_left_to_staff(outdoor_copy, tmp_path):
    load_store(outdoor_copy, tmp_path)
    edit(outdoor_copy / "store.toml", '"USD"', '"EUR"')
    store = load_store(outdoor_copy, tmp_path)
    assert await status_of(store, "refund", "hiking boots", "damaged") == "needs_approval"


@pytest.mark.parametrize("had_paid", [True, False])
async def test_an_interrupted_refund_ends_as_one_refund(store, shop, had_paid):
    call = store.service, "refund", returning("hiking boots", "damaged")
    if had_paid:
        await call_tool(*call, key="key")
    finished = await call_tool(*call, key="key", interrupted_since=datetime.now(UTC))
    assert (finished.receipt.status, finished.say) == ("ok", "refund.done")
    assert [payout.key for payout in await shop.ledger()] == ["key"]
