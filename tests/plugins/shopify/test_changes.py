from dataclasses import replace

import pytest

from handrail import Address, BackEndError
from handrail_shopify import changes
from support.refund_stories import store_on
from support.shopify import TOKEN
from support.tool_calls import call_tool

NEW = Address(name="Kim de Wit", line1="2 Elm St", city="Leeds", postcode="LS1 4AP", country="GB")
BLOCKED = {"jobResult": None, "orderCancelUserErrors": [{"message": "It has an active return"}]}


@pytest.fixture
def shopify(admin, held, monkeypatch):
    monkeypatch.setattr(changes, "PAUSES", [0] * 3)
    held.add("boots", "100.00")
    held.pay(100)
    return changes.ShopifyChanges(admin)


async def test_a_cancellation_waits_for_its_job_and_is_made_once(shopify, far_end, held, look_up):
    far_end.job = ["STARTED", "STARTED", "SUCCEEDED"]
    order = await look_up()
    await shopify.cancel(order, "key-1")
    await shopify.cancel(order, "key-1")
    assert ((await look_up()).state, far_end.refunded()) == ("cancelled", ["100"])


@pytest.mark.parametrize(
    ("trouble", "said", "unsure"),
    [
        ({"replies": {"Cancel": [{"data": {"orderCancel": BLOCKED}}]}}, "active return", False),
        ({"job": ["FAILED"]}, "location is deactivated", True),
        ({"job": ["STARTED"] * 3}, "has not finished", True),
        ({"replies": {"Cancelling": [(403, {})]}}, "accepted the cancellation.*403", True),
        ({"statuses": ["FAILURE"]}, "cancelled, but 100 USD was not refunded", True),
    ],
)
async def test_a_troubled_cancellation_says_so(shopify, far_end, look_up, trouble, said, unsure):
    vars(far_end).update(trouble)
    with pytest.raises(BackEndError, match=said) as raised:
        await shopify.cancel(await look_up(), "key-1")
    assert (raised.value.unsure, far_end.refunded()) == (unsure, [])


async def test_a_cancellation_whose_refund_failed_is_not_called_done(
    shopify, far_end, held, tmp_path, monkeypatch
):
    monkeypatch.setenv("SHOPIFY_TOKEN", TOKEN)
    store = store_on(tmp_path, f'[plugins.shopify]\nshop = "{far_end.url}"')
    far_end.statuses = ["FAILURE"]
    values = {"order_id": "2001", "email": held.email, "refundable": "100.00"}
    finished = await call_tool(store.service, "cancel-order", values)
    assert (finished.receipt.status, bool(held.cancelledAt)) == ("unknown", True)
    assert "was not refunded" in finished.note


async def test_an_order_paid_by_hand_is_left_for_staff_to_cancel(shopify, held, look_up):
    held.payments[0] |= {"gateway": "Bank Deposit", "manualPaymentGateway": True}
    with pytest.raises(BackEndError, match="Bank Deposit"):
        await shopify.cancel(await look_up(), "key-1")
    assert not held.cancelledAt


async def test_an_order_that_a_warehouse_has_taken_is_not_changed(shopify, held, look_up):
    order = await look_up()
    held.displayFulfillmentStatus = "IN_PROGRESS"
    for change in (shopify.cancel(order, "key-1"), shopify.change_address(order, NEW)):
        with pytest.raises(BackEndError, match="being packed"):
            await change
    assert (held.cancelledAt, held.shippingAddress) == (None, None)


async def test_a_new_address_keeps_the_phone_and_the_surname(shopify, held, look_up):
    kept = {"firstName": "Kim", "lastName": "de Wit", "phone": "+441134960000"}
    held.address_to(kept | {"countryCode": "US", "provinceCode": "CO"})
    await shopify.change_address(await look_up(), NEW)
    assert (await look_up()).address == NEW
    assert kept.items() <= held.shippingAddress.items()


async def test_a_refused_address_gives_shopifys_reason(shopify, look_up):
    with pytest.raises(BackEndError, match="Enter a ZIP code") as raised:
        await shopify.change_address(await look_up(), replace(NEW, postcode=""))
    assert not raised.value.unsure


async def test_store_credit_already_given_is_not_refunded_again(shopify, far_end, held, look_up):
    held.refund([(None, "20.00")])
    with pytest.raises(BackEndError, match=r"would refund 100\.00 USD.*only 80\.00") as raised:
        await shopify.cancel(await look_up(), "key-1")
    assert (raised.value.unsure, held.cancelledAt, far_end.refunded()) == (False, None, ["20.00"])
