"""What every back end must do, as tests for its author to inherit."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeVar, cast
from unittest import SkipTest

from handrail.service import shop
from handrail.service.money import Money
from handrail.service.orders import Order, Payout, PayoutKind
from handrail.testing.samples import ANA, ANOTHERS, ARRIVED, BOOTS, HOME, JACKET, SAM, WAITING, usd

T = TypeVar("T")
_SYNTAX = ["*", "%", '" OR name:*', "' OR '1'='1", "../orders", "1001?a=b"]


class BackEndContract:
    """Subclass it as `TestSomething`, with a pytest fixture `back_end` that holds `orders`.

    The fixture gives what the plugin's provider builds. A catalogue holds `products`, under ids
    of its own. Tests of a protocol that it does not supply are skipped.
    """

    orders = (ARRIVED, WAITING, ANOTHERS)
    products = (BOOTS, JACKET)

    def test_an_order_is_reported_as_it_was_bought(self, back_end: Any) -> None:
        for stocked in self.orders:
            found = _find(back_end, stocked)
            assert found.matches(stocked.number, stocked.email), found
            assert (found.state, _bought(found)) == (stocked.state, _bought(stocked)), found
            assert found.paid_back() == 0 and not (found.payouts or found.risk), found
            assert not any(each.final_sale or each.gift_card for each in found.items), found

    def test_an_order_is_found_only_with_its_own_email(self, back_end: Any) -> None:
        find = _supplier(back_end, shop.Orders).find_order
        assert asyncio.run(find("#1001", ANA.upper())), "a # or a capital hid the order"
        for number, email in [("1001", SAM), ("100", ANA), ("10010", ANA), ("1001", ANA[1:])]:
            assert asyncio.run(find(number, email)) is None, (number, email)

    def test_what_a_customer_types_is_never_a_query(self, back_end: Any) -> None:
        find = _supplier(back_end, shop.Orders).find_order
        for text in _SYNTAX:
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
        assert order.left_to_refund() == usd("20.00"), order

    def test_a_repeated_key_pays_once(self, back_end: Any) -> None:
        if not _paying(back_end, "refund").key_lasts:
            raise SkipTest("It honours no key, so a payment is never repeated.")
        _pay(back_end, "refund", "socks", 1, "6.67")
        assert _pay(back_end, "refund", "socks", 1, "6.67").paid_back() == Decimal("6.67")

    def test_units_returned_one_by_one_add_up_to_the_price(self, back_end: Any) -> None:
        order = _find(back_end)
        for unit, amount in enumerate(["6.67", "6.66", "6.67"], 1):
            assert order.left_to_refund(order.items[1], 1) == usd(amount), order
            order = _pay(back_end, "refund", "socks", 1, amount, key=f"key-{unit}")
            assert order.items[1].returned == unit, order
        assert order.paid_back() == 20, order

    def test_credit_counts_as_a_return(self, back_end: Any) -> None:
        order = _pay(back_end, "credit", "boots", 1, "120.00")
        assert (order.items[0].returned, order.paid_back()) == (1, Decimal(120)), order

    def test_a_partial_refund_lowers_what_is_left_on_its_item(self, back_end: Any) -> None:
        order = _pay(back_end, "partial", "boots", 0, "15.00")
        boots = order.items[0]
        assert (boots.returned, order.left_to_refund(boots)) == (0, usd("105.00")), order

    def test_goodwill_shows_on_the_order(self, back_end: Any) -> None:
        assert _pay(back_end, "goodwill", None, 0, "10.00").goodwill == 10

    def test_each_refund_is_listed(self, back_end: Any) -> None:
        _pay(back_end, "refund", "boots", 1, "120.00")
        order = _pay(back_end, "refund", "socks", 1, "6.67", key="key-2")
        listed = sorted((str(each.amount), each.credit) for each in order.payouts)
        assert listed == [("120.00", False), ("6.67", False)], order
        assert all(each.on and each.status != "failed" for each in order.payouts), order

    def test_credit_is_listed_as_credit(self, back_end: Any) -> None:
        order = _pay(back_end, "credit", "boots", 1, "120.00")
        assert [(each.amount, each.credit) for each in order.payouts] == [(usd("120"), True)], order

    def test_a_return_is_opened_once_for_each_key(self, back_end: Any) -> None:
        first, again, second = (_open(back_end, key) for key in ("key-10", "key-10", "key-1"))
        assert first == again != second

    def test_a_return_pays_nothing_and_its_refund_counts_once(self, back_end: Any) -> None:
        close, opened = _supplier(back_end, shop.Returns).close_return, _open(back_end, "key-1")
        assert _find(back_end).paid_back() == 0
        order = _pay(back_end, "refund", "socks", 1, "6.67", key="key-2")
        for _ in range(2):
            asyncio.run(close(order, opened))
        order = _find(back_end)
        assert (order.items[1].returned, order.paid_back()) == (1, Decimal("6.67")), order

    def test_products_are_found_by_any_of_the_words(self, back_end: Any) -> None:
        assert _search(back_end, "Boots", "kayak") == _search(back_end, "leather") == ["boots"]
        assert _search(back_end, "jacket", "boots") == _search(back_end) == ["boots", "jacket"]
        assert _search(back_end, "kayak") == []

    def test_a_product_has_its_variants_prices_and_stock(self, back_end: Any) -> None:
        catalogue = _supplier(back_end, shop.Catalogue)
        for stocked in self.products:
            (found,) = asyncio.run(catalogue.search_products([stocked.name]))
            assert (found.about, list(found.variants)) == (stocked.about, stocked.variants), found
            assert asyncio.run(catalogue.find_product(found.id)) == found

    def test_an_item_names_its_product(self, back_end: Any) -> None:
        find = _supplier(back_end, shop.Catalogue).find_product
        found = asyncio.run(find(_find(back_end).items[0].product))
        assert found and found.name == "boots", found

    def test_words_about_a_product_are_never_a_query(self, back_end: Any) -> None:
        find = _supplier(back_end, shop.Catalogue).find_product
        for text in [*_SYNTAX, "-kayak", "NOT kayak"]:
            assert (_search(back_end, text), asyncio.run(find(text))) == ([], None), text

    def test_a_cancelled_order_has_nothing_left_to_refund(self, back_end: Any) -> None:
        cancel = _supplier(back_end, shop.Cancellations).cancel
        asyncio.run(cancel(_find(back_end, WAITING), "key-1"))
        order = _find(back_end, WAITING)
        assert (order.state, order.left_to_refund()) == ("cancelled", usd("0")), order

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
        kind=kind, order=order.number, item=item, quantity=units, amount=usd(amount), key=key
    )
    assert asyncio.run(_paying(back_end, kind).pay(order, payout)) in ("paid", "pending")
    return _find(back_end)


def _open(back_end: Any, key: str) -> str:
    returns, order = _supplier(back_end, shop.Returns), _find(back_end)
    return asyncio.run(returns.open_return(order, order.items[1], 1, "wrong size", key))


def _search(back_end: Any, *words: str) -> list[str]:
    found = asyncio.run(_supplier(back_end, shop.Catalogue).search_products(words))
    return sorted(each.name for each in found)


def _bought(order: Order) -> list[tuple[str, int, Money]]:
    return [(each.name, each.quantity, each.price) for each in order.items]
