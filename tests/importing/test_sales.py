"""What each item cost, and what is left to refund."""

from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from support.exports import orders_in, shopify_item, shopify_order, woo_order

CUP = "name:Cup|quantity:1|total:40.00"


def prices(order):
    return {item.name: str(item.price) for item in order.items} | {"": f"{order.shipping:.2f}"}


@pytest.mark.parametrize(
    ("first", "kettle", "cup", "shipping"),
    [
        ({"total": "65.00"}, "40.00", "20.00", "5.00"),
        ({"subtotal": "54", "discount_amount": "6", "total": "59"}, "36.00", "18.00", "5.00"),
        (
            {"discount_amount": "6", "lineitem_discount": "6", "total": "59"},
            "34.00",
            "20.00",
            "5.00",
        ),
        ({"subtotal": "60", "discount_amount": "5", "total": "60"}, "40.00", "20.00", "0.00"),
        ({"taxes": "6", "tax_1_name": "Tax 10%", "total": "71"}, "44.00", "22.00", "5.00"),
        ({"taxes": "6.5", "tax_1_name": "Tax 10%", "total": "71.5"}, "44.00", "22.00", "5.50"),
        ({"taxes": "10.83", "tax_1_name": "VAT 20%", "total": "65"}, "40.00", "20.00", "5.00"),
        ({"taxes": "2", "lineitem_taxable": "FALSE", "total": "67"}, "40.00", "22.00", "5.00"),
    ],
)
def test_shopify_shares_out_discounts_and_tax(tmp_path, first, kettle, cup, shipping):
    rows = [
        shopify_item(item="Cup", price="10", quantity="2"),
        shopify_order(shipping="5", **first),
    ]
    [order] = orders_in(tmp_path, rows)
    assert prices(order) == {"Kettle": kettle, "Cup": cup, "": shipping}
    assert order.total.amount == Decimal(first["total"])


@pytest.mark.parametrize(
    ("row", "state", "left"),
    [
        (shopify_order(refunded_amount="15", financial_status="partially_refunded"), "shipped", 25),
        (shopify_order(financial_status="refunded"), "shipped", 0),
        (shopify_order(financial_status="pending", fulfillment_status=""), "unshipped", 0),
        (shopify_order(financial_status="partially_paid", outstanding_balance="30"), "shipped", 10),
        (shopify_order(cancelled_at="2025-03-05", refunded_amount="40"), "cancelled", 0),
        (woo_order(CUP, status="wc-processing"), "unshipped", 40),
        (woo_order(CUP, status="On hold"), "unshipped", 0),
        (woo_order(CUP, status="cancelled"), "cancelled", 0),
        (woo_order(CUP, refund_items="amount:5|reason:late;amount:2.50|reason:"), "shipped", 32.5),
    ],
)
def test_state_and_what_is_left(tmp_path, row, state, left):
    [order] = orders_in(tmp_path, [row])
    assert (order.state, order.left_to_refund().amount) == (state, left)


def test_items_of_one_name_are_merged_or_told_apart(tmp_path):
    rows = [shopify_order(total="110"), shopify_item(), shopify_item(price="30")]
    [order] = orders_in(tmp_path, rows)
    assert [(x.name, x.quantity) for x in order.items] == [("Kettle", 2), ("Kettle (2)", 1)]


def test_details_survive_unless_a_spreadsheet_has_rounded_them(tmp_path):
    row = shopify_order(
        fulfilled_at="2025-03-05 23:30:00 -0500",
        payment_reference="pi_3Nx",
        id="5.5E+12",
        shipping_address1="1 Elm St",
        shipping_zip="2139",
        shipping_country="US",
    )
    [order] = orders_in(tmp_path, [row], ZoneInfo("Europe/Paris"))
    assert (order.payment, order.id, order.address.postcode) == ("pi_3Nx", "", "02139")
    assert order.shipped_on == date(2025, 3, 6)


def test_no_shipping_date_is_made_up(tmp_path):
    [order] = orders_in(tmp_path, [shopify_order(fulfillment_status="fulfilled", fulfilled_at="")])
    assert (order.state, order.shipped_on) == ("shipped", None)


def test_woocommerce_packed_items(tmp_path):
    row = woo_order(
        "name:Tea | loose: 1kg &amp; tin|sku:1|quantity:2|total:30.00|tax:3.00|meta:Note:a|total:1",
        "name:Cup|quantity:1|total:10.00|tax:2.00|refunded:10.00",
        order_total="50.50",
        shipping_total="5",
        shipping_tax_total="0.5",
        refunded_total="12",
        transaction_id="ch_1",
    )
    [order] = orders_in(tmp_path, [row])
    assert prices(order) == {"Tea | loose: 1kg & tin": "33.00", "Cup": "12.00", "": "5.50"}
    assert ([x.returned for x in order.items], order.goodwill, order.payment) == ([0, 1], 0, "ch_1")


@pytest.mark.parametrize(
    "text",
    [
        "order_number,order_date,status,billing_email,order_total,tax_total,"
        "item_name,item_quantity,item_total\n"
        "55,2025-03-04,completed,e@example.com,44,4,Tea,2,30\n"
        "55,2025-03-04,completed,e@example.com,44,4,Cup,1,10\n",
        "Order Number,Order Date,Order Status,Email (Billing),Order Total Amount,"
        "Order Total Tax Amount,Item Name,Quantity (- Refund),Item Cost\n"
        "55,2025-03-04 10:30,Completed,e@example.com,44,4,Tea,2,15\n"
        "55,2025-03-04 10:30,Completed,e@example.com,44,4,Cup,1,10\n",
    ],
)
def test_woocommerce_with_a_row_for_each_item(tmp_path, text):
    [order] = orders_in(tmp_path, text)
    assert prices(order) == {"Tea": "33.00", "Cup": "11.00", "": "0.00"}


@pytest.mark.parametrize(("level", "risk"), [("HIGH", "high"), ("Medium", None), ("", None)])
def test_shopifys_risk_level(tmp_path, level, risk):
    [order] = orders_in(tmp_path, [shopify_order(risk_level=level)])
    assert (order.risk, order.payouts) == (risk, ())


@pytest.mark.parametrize(
    "row", [shopify_order(refunded_amount="15"), woo_order(CUP, refund_items="amount:5;amount:10")]
)
def test_what_was_refunded_is_one_payout_with_no_day(tmp_path, row):
    [order] = orders_in(tmp_path, [row])
    assert [(str(each.amount), each.on) for each in order.payouts] == [("15.00", None)]


def test_a_gift_card_is_known_by_its_name(tmp_path):
    cards = ["Tea Shop Gift Card - $40.00", "eGift card", "GIFT VOUCHER 40"]
    rows = [shopify_item(item=name) for name in [*cards, "Gift card holder", "Gift box"]]
    [order] = orders_in(tmp_path, [shopify_order(total="240"), *rows])
    assert [item.name for item in order.items if item.gift_card] == cards
