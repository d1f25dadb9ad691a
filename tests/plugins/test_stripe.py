from dataclasses import replace
from decimal import Decimal

import pytest

from handrail import BackEndError, Item, Money, PastPayout, Payout
from handrail.service.problems import DefinitionError
from handrail.testing import BackEndContract
from handrail.testing.contract import ANA
from support.refund_stories import RefundStories, agree, at_read_back, store_on, told
from support.stripe_api import FakeStripe, error
from support.stripe_api import store as store


@pytest.fixture
def far_end():
    with FakeStripe() as fake:
        yield fake


def restock(store, socks=None, **fields):
    """Change order 1001 in the back end that holds it."""
    order = (shelf := store.back_ends[0])["1001"]
    items = [order.items[0], replace(order.items[1], **socks or {})]
    shelf["1001"] = replace(order, **{"items": items} | fields)


async def find(store):
    return await store.back_ends[1].find_order("1001", ANA)


async def pay(store, amount="120.00", item="boots", key="key-1"):
    order = await find(store)
    money = Money(Decimal(amount), order.total.currency)
    payout = Payout(kind="refund", order="1001", item=item, quantity=1, amount=money, key=key)
    return await store.back_ends[1].pay(order, payout)


async def failure(attempt):
    with pytest.raises(BackEndError) as caught:
        await attempt
    return caught.value


def priced(store, far_end, amount, currency):
    boots = Item(name="boots", price=Money(Decimal(amount), currency))
    restock(store, items=[boots], payment=far_end.charge(10**6, currency=currency.lower()))


class TestStripe(RefundStories, BackEndContract):
    async def test_the_customer_is_not_told_that_a_pending_refund_is_done(self, desk, far_end):
        far_end.next_refund = {"status": "pending"}
        await agree(customer := await at_read_back(desk))
        said = await told(customer)
        assert "hasn't confirmed" in said and "I've refunded" not in said


@pytest.mark.parametrize(
    ("amount", "currency", "minor"),
    [("19.99", "EUR", 1999), ("500", "JPY", 500), ("500", "ISK", 50000), ("5.120", "KWD", 5120)],
)
async def test_an_amount_goes_and_returns_in_minor_units(store, far_end, amount, currency, minor):
    priced(store, far_end, amount, currency)
    await pay(store, amount)
    assert far_end.refunds[0]["amount"] == minor
    order = await find(store)
    assert (order.paid_back(), order.goodwill) == (Decimal(amount), 0)
    assert order.refundable / Decimal(amount) == pytest.approx(Decimal(10**6 - minor) / minor)


@pytest.mark.parametrize(("amount", "currency"), [("5.124", "KWD"), ("500", "UGX")])
async def test_an_amount_in_doubt_is_not_sent(store, far_end, amount, currency):
    priced(store, far_end, amount, currency)
    assert currency in str(await failure(pay(store, amount)))
    assert far_end.refunds == []


@pytest.mark.parametrize(
    ("charge", "said"),
    [
        ({"currency": "eur"}, "Stripe charged EUR"),
        ({"disputed": True}, "disputed"),
        ({"captured": False}, "not been collected"),
        ({"status": "pending"}, "not been collected"),
    ],
)
async def test_a_charge_that_needs_a_person_is_not_refunded(store, far_end, charge, said):
    far_end.charges["ch_0"] |= charge
    failed = await failure(pay(store))
    assert said in str(failed) and not failed.unsure and far_end.refunds == []


@pytest.mark.parametrize("payment", ["", "PAYPAL-1", "pi_other", "ch_0/../../refunds"])
async def test_an_order_paid_elsewhere_is_found_but_not_refunded(store, far_end, payment):
    restock(store, payment=payment)
    assert await find(store) == store.back_ends[0]["1001"]
    assert "no charge" in str(await failure(pay(store)))


@pytest.mark.parametrize("status", ["pending", "requires_action"])
async def test_an_unfinished_refund_counts_until_it_fails(store, far_end, status):
    far_end.next_refund = {"status": status}
    assert await pay(store) == "pending"
    order = await find(store)
    assert (order.items[0].kept, await store.back_ends[1].find_payout(order, "key-1")) == (
        0,
        "pending",
    )
    far_end.refunds[0]["status"] = "failed"
    assert (await find(store)).paid_back() == 0
    assert await store.back_ends[1].find_payout(order, "key-1") is None


@pytest.mark.parametrize("status", ["failed", "canceled"])
async def test_a_refund_that_fails_at_once_is_a_failure(store, far_end, status):
    far_end.next_refund = {"status": status, "failure_reason": "expired_or_canceled_card"}
    failed = await failure(pay(store))
    assert "expired_or_canceled_card" in str(failed) and not failed.unsure


@pytest.mark.parametrize(
    ("answer", "unsure"),
    [
        (error(400, "Too large.", "amount_too_large"), False),
        (error(400, "Other parameters.", type="idempotency_error"), True),
        (error(409, "In use.", "idempotency_key_in_use"), True),
        ((200, b"<html>"), True),
    ],
)
async def test_only_a_plain_refusal_is_sure(store, far_end, answer, unsure):
    far_end.instead["POST"] = answer
    assert (await failure(pay(store))).unsure == unsure


@pytest.mark.parametrize("copied", [{}, {"socks": {"returned": 1}}, {"goodwill": Decimal("6.67")}])
async def test_a_refund_counts_once_however_the_shop_copies_it(store, copied):
    await pay(store, "6.67", "socks")
    restock(store, **copied)
    order = await find(store)
    assert (order.items[1].returned, order.paid_back()) == (1, Decimal("6.67"))
    assert (await store.back_ends[-1].recent_orders(ANA))[1] == order


async def test_what_the_shop_paid_back_another_way_still_counts(store):
    restock(store, socks={"returned": 1}, goodwill=Decimal(10))
    await pay(store, "6.66", "socks")
    for returned in (1, 2):
        restock(store, socks={"returned": returned})
        order = await find(store)
        assert (order.items[1].returned, order.paid_back()) == (2, Decimal("23.33"))


async def test_every_refund_from_the_dashboard_counts(store, far_end):
    restock(store, payment="ch_0")
    for _ in range(101):
        far_end.book("ch_0", 100)
    order = await find(store)
    assert (order.goodwill, order.left_to_refund(order.items[0]).amount) == (101, 39)


@pytest.mark.parametrize(
    ("charge", "shops", "risk"),
    [
        ({"disputed": True, "currency": "eur"}, "high", "disputed"),
        ({"outcome": {"risk_level": "elevated"}}, None, "high"),
        ({"outcome": {"risk_level": "highest"}}, "disputed", "disputed"),
        ({"outcome": {"risk_level": "normal"}}, None, None),
        ({"outcome": None}, "high", "high"),
    ],
)
async def test_the_worse_of_stripes_risk_and_the_shops_stands(store, far_end, charge, shops, risk):
    far_end.charges["ch_0"] |= charge
    restock(store, risk=shops)
    assert (await find(store)).risk == risk


async def test_refunds_are_listed_once_with_stripes_status(store, far_end):
    for minor, status in [(500, "failed"), (600, "pending"), (700, "succeeded")]:
        far_end.book("ch_0", minor)["status"] = status
    copy = PastPayout(amount=Money(Decimal(6), "USD"))
    restock(store, payouts=[replace(copy, credit=True), copy])
    credit, *refunds = (await find(store)).payouts
    listed = [(each.amount.amount, each.status) for each in refunds]
    assert credit.credit and listed == [(5, "failed"), (6, "pending"), (7, "paid")]
    assert str(refunds[0].on) == "2026-01-05"


async def test_an_order_is_not_reported_without_its_refunds(store, far_end):
    far_end.instead["GET"] = far_end.fail(503)
    assert "503" in str(await failure(find(store)))


async def test_the_check_names_a_missing_permission_and_a_bad_key(store, far_end):
    far_end.instead["POST"] = error(403, "Enable Refunds Write.")
    faults = [each for each in await store.back_ends[2].check() if each.fix]
    assert [each.what for each in faults] == ["Make refunds", "Use a live key"]
    far_end.instead["GET"] = error(401, "Invalid API Key provided: sk_test_****rail")
    (finding,) = await store.back_ends[2].check()
    assert "does not accept" in finding.fix and "sk_test" not in finding.fix


def test_it_needs_orders_and_a_secret_key(store, far_end, tmp_path, monkeypatch):
    table = f'[plugins.stripe]\napi_url = "{far_end.url}"'
    with pytest.raises(DefinitionError, match="holds no orders"):
        store_on(tmp_path, table)
    monkeypatch.setenv("STRIPE_API_KEY", "pk_test_1")
    with pytest.raises(DefinitionError, match="publishable"):
        store_on(tmp_path, f"[plugins.shelf]\n{table}")
