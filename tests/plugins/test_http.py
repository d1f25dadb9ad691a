import threading
from dataclasses import replace
from datetime import date
from decimal import Decimal
from http.server import HTTPServer

import pytest

import handrail as h
from handrail.service.problems import DefinitionError
from handrail.testing import BackEndContract
from support.own_shop import ENDPOINTS, SECRET, OwnShop, reference_server
from support.refund_stories import RefundStories, store_on

ANA = "ana@example.com"


@pytest.fixture(autouse=True)
def secret(monkeypatch):
    monkeypatch.setenv("SHOP_SIGNING_SECRET", SECRET)


@pytest.fixture
def far_end():
    with OwnShop() as shop:
        yield shop


def store_at(tmp_path, url, endpoints=ENDPOINTS):
    kinds = ["refund", "credit", "partial", "goodwill"]
    table = f'[plugins.http]\nurl = "{url}"\nendpoints = {endpoints}\npayout_kinds = {kinds}'
    return store_on(tmp_path, table)


@pytest.fixture
def store(tmp_path, far_end):
    return store_at(tmp_path, far_end.url)


def part(store, protocol):
    return next((each for each in store.back_ends if isinstance(each, protocol)), None)


async def fixes(store):
    return {each.what: each.fix for each in await part(store, h.SelfCheck).check() if each.fix}


class TestHttp(RefundStories, BackEndContract):
    pass


async def test_the_reference_server_serves_as_it_is_written(tmp_path):
    with HTTPServer(("127.0.0.1", 0), reference_server()["Handler"]) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            store = store_at(tmp_path, f"http://127.0.0.1:{server.server_port}/handrail")
            assert await fixes(store) == {}
            assert str((await part(store, h.Orders).find_order("#1001", ANA)).total) == "120.00"
        finally:
            server.shutdown()


async def test_a_cancellation_names_the_amount_that_was_read_back(store, far_end):
    order = await part(store, h.Orders).find_order("1002", ANA)
    await part(store, h.Cancellations).cancel(replace(order, goodwill=Decimal(5)), "key")
    assert b'"80.00"' in far_end.received[-1].body


def test_only_the_named_endpoints_are_supplied(tmp_path, far_end):
    store = store_at(tmp_path, far_end.url, ["cancel"])
    protocols = [h.Orders, h.Cancellations, h.Payments, h.OrderHistory, h.Addresses, h.Accounts]
    assert [each for each in protocols if part(store, each)] == [h.Orders, h.Cancellations]


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"state": "sent"}, "order.state: "),
        ({"currency": "dollars"}, "order.currency: "),
        ({"email": None}, "order.email: Field required"),
        ({"items": [{"name": "boots", "price": "-1"}]}, "order.items.0.price: "),
        ({"items": [{"name": "boots", "price": "1", "retuned": 1}]}, "order.items.0.retuned: "),
        ({"items": [{"name": "boots", "price": "1"}] * 2}, "order.items: Give each item a name"),
        ({"shipped_on": None, "delivered_on": None}, "needs shipped_on or delivered_on"),
        ({"parcels": [{"contents": {"boot": 1}}]}, "exactly as in items"),
        ({"risk": "low"}, "order.risk: "),
    ],
)
async def test_a_wrong_reply_names_its_field(store, far_end, fields, named):
    far_end.endpoints["find-order"] = lambda data: {"order": far_end.orders["1001"] | fields}
    with pytest.raises(h.BackEndError, match=named):
        await part(store, h.Orders).find_order("1001", ANA)


async def test_json_numbers_and_nulls_are_read_exactly(store, far_end):
    items = [{"name": "socks", "price": 19.99, "id": 7, "returned": None}]
    far_end.orders["1001"] |= {"number": 1001, "items": items, "shipping": None}
    order = await part(store, h.Orders).find_order("1001", ANA)
    assert (order.number, order.items[0].id, str(order.total.amount)) == ("1001", "7", "19.99")


async def test_parcels_payouts_risk_and_exclusions_are_read(store, far_end):
    far_end.orders["1001"] |= {
        "items": [{"name": "boots", "price": "9", "final_sale": True, "gift_card": True}],
        "parcels": [{"contents": {"boots": 1}, "expected_on": "2027-01-31"}],
        "payouts": [{"amount": "5", "status": "failed"}],
        "risk": "disputed",
    }
    order = await part(store, h.Orders).find_order("1001", ANA)
    assert order.parcels == [h.Parcel(contents={"boots": 1}, expected_on=date(2027, 1, 31))]
    assert order.payouts == [h.PastPayout(amount=h.Money(Decimal(5), "USD"), status="failed")]
    assert order.risk == "disputed" and order.items[0].final_sale and order.items[0].gift_card


async def test_the_check_reads_the_products_and_wants_both_of_a_pair(store, far_end):
    del far_end.endpoints["close-return"], far_end.names["PRODUCTS"]["boots"]["currency"]
    products, returns = (await fixes(store)).values()
    assert "products.0.currency" in products and "close-return" in returns


async def test_a_shop_that_matches_loosely_shows_nobody_anothers_order(store, far_end):
    far_end.endpoints["find-order"] = lambda data: {"order": far_end.orders["10010"]}
    far_end.endpoints["recent-orders"] = lambda data: {"orders": [far_end.orders["10010"]]}
    assert await part(store, h.Orders).find_order("10010", ANA) is None
    assert await part(store, h.OrderHistory).recent_orders(ANA) == []


@pytest.mark.parametrize(
    ("answer", "unsure", "words"),
    [
        ((200, b"<html>Welcome"), True, "reply to cancel will not do"),
        ((200, {"done": False}), True, "done: "),
        ((303, b"", {"Location": "/orders"}), True, "303"),
        ((409, {"message": "It is packed."}), False, "409 Conflict. It is packed."),
    ],
)
async def test_only_a_refusal_promises_that_nothing_changed(store, far_end, answer, unsure, words):
    far_end.answer = lambda request: answer
    with pytest.raises(h.BackEndError, match=words) as raised:
        await part(store, h.Cancellations).cancel(BackEndContract.orders[1], "key-1")
    assert (raised.value.unsure, len(far_end.received)) == (unsure, 1)


async def test_a_reset_is_asked_for_with_its_key(tmp_path, far_end):
    far_end.endpoints["send-reset"] = lambda data: {"done": True}
    await part(store_at(tmp_path, far_end.url, ["send-reset"]), h.Accounts).send_reset(ANA, "k")
    assert far_end.received[0].json == {"type": "send-reset", "data": {"email": ANA, "key": "k"}}


async def test_the_check_finds_a_missing_endpoint_and_an_unguarded_shop(store, far_end):
    del far_end.endpoints["find-payout"]
    assert list(await fixes(store)) == ["The shop has the endpoint find-payout"]
    far_end.answer = lambda request: (200, {"endpoints": []})
    assert "The shop refuses a wrong signature" in await fixes(store)


async def test_a_wrong_secret_is_named_and_never_shown(tmp_path, far_end, monkeypatch):
    monkeypatch.setenv("SHOP_SIGNING_SECRET", "whsec_" + "b3RoZXI" * 8)
    (fix,) = (await fixes(store_at(tmp_path, far_end.url))).values()
    assert "401" in fix and "SHOP_SIGNING_SECRET" in fix
    monkeypatch.setenv("SHOP_SIGNING_SECRET", "hunter2")
    with pytest.raises(DefinitionError, match="random bytes") as raised:
        store_at(tmp_path, far_end.url)
    assert "hunter2" not in str(raised.value)
