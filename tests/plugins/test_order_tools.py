from datetime import UTC, datetime

import pytest

from support.tool_calls import call_tool

JACKET = {"order_id": "5550001111", "email": "ana@example.com"}


async def test_a_look_up_gives_a_card_and_a_record_for_each_item(store):
    values = {"order_id": "7770003333", "email": "lee@example.com"}
    found = await call_tool(store.service, "look-up-order", values)
    assert (found.card.title, found.card.badge) == ("Order 7770003333", "Delivered")
    assert found.card.rows[1] == ("head torch", "$34.50")
    amounts = {item.name: item.values["amount"].value for item in found.records["items"]}
    assert amounts == {"backpack": "189.00", "head torch": "34.50", "sleeping bag": "310.00"}


async def test_a_mismatch_does_not_tell_which_was_wrong(store):
    wrong_email, wrong_number = [
        await call_tool(store.service, "look-up-order", JACKET | wrong, key="key")
        for wrong in ({"email": "sam@example.com"}, {"order_id": "0000000000"})
    ]
    assert (wrong_email.receipt.status, wrong_email.mend) == ("mendable", ("order_id", "email"))
    assert wrong_email.model_dump(exclude="receipt") == wrong_number.model_dump(exclude="receipt")


@pytest.mark.parametrize(
    ("number", "owner", "speed", "status", "line"),
    [
        ("5550001111", "ana", "overnight", "ok", "shipping.done"),
        ("6660007777", "sam", "standard", "ok", "shipping.done"),
        ("6660007777", "sam", "express", "denied", "shipping.same"),
        ("4440002222", "sam", "express", "denied", "shipping.too-late"),
        ("1234567890", "ana", "express", "denied", "shipping.too-late"),
        ("5550001111", "sam", "express", "denied", "order.not-found"),
    ],
)
async def test_the_speed_changes_only_before_shipping(
    store, shop, number, owner, speed, status, line
):
    expected = {order.number: order.speed for order in await shop.sample_orders()}
    if status == "ok":
        expected[number] = speed
    values = {"order_id": number, "email": f"{owner}@example.com", "speed": speed}
    finished = await call_tool(store.service, "change-speed", values)
    assert (finished.receipt.status, finished.say) == (status, line)
    assert {order.number: order.speed for order in await shop.sample_orders()} == expected


async def test_an_interrupted_change_of_speed_is_found_to_have_happened(store):
    call = store.service, "change-speed", JACKET | {"speed": "express"}
    await call_tool(*call)
    assert (await call_tool(*call, interrupted_since=datetime.now(UTC))).receipt.status == "ok"
