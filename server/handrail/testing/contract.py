"""What every back end must do, as tests for its author to inherit."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, TypeVar, cast
from unittest import SkipTest

from handrail.service import shop
from handrail.service.money import Money
from handrail.service.orders import Address, Item, Order, Payout, PayoutKind

T = TypeVar("T")
ANA, SAM = "ana@example.com", "sam@example.com"
HOME = Address(
    name="Ana Ruiz", line1="1 Pine St", city="Denver", region="CO", postcode="80202", country="US"
)


def _usd(amount: str) -> Money:
    return Money(Decimal(amount), "USD")


def _days_ago(days: int) -> date:
    return date.today() - timedelta(days)  # noqa: DTZ011


ARRIVED = Order(
    number="1001",
    email=ANA,
    items=[
        Item(name="boots", price=_usd("120.00")),
        Item(name="socks", price=_usd("20.00"), quantity=3),
    ],
    state="delivered",
    placed_on=_days_ago(8),
    shipped_on=_days_ago(6),
    delivered_on=_days_ago(4),
    address=HOME,
)
WAITING = Order(
    number="1002",
    email=ANA,
    items=[Item(name="jacket", price=_usd("85.00"))],
    state="unshipped",
    placed_on=_days_ago(1),
    address=HOME,
)
ANOTHERS = replace(WAITING, number="10010", email=SAM)


class BackEndContract:
    """Subclass it as `TestSomething`, with a pytest fixture `back_end` that holds `orders`.

    The fixture gives what the plugin's provider builds. Tests of a protocol that it does not
    supply are skipped.
    """

    orders = (ARRIVED, WAITING, ANOTHERS)

    def test_an_order_is_reported_as_it_was_bought(self, back_end: Any) -> None:
        for stocked in self.orders:
            found = _find(back_end, stocked)
            assert found.matches(stocked.number, stocked.email), found
            assert (found.state, _bought(found)) == (stocked.state, _bought(stocked)), found
            assert found.paid_back() == 0, found

    def test_an_order_is_found_only_with_its_own_email(self, back_end: Any) -> None:
        find = _supplier(back_end, shop.Orders).find_order
        assert asyncio.run(find("#1001", ANA.upper())), "a # or a capital hid the order"
        for number, email in [("1001", SAM), ("100", ANA), ("10010", ANA), ("1001", ANA[1:])]:
            assert asyncio.run(find(number, email)) is None, (number, email)

    def test_what_a_customer_types_is_never_a_query(self, back_end: Any) -> None:
        find = _supplier(back_end, shop.Orders).find_order
        for text in ["*", "%", '" OR name:*', "' OR '1'='1", "../orders", "1001?a=b"]:
            assert asyncio.run(find(text, ANA)) is None, text
            assert asyncio.run(find("1001", text)) is None, text

    def test_recent_orders_are_the_customers_own_and_the_latest_first(self, back_end: Any) -> None:
        recent = _supplier(back_end, shop.OrderHistory).recent_orders
        assert [each.number.lstrip("#") for each in asyncio.run(recent(ANA))] == ["1002", "1001"]
        assert not asyncio.run(recent(ANA[1:]))

    def test_a_refund_shows_on_its_order_and_is_found_by_its_key(self, back_end: Any) -> None:
        payments = _paying(back_end, "refund")
        assert asyncio.run(payments.find_payout(_find(back_end), "key-1")) is None
        order = _pay(back_end, "refund", "boots", 1, "120.00")
        assert asyncio.run(payments.find_payout(order, "key-1"))
        assert asyncio.run(payments.find_payout(order, "key-")) is None
        assert [each.returned for each in order.items] == [1, 0], order
        assert order.left_to_refund() == _usd("20.00"), order

    def test_a_repeated_key_pays_once(self, back_end: Any) -> None:
        if not _paying(back_end, "refund").key_lasts:
            raise SkipTest("It honours no key, so a payment is never repeated.")
        _pay(back_end, "refund", "socks", 1, "6.67")
        assert _pay(back_end, "refund", "socks", 1, "6.67").paid_back() == Decimal("6.67")

    def test_units_returned_one_by_one_add_up_to_the_price(self, back_end: Any) -> None:
        order = _find(back_end)
        for unit, amount in enumerate(["6.67", "6.66", "6.67"], 1):
            assert order.left_to_refund(order.items[1], 1) == _usd(amount), order
            order = _pay(back_end, "refund", "socks", 1, amount, key=f"key-{unit}")
            assert order.items[1].returned == unit, order
        assert order.paid_back() == 20, order

    def test_credit_counts_as_a_return(self, back_end: Any) -> None:
        order = _pay(back_end, "credit", "boots", 1, "120.00")
        assert (order.items[0].returned, order.paid_back()) == (1, Decimal(120)), order

    def test_a_partial_refund_lowers_what_is_left_on_its_item(self, back_end: Any) -> None:
        order = _pay(back_end, "partial", "boots", 0, "15.00")
        boots = order.items[0]
        assert (boots.returned, order.left_to_refund(boots)) == (0, _usd("105.00")), order

    def test_goodwill_shows_on_the_order(self, back_end: Any) -> None:
        assert _pay(back_end, "goodwill", None, 0, "10.00").goodwill == 10

    def test_a_cancelled_order_has_nothing_left_to_refund(self, back_end: Any) -> None:
        cancel = _supplier(back_end, shop.Cancellations).cancel
        asyncio.run(cancel(_find(back_end, WAITING), "key-1"))
        order = _find(back_end, WAITING)
        assert (order.state, order.left_to_refund()) == ("cancelled", _usd("0")), order

    def test_an_address_is_replaced_whole_and_that_can_be_repeated(self, back_end: Any) -> None:
        change = _supplier(back_end, shop.Addresses).change_address
        flat = replace(HOME, line1="9 Rue d'Été", line2="Flat 2", postcode="80301")
        for address in (flat, flat, HOME):
            asyncio.run(change(_find(back_end, WAITING), address))
            assert _find(back_end, WAITING).address == address

    def test_a_speed_is_changed(self, back_end: Any) -> None:
        change = _supplier(back_end, shop.Shipping).change_speed
        asyncio.run(change(_find(back_end, WAITING), "express"))
        assert _find(back_end, WAITING).speed == "express"

    def test_its_check_passes_and_changes_nothing(self, back_end: Any) -> None:
        check = _supplier(back_end, shop.SelfCheck).check
        before = [_find(back_end, order) for order in self.orders]
        findings = asyncio.run(check())
        assert findings and all(each.optional or not each.fix for each in findings), findings
        assert [_find(back_end, order) for order in self.orders] == before


def _supplier(back_end: Any, protocol: Callable[..., T]) -> T:
    assert isinstance(protocol, type)
    for each in reversed(back_end if isinstance(back_end, list) else [back_end]):
        if isinstance(each, protocol):
            return cast(T, each)
    raise SkipTest(f"It does not supply {protocol.__name__}.")


def _paying(back_end: Any, kind: PayoutKind) -> shop.Payments:
    payments = _supplier(back_end, shop.Payments)
    if kind not in payments.payout_kinds:
        raise SkipTest(f"It does not pay the kind {kind}.")
    return payments


def _find(back_end: Any, stocked: Order = ARRIVED) -> Order:
    found = asyncio.run(_supplier(back_end, shop.Orders).find_order(stocked.number, stocked.email))
    assert found, f"order {stocked.number} was not found"
    return found


def _pay(
    back_end: Any, kind: PayoutKind, item: str | None, units: int, amount: str, key: str = "key-1"
) -> Order:
    order = _find(back_end)
    payout = Payout(
        kind=kind, order=order.number, item=item, quantity=units, amount=_usd(amount), key=key
    )
    assert asyncio.run(_paying(back_end, kind).pay(order, payout)) in ("paid", "pending")
    return _find(back_end)


def _bought(order: Order) -> list[tuple[str, int, Money]]:
    return [(each.name, each.quantity, each.price) for each in order.items]
