"""Cancelling an order and changing its address, as the tools enforce it."""

from datetime import UTC, datetime

import pytest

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
