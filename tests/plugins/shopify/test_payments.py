from decimal import Decimal

import pytest

from handrail import BackEndError, Money, Payout
from handrail_shopify.payments import ShopifyPayments

CARD = "shopify_payments"


@pytest.fixture
def pay(admin, held, look_up):
    held.add("boots", "100.00")

    async def pay(amount, kind="refund", item="boots", quantity=1, key="key-1"):
        money = Money(Decimal(amount), held.currency)
        payout = Payout(
            kind=kind, order=held.name, item=item, quantity=quantity, amount=money, key=key
        )
        return await ShopifyPayments(admin).pay(await look_up(), payout)

    return pay


async def test_a_split_payment_refills_the_gift_card_first(held, pay):
    held.pay(70)
    held.pay(30, "gift_card")
    await pay(20, "partial", quantity=0)
    await pay(80, key="key-2")
    assert held.moved() == [("gift_card", "20.00"), ("gift_card", "10.00"), (CARD, "70.00")]


async def test_a_return_after_a_partial_refund_leaves_no_goodwill(held, pay, look_up):
    held.add("cap", "10.00")
    held.pay(110)
    await pay(15, "partial", quantity=0)
    await pay(85, key="key-2")
    order = await look_up()
    assert (order.goodwill, order.left_to_refund().amount) == (0, 10)


@pytest.mark.parametrize(("kind", "to"), [("refund", CARD), ("credit", "shopify_store_credit")])
async def test_it_pays_the_right_line_in_the_customers_currency(held, pay, kind, to):
    held.currency = "JPY"
    held.lines.clear()
    held.add("boots", "900.0")
    held.add("boots", "1500.0")
    held.pay(2400)
    assert await pay("1500.0", kind, "boots (2)") == "paid"
    assert held.moved() == [(to, "1500")]
    assert [line["refundableQuantity"] for line in held.lines] == [1, 0]


async def test_a_pending_refund_is_pending_and_counts(far_end, admin, held, pay, look_up):
    held.pay(100)
    far_end.statuses = ["PENDING"]
    assert await pay(40, "partial", quantity=0) == "pending"
    order = await look_up()
    assert await ShopifyPayments(admin).find_payout(order, "key-1") == "pending"
    assert (order.items[0].partly_refunded, order.refundable) == (40, 60)


@pytest.mark.parametrize(
    ("statuses", "said"), [(["FAILURE"] * 2, "none of it"), (["SUCCESS", "FAILURE"], "only 30.00")]
)
async def test_a_refund_whose_money_did_not_move_is_not_paid(far_end, held, pay, statuses, said):
    held.pay(30, "gift_card")
    held.pay(70)
    far_end.statuses = statuses
    for _ in range(2):
        with pytest.raises(BackEndError, match=said) as raised:
            await pay(100)
        assert (raised.value.unsure, len(held.refunds)) == (True, 1)


@pytest.mark.parametrize(
    ("payment", "kind", "said"),
    [
        ((100, "Cash on Delivery", True), "refund", "paid by Cash on Delivery"),
        ((60,), "refund", "only 60.00 USD"),
        ((0,), "refund", "only 0.00 USD"),
        ((60,), "credit", "more than was paid"),
    ],
)
async def test_what_shopify_cannot_pay_is_refused_whole(held, pay, payment, kind, said):
    held.pay(*payment)
    with pytest.raises(BackEndError, match=said) as raised:
        await pay(100, kind)
    assert (raised.value.unsure, held.refunds) == (False, [])


async def test_a_key_still_in_use_is_no_refusal(far_end, held, pay):
    held.pay(100)
    errors = [{"message": "This request is currently in progress, please try again."}]
    far_end.replies["Refund"] = [{"data": {"refundCreate": {"refund": None, "userErrors": errors}}}]
    with pytest.raises(BackEndError) as raised:
        await pay(100)
    assert raised.value.unsure


async def test_a_repeat_pays_once_before_the_order_shows_the_first(held, pay):
    held.pay(100)
    await pay(10, "goodwill", None, 0)
    held.refunds[0]["note"] = None
    assert await pay(10, "goodwill", None, 0) == "paid"
    assert len(held.refunds) == 1
