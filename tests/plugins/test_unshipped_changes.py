"""Cancelling an order and changing its address, as the tools enforce it."""

from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from handrail.dialogue.calling import claim_of
from support.tool_calls import call_tool

JACKET = {"order_id": "5550001111", "email": "ana@example.com"}
STOVE = {"order_id": "4440002222", "email": "sam@example.com"}
NEW = {"name": "Ana", "line1": "4 Elm St", "city": "Boulder", "postcode": "80301"}


async def jacket(shop):
    return await shop.find_order(*JACKET.values())


async def test_a_cancelled_order_is_refunded_once(store, shop):
    values = JACKET | {"refundable": "85.00"}
    lines = [(await call_tool(store.service, "cancel-order", values)).say for _ in range(2)]
    assert lines == ["cancel.done", "order.cancelled"]
    assert [str(each.amount) for each in await shop.ledger()] == ["85.00"]


async def test_an_interrupted_cancellation_is_found(store, shop):
    call = store.service, "cancel-order", JACKET | {"refundable": "85.00"}
    await call_tool(*call)
    assert (await call_tool(*call, interrupted_since=datetime.now(UTC))).say == "cancel.done"
    assert len(await shop.ledger()) == 1


@pytest.mark.parametrize(
    ("tool", "values", "line"),
    [
        ("cancel-order", JACKET | {"refundable": "80.00"}, "cancel.out-of-date"),
        ("cancel-order", STOVE | {"refundable": "59.90"}, "cancel.too-late"),
        ("change-address", STOVE | {"address": NEW}, "address.too-late"),
        ("change-address", STOVE | {"address": NEW, "email": JACKET["email"]}, "order.not-found"),
    ],
)
async def test_what_has_left_or_changed_is_denied(store, shop, tool, values, line):
    before = await shop.sample_orders()
    finished = await call_tool(store.service, tool, values)
    assert (finished.receipt.status, finished.say) == ("denied", line)
    assert await shop.sample_orders() == before


@pytest.mark.parametrize("typed", ["New York", "ny", "N.Y."])
async def test_a_region_reaches_the_shop_as_its_code(store, shop, typed):
    await call_tool(store.service, "change-address", JACKET | {"address": NEW | {"region": typed}})
    address = (await jacket(shop)).address
    assert (address.line1, address.region, address.country) == ("4 Elm St", "NY", "US")


@pytest.mark.parametrize("change", [{"state": "shipped"}, {"goodwill": Decimal(5)}], ids=str)
async def test_an_order_that_changes_after_its_check_is_left(store, shop, monkeypatch, change):
    order = await jacket(shop)
    answers = [order, replace(order, **change)]

    async def find_order(self, number, email):
        return answers.pop(0)

    monkeypatch.setattr(type(shop), "find_order", find_order)
    finished = await call_tool(store.service, "cancel-order", JACKET | {"refundable": "85.00"})
    assert (finished.receipt.status, await shop.ledger()) == ("failed", [])


@pytest.mark.parametrize("spellings", [("#1001", "1001", "01001"), ("LH-20417", "#lh-20417")])
def test_every_change_to_an_order_takes_one_claim_however_it_is_spelled(store, spellings):
    tools = [tool for tool in store.service.tools.values() if tool.claims == "order_id"]
    assert {"cancel-order", "refund"} <= {tool.name for tool in tools}
    assert len({claim_of(tool, {"order_id": x}) for tool in tools for x in spellings}) == 1
