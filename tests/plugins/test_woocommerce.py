import logging
from dataclasses import replace
from decimal import Decimal

import pytest

from handrail import BackEndError, Money, Payout
from handrail.testing import BackEndContract
from handrail.testing.contract import ANA, ARRIVED, HOME, WAITING
from handrail.testing.samples import BOOTS, JACKET
from support.far_end import LOSE_THE_REPLY
from support.refund_stories import RefundStories, store_on
from support.woocommerce import KEY, SECRET, FakeWooCommerce, error, line


@pytest.fixture
def far_end():
    with FakeWooCommerce(BackEndContract.orders) as fake:
        yield fake


@pytest.fixture
def store(tmp_path, far_end, monkeypatch):
    monkeypatch.setenv("WOOCOMMERCE_KEY", KEY)
    monkeypatch.setenv("WOOCOMMERCE_SECRET", SECRET)
    table = f'[plugins.woocommerce]\nurl = "{far_end.url}"\nstatuses.wc-packed = "unshipped"'
    return store_on(tmp_path, table)


@pytest.fixture
def shop(store):
    return store.back_ends[0]


async def pay(shop, amount="120.00", item="boots", units=1, key="key-1"):
    order, money = await shop.find_order("1001", ANA), Money(Decimal(amount), "USD")
    payout = Payout(kind="refund", order="1001", item=item, quantity=units, amount=money, key=key)
    return await shop.pay(order, payout)


async def cancel(shop):
    await shop.cancel(await shop.find_order("1002", ANA), "key-1")


async def failure(attempt):
    with pytest.raises(BackEndError) as caught:
        await attempt
    return caught.value


async def fixes(store):
    return " ".join(each.fix for each in await store.back_ends[1].check()).strip()


def changes(far_end):
    return [each.json for each in far_end.received if each.method != "GET"]


class TestWooCommerce(RefundStories, BackEndContract):
    pass


async def test_a_number_that_is_not_the_id_is_found_among_many_orders(shop, far_end):
    far_end.stock(ARRIVED, id=77, number="WEB-5")
    far_end.stock(ARRIVED, id=78, number="1003")
    for id in range(1003, 1110):
        far_end.stock(WAITING, id=id, number=f"N{id}")
    assert (await shop.find_order("web-5", ANA)).id == "77"
    assert (await shop.find_order("1003", ANA)).id == "78"
    assert await shop.find_order("77", ANA) is None
    assert len(await shop.recent_orders(ANA)) == 10


async def test_names_are_plain_text_and_unique(shop, far_end):
    names = ["Tee &ndash; <span>Red</span>", "Tee", "Tee"]
    far_end.orders[1001]["line_items"] = [line(n, name, "5") for n, name in enumerate(names)]
    order = await shop.find_order("1001", ANA)
    assert [each.name for each in order.items] == ["Tee \N{EN DASH} Red", "Tee", "Tee (2)"]


async def test_a_price_has_its_tax_and_a_refund_splits_it_out_again(shop, far_end):
    boots = line(1, "boots", "90.00", "18.00", quantity=2) | {"subtotal": "100.00"}
    far_end.stock(ARRIVED, line_items=[boots], shipping_lines=[line(2, "", "5.00")], total="113.00")
    await pay(shop, "54.00")
    order = await shop.find_order("1001", ANA)
    assert (order.items[0].price.amount, order.shipping, order.paid_back()) == (108, 5, 54)
    tax = [{"id": 7, "refund_total": "9.00"}]
    (sent,) = changes(far_end)[0]["line_items"]
    assert sent == {"id": 1, "quantity": 1, "refund_total": "45.00", "refund_tax": tax}


async def test_a_negative_fee_is_shared_among_the_items(shop, far_end):
    far_end.stock(ARRIVED, fee_lines=[line(3, "Loyalty", "-10.00")], total="135.00")
    order = await shop.find_order("1001", ANA)
    assert ([str(each.price) for each in order.items], order.shipping) == (["111.43", "18.57"], 5)


async def test_goods_sold_by_length_are_returned_whole(shop, far_end):
    far_end.stock(ARRIVED, line_items=[line(1, "rope", "120.00", quantity=2.5)])
    await pay(shop, item="rope")
    (rope,) = (await shop.find_order("1001", ANA)).items
    assert (rope.quantity, rope.kept, changes(far_end)[0]["line_items"][0]["quantity"]) == (
        1,
        0,
        2.5,
    )


async def test_refunds_made_in_wp_admin_count(shop, far_end):
    far_end.book(1001, "6.67", [{"id": 2, "quantity": 1, "refund_total": "6.67"}])
    far_end.book(1001, "15.00", [{"id": 1, "quantity": 0, "refund_total": "15.00"}])
    for _ in range(11):
        far_end.book(1001, "1.00")
    order = await shop.find_order("1001", ANA)
    assert [(each.returned, each.partly_refunded) for each in order.items] == [(0, 15), (1, 0)]
    assert (order.goodwill, str(order.left_to_refund())) == (11, "107.33")
    assert [(str(each.amount), each.status) for each in order.payouts[:2]] == [
        ("6.67", "paid"),
        ("15.00", "paid"),
    ]


@pytest.mark.parametrize(
    ("stocked", "status", "state"),
    [
        (ARRIVED, "completed", "shipped"),
        (ARRIVED, "refunded", "shipped"),
        (WAITING, "refunded", "cancelled"),
        (WAITING, "packed", "unshipped"),
        (WAITING, "shipped", "shipped"),
        (WAITING, "checkout-draft", None),
    ],
)
async def test_a_status_gives_a_state(shop, far_end, stocked, status, state):
    far_end.stock(stocked, status=status)
    order = await shop.find_order(stocked.number, ANA)
    assert (order and order.state) == state
    assert bool(order and order.shipped_on) == (state == "shipped")


async def test_an_unknown_status_is_not_guessed_at(store, shop, far_end):
    far_end.stock(WAITING, status="engraving")
    assert "engraving" in str(await failure(shop.find_order("1002", ANA)))
    assert await shop.find_order("1002", "eve@example.com") is None
    assert [each.number for each in await shop.recent_orders(ANA)] == ["1001"]
    assert "Add engraving to `statuses`" in await fixes(store)


async def test_a_repeated_key_is_found_and_not_sent_again(shop, far_end):
    assert [await pay(shop, "6.67", "socks") for _ in range(2)] == ["paid", "paid"]
    assert far_end.refunded() == ["6.67"]


async def test_a_refund_that_the_gateway_has_not_confirmed_stops_all_others(shop, far_end):
    far_end.book(1001, "6.67", reason="Support chat, ref. key-1")
    assert await shop.find_payout(await shop.find_order("1001", ANA), "key-1") is None
    assert (await shop.find_order("1001", ANA)).payouts[0].status == "pending"
    assert (await failure(pay(shop))).unsure
    assert not (await failure(pay(shop, key="key-2"))).unsure
    assert changes(far_end) == []


async def test_a_gateways_error_is_quoted_and_never_retried(shop, far_end):
    far_end.gateway_error = "The card&#039;s issuer timed out."
    failed = await failure(pay(shop))
    assert failed.unsure and "The card's issuer timed out." in str(failed)
    assert len(changes(far_end)) == 1


async def test_too_much_is_refused_before_it_is_sent(shop, far_end):
    assert not (await failure(pay(shop, "140.01"))).unsure
    assert changes(far_end) == []


async def test_a_gateway_may_list_its_features_as_an_object(shop, far_end):
    far_end.gateways["stripe"]["method_supports"] = {"0": "products", "2": "refunds"}
    assert await pay(shop) == "paid"


@pytest.mark.parametrize(
    "fields",
    [
        {"payment_method": "bacs"},
        {"payment_method": "uninstalled"},
        {"payment_method": ""},
        {"status": "completed"},
        {"status": "on-hold", "date_paid_gmt": None},
    ],
    ids=str,
)
async def test_a_cancellation_that_cannot_finish_changes_nothing(shop, far_end, fields):
    far_end.stock(WAITING, **fields)
    assert not (await failure(cancel(shop))).unsure
    assert changes(far_end) == []


async def test_an_unpaid_order_is_cancelled_with_no_refund(shop, far_end):
    far_end.stock(WAITING, status="pending", date_paid_gmt=None, transaction_id="")
    assert (await shop.find_order("1002", ANA)).refundable == 0
    await cancel(shop)
    assert changes(far_end) == [{"status": "cancelled"}]


@pytest.mark.parametrize("step", ["refund", "status"])
async def test_a_cancellation_cut_short_is_finished_without_a_second_refund(shop, far_end, step):
    far_end.stock(WAITING, shipping_lines=[line(2, "", "5.00")], total="90.00")
    if step == "refund":
        far_end.faults = [LOSE_THE_REPLY]
    else:
        far_end.instead["PUT"] = error(403, "blocked", "No.")
    assert (await failure(cancel(shop))).unsure
    far_end.instead = {}
    await cancel(shop)
    assert (far_end.refunded(), far_end.orders[1002]["status"]) == (["90.00"], "cancelled")
    assert [each["refund_total"] for each in changes(far_end)[0]["line_items"]] == ["85.00", "5.00"]


@pytest.mark.parametrize(
    ("fields", "move"),
    [
        ({"status": "completed"}, {}),
        ({}, {"country": "CA"}),
        ({"total_tax": "5"}, {"region": "UT"}),
    ],
)
async def test_an_address_stays_once_shipped_or_if_tax_would_change(shop, far_end, fields, move):
    order = await shop.find_order("1002", ANA)
    far_end.stock(WAITING, **fields)
    assert not (await failure(shop.change_address(order, replace(HOME, **move)))).unsure
    assert changes(far_end) == []


async def test_a_host_that_drops_the_header_works_and_no_key_is_logged(store, far_end, caplog):
    caplog.set_level(logging.INFO)
    far_end.drops_header = True
    await pay(store.back_ends[0])
    assert far_end.refunded() == ["120.00"]
    assert "consumer_secret=" in caplog.text
    assert SECRET not in caplog.text and KEY not in caplog.text
    assert "pass the header on" in await fixes(store)


async def test_the_sign_in_page_is_my_account(shop, far_end):
    assert await shop.sign_in_page() == f"{far_end.url}/?page_id=9"


@pytest.mark.parametrize(
    ("answer", "fix"),
    [
        ((404, b"<html>"), "permalinks are not Plain"),
        ((200, b"<html>"), "could not be read"),
        ((301, b"", {"Location": "https://www.shop.example/wp-json/x"}), "www.shop.example. Corr"),
        (error(401, "woocommerce_rest_cannot_view", "Sorry."), "must be Read/Write"),
    ],
)
async def test_the_check_says_what_to_fix(store, far_end, answer, fix):
    far_end.instead["GET"] = answer
    assert fix in await fixes(store)


async def test_the_check_finds_a_read_only_key_and_manual_gateways(store, far_end):
    assert await fixes(store) == ""
    far_end.writes, far_end.gateways["bacs"]["enabled"] = False, True
    said = await fixes(store)
    assert "does not have write permissions" in said and "Bank transfer" in said


async def test_a_cancellation_pays_no_more_than_was_read_back(shop, far_end):
    partly_paid_by_stripe = replace(await shop.find_order("1002", ANA), goodwill=Decimal(20))
    refusal = await failure(shop.cancel(partly_paid_by_stripe, "key-1"))
    assert ("only 65.00" in str(refusal), refusal.unsure, changes(far_end)) == (True, False, [])


async def test_names_that_differ_only_in_case_are_told_apart(shop, far_end):
    far_end.stock(WAITING, line_items=[line(1, "Cap", "40.00"), line(2, "CAP", "45.00")])
    order = await shop.find_order("1002", ANA)
    assert [item.name for item in order.items] == ["Cap", "CAP (2)"]


@pytest.mark.parametrize(
    ("filed", "marks"),
    [
        ({"tags": [{"name": "Final Sale", "slug": "fs"}]}, (True, False)),
        ({"categories": [{"name": "Last chance", "slug": "final-sale"}]}, (True, False)),
        ({"categories": [{"name": "Gift Cards", "slug": "gifts"}]}, (False, True)),
        ({"type": "pw-gift-card", "status": "draft"}, (False, True)),
        ({"tags": [{"name": "Sale", "slug": "sale"}]}, (False, False)),
    ],
)
async def test_final_sale_and_gift_cards_go_by_the_product(shop, far_end, filed, marks):
    far_end.products[1] |= filed
    items = (await shop.find_order("1001", ANA)).items
    assert [(each.final_sale, each.gift_card) for each in items] == [marks, (False, False)]


async def test_only_what_can_be_bought_is_offered(store, far_end):
    catalogue = store.back_ends[2]
    draft = far_end.sell(BOOTS, status="draft")
    far_end.sell(BOOTS, catalog_visibility="hidden")
    far_end.sell(JACKET, name="boots", purchasable=False, price="")
    far_end.variations[1][0]["stock_status"] = "onbackorder"
    far_end.variations[1][1] |= {"purchasable": False, "price": ""}
    (boots,) = await catalogue.search_products(["boots"])
    assert [(each.name, each.in_stock) for each in boots.variants] == [("Brown / 42", False)]
    assert [await catalogue.find_product(id) for id in (str(draft["id"]), "99")] == [None, None]


async def test_a_common_word_does_not_crowd_out_the_best_match(store, far_end):
    for name in [*["blue cap"] * 30, "blue tent"]:
        far_end.sell(JACKET, name=name)
    found = await store.back_ends[2].search_products(["blue", "tent"])
    assert (found[0].name, len(found)) == ("blue tent", 20)
