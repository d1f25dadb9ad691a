from datetime import UTC, date
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from handrail import Money, Parcel
from handrail_shopify.shop import ShopifyShop
from support.shopify_orders import ShopifyOrder

MONDAY, TUESDAY, FRIDAY = (f"2026-01-{day:02}T03:00:00Z" for day in (5, 6, 9))


@pytest.mark.parametrize(("included", "price"), [(False, "93.50"), (True, "85.00")])
async def test_a_price_is_what_the_customer_paid(held, look_up, included, price):
    held.currency, held.taxesIncluded = "EUR", included
    held.add("boots", "100.00", 2, discounts=["10.00", "5.00"], taxes=["6.00", "2.50"])
    held.total += Decimal("4.95")
    held.pay(held.total)
    order = await look_up()
    assert order.items[0].price == Money(Decimal(price), "EUR")
    assert (order.shipping, order.left_to_refund().amount) == (Decimal("4.95"), held.total)


async def test_every_line_is_read_and_has_a_name_of_its_own(held, look_up):
    for name in ["cap (2)", *["cap"] * 74]:
        held.add(name, "1.00")
    items = (await look_up()).items
    assert [item.id for item in items] == [line["id"] for line in held.lines]
    assert [item.name for item in items[:3]] == ["cap (2)", "cap", "cap (3)"]
    assert len({item.name for item in items}) == 75


@pytest.mark.parametrize("paid", [0, 30])
async def test_no_more_is_refundable_than_was_paid(held, look_up, paid):
    held.add("boots", "100.00")
    held.pay(paid)
    order = await look_up()
    assert order.left_to_refund(order.items[0]).amount == paid


async def test_refunds_made_in_shopifys_admin_count(held, look_up):
    held.add("socks", "30.00", 3)
    held.add("boots", "100.00")
    held.total += 5
    held.pay(135)
    (card,) = held.payments
    held.refund([(card, "15.00")], [(held.lines[0], 1)], "one pair, and the shipping")
    held.refund([(card, "40.00")], statuses=["PENDING"])
    held.refund([(card, "7.00")], statuses=["FAILURE"])
    order = await look_up()
    assert ([item.returned for item in order.items], order.goodwill) == ([1, 0], 45)
    assert order.left_to_refund(order.items[1]).amount == 80
    listed = [(each.amount.amount, each.status) for each in order.payouts]
    assert listed == [(15, "paid"), (40, "pending"), (7, "failed")]


async def test_a_line_taken_back_for_less_does_not_hide_goodwill(held, look_up):
    held.add("socks", "30.00")
    held.add("boots", "100.00")
    held.pay(130)
    held.refund([], [(held.lines[0], 1)])
    held.refund([(None, "10.00")])
    order = await look_up()
    assert (order.goodwill, [each.credit for each in order.payouts]) == (10, [True])


async def test_an_order_is_delivered_once_all_of_it_has_arrived(held, look_up):
    held.add("boots", "100.00")
    held.send(MONDAY, status="CANCELLED")
    assert (await look_up()).state == "unshipped"
    held.send(TUESDAY, deliveredAt=TUESDAY)
    held.displayFulfillmentStatus = "PARTIALLY_FULFILLED"
    assert (await look_up()).state == "shipped"
    held.send(MONDAY, trackingInfo=[{"number": "1Z9", "url": "https://parcels.example/1Z9"}])
    order = await look_up()
    assert (order.state, order.tracking) == ("shipped", "1Z9")
    assert order.tracking_link == "https://parcels.example/1Z9"
    held.fulfillments[-1] |= {"displayStatus": "PICKED_UP", "updatedAt": FRIDAY}
    order = await look_up(ZoneInfo("America/Denver"))
    assert (order.state, order.delivered_on) == ("delivered", date(2026, 1, 8))


async def test_an_order_with_nothing_to_send_is_delivered_when_placed(held, look_up):
    held.add("class", "40.00")
    held.displayFulfillmentStatus = "FULFILLMENT_NOT_REQUIRED"
    order = await look_up()
    assert (order.state, order.delivered_on) == ("delivered", order.placed_on)


async def test_only_the_latest_ten_orders_are_listed(far_end, admin):
    for day in range(1, 13):
        order = ShopifyOrder(f"LH-{day}", "Kim@example.com", placed=date(2026, 1, day))
        order.add("cap", "1.00")
        far_end.orders.append(order)
    shop = ShopifyShop(admin, UTC)
    recent = await shop.recent_orders("kim@example.com")
    assert [order.number for order in recent] == [f"LH-{day}" for day in range(12, 2, -1)]
    assert (await shop.find_order(" lh-1 ", "kim@example.com")).number == "LH-1"
    assert await shop.find_order("LH-1\\", "kim@example.com\\") is None


async def test_the_sign_in_page_fits_the_kind_of_accounts(far_end, admin):
    shop = ShopifyShop(admin, UTC)
    assert await shop.sign_in_page() == "https://shopify.com/1/account"
    far_end.accounts = {"customerAccountsVersion": "CLASSIC"}
    assert await shop.sign_in_page() == "https://shop.example/account/login"


async def test_each_fulfilment_is_a_parcel(held, look_up):
    held.add("cap", "30.00", 3)
    held.add("cap", "10.00")
    first, second = held.lines
    held.send(MONDAY, status="CANCELLED")
    held.send(TUESDAY, [(first, 1)], estimatedDeliveryAt=FRIDAY, trackingInfo=[{"number": "1Z9"}])
    held.send(MONDAY, [(first, 2), (second, 1)], deliveredAt=TUESDAY)
    monday, tuesday, friday = (date(2026, 1, day) for day in (5, 6, 9))
    assert (await look_up()).parcels == [
        Parcel(contents={"cap": 2, "cap (2)": 1}, shipped_on=monday, delivered_on=tuesday),
        Parcel(contents={"cap": 1}, shipped_on=tuesday, expected_on=friday, tracking="1Z9"),
    ]


async def test_a_parcel_is_never_listed_in_part(held, look_up):
    for number in range(51):
        held.add(f"cap {number}", "1.00")
    held.send(MONDAY)
    order = await look_up()
    assert (order.state, order.parcels) == ("shipped", [])


@pytest.mark.parametrize(
    ("disputes", "advice", "level", "risk"),
    [
        ([{"id": "1"}], "CANCEL", "HIGH", "disputed"),
        ([], "NONE", "HIGH", "high"),
        ([], "CANCEL", "PENDING", "high"),
        ([], "INVESTIGATE", "MEDIUM", None),
    ],
)
async def test_risk(held, look_up, disputes, advice, level, risk):
    held.add("cap", "1.00")
    held.disputes = disputes
    held.risk = {"recommendation": advice, "assessments": [{"riskLevel": level}]}
    assert (await look_up()).risk == risk
