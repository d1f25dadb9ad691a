import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest

from handrail import (
    Accounts,
    BackEndError,
    Money,
    Orders,
    Payments,
    Payout,
    Setup,
    Shipping,
)
from handrail.desk.stores import load_store
from handrail.service.shop import Showroom
from handrail.testing import BackEndContract
from handrail_sandbox import Settings, build
from support.store_files import edit, problems_of

BOOTS = Payout(
    kind="refund",
    order="1234567890",
    item="hiking boots",
    quantity=1,
    amount=Money(Decimal("120.00"), "USD"),
    key="key",
)


def shop_on(day, folder, data):
    where = {"folder": folder, "data": data, "currency": "USD", "locale": "en_US"}
    return build(Setup(settings=Settings(), today=lambda: day, **where))


async def pay(shop, payout):
    await shop.pay(await shop.find_order(payout.order, "ana@example.com"), payout)


class TestTheContract(BackEndContract):
    @pytest.fixture
    def back_end(self, tmp_path):
        tables = [*map(as_sample, self.orders), *map(as_product, self.products)]
        (tmp_path / "sandbox.toml").write_text("".join(tables))
        return shop_on(date(2030, 1, 1), tmp_path, None)


def as_product(product):
    named = [each for each in product.variants if each.name]
    return (
        f'[[products]]\nname="{product.name}"\nabout="{product.about}"\n'
        f'price="{product.variants[0].price}"\nvariants={[each.name for each in named]}\n'
        f"sold_out={[each.name for each in named if not each.in_stock]}\n"
    )


def as_sample(order):
    items = (f'{{name="{i.name}", price="{i.price}", quantity={i.quantity}}}' for i in order.items)
    return (
        f'[[orders]]\nnumber="{order.number}"\nemail="{order.email}"\nitems=[{",".join(items)}]\n'
        + ("delivered_days_ago=4\n" if order.delivered_on else "")
    )


@pytest.mark.parametrize("protocol", [Orders, Shipping, Payments, Accounts, Showroom])
def test_it_supplies_every_protocol(shop, protocol):
    assert isinstance(shop, protocol)


async def test_the_outdoor_shop_holds_its_sample_orders(store, shop):
    def summary(order):
        day = order.delivered_on or order.shipped_on
        prices = [str(item.price) for item in order.items]
        return order.email[:3], prices, order.state, day and (store.today() - day).days

    assert {order.number: summary(order) for order in await shop.sample_orders()} == {
        "1234567890": ("ana", ["120.00"], "delivered", 12),
        "5550001111": ("ana", ["85.00"], "unshipped", None),
        "6660007777": ("sam", ["95.00"], "unshipped", None),
        "9876543210": ("sam", ["240.00"], "delivered", 45),
        "4440002222": ("sam", ["59.90"], "shipped", 2),
        "7770003333": ("lee", ["189.00", "34.50", "310.00"], "delivered", 3),
        "3030303030": ("lee", ["64.00"], "delivered", 30),
        "3131313131": ("lee", ["42.00"], "delivered", 31),
        "8120004501": ("noo", ["189.00", "59.90", "42.00"], "shipped", 4),
        "8120004502": ("noo", ["34.50"], "shipped", 9),
    }


async def test_an_order_is_found_only_with_its_own_email(shop):
    assert (await shop.find_order("1234567890", "ANA@Example.com")).number == "1234567890"
    assert await shop.find_order("1234567890", "sam@example.com") is None
    assert await shop.find_order("1234567890", "%") is None


async def test_one_key_pays_once(shop):
    await asyncio.gather(*(pay(shop, BOOTS) for _ in range(8)))
    assert await shop.ledger() == [BOOTS]


async def test_a_key_cannot_be_used_for_another_payout(shop):
    await pay(shop, BOOTS)
    with pytest.raises(BackEndError, match="another payout"):
        await pay(shop, replace(BOOTS, kind="credit"))


async def test_a_shipped_order_keeps_its_speed(shop):
    with pytest.raises(BackEndError, match="not waiting"):
        await shop.change_speed(await shop.find_order("4440002222", "sam@example.com"), "express")


async def test_each_rehearsal_has_a_fresh_shop(shop):
    await pay(shop, BOOTS)
    assert await load_store("outdoor", None).back_ends[0].ledger() == []


async def test_a_restart_keeps_the_ledger_and_dates_and_adds_new_orders(outdoor_copy, tmp_path):
    first_day = date(2030, 3, 13)
    await pay(shop_on(first_day, outdoor_copy, tmp_path), BOOTS)
    edit(outdoor_copy / "sandbox.toml", "9876543210", "1111111111")
    shop = shop_on(first_day + timedelta(7), outdoor_copy, tmp_path)
    order = await shop.find_order("1234567890", "ana@example.com")
    assert (order.delivered_on, order.items[0].returned) == (date(2030, 3, 1), True)
    assert await shop.find_order("1111111111", "sam@example.com")


async def test_waiting_for_the_database_does_not_block_the_event_loop(outdoor_copy, tmp_path):
    shop = shop_on(date(2030, 1, 1), outdoor_copy, tmp_path)
    with closing(sqlite3.connect(tmp_path / "sandbox.sqlite3")) as other_process:
        other_process.execute("BEGIN EXCLUSIVE")
        asyncio.get_running_loop().call_soon(other_process.rollback)
        await pay(shop, BOOTS)
    assert await shop.ledger() == [BOOTS]


async def test_sample_data_may_be_typed_loosely(outdoor_copy, shop):
    sample = outdoor_copy / "sandbox.toml"
    edit(sample, '"1234567890"', "1234567890")
    edit(sample, '"59.90"', "59.9")
    edit(sample, 'email = "ana@example.com"', 'email = " Ana@Example.com "')
    edit(sample, '"express"', '"Express"')
    sample.write_text(sample.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    (loose,) = load_store(outdoor_copy, None).back_ends
    assert await loose.sample_orders() == await shop.sample_orders()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"85.00"', '"85,00"', "orders #2 items #1 price: Input should be a valid decimal"),
        ('"85.00"', "-85", "orders #2 items #1 price"),
        ('"85.00"', '"85.005"', "85.005 is not an amount in USD"),
        ('"express"', '"fast"', "orders #3 speed: Input should be 'standard', 'express' or"),
        ("shipped_days_ago", "shiped_days_ago", "orders #5 shiped_days_ago"),
        ("5550001111", "1234567890", "The order '1234567890' is listed 2 times"),
        ("head torch", "Backpack", "orders #6: The item 'backpack' is listed 2 times"),
        ('"NP40021187"', "NP40021187", "line 33"),
    ],
)
def test_wrong_sample_data_names_the_file_and_place(outdoor_copy, old, new, words):
    edit(outdoor_copy / "sandbox.toml", old, new)
    (problem,) = problems_of(outdoor_copy)
    assert str(outdoor_copy / "sandbox.toml") in problem
    assert words in problem


def test_empty_sample_data_is_refused(outdoor_copy):
    (outdoor_copy / "sandbox.toml").write_text("")
    (problem,) = problems_of(outdoor_copy)
    assert "It is empty" in problem


def test_missing_sample_data_says_what_to_do(outdoor_copy):
    (outdoor_copy / "sandbox.toml").unlink()
    (problem,) = problems_of(outdoor_copy)
    assert "Create it, or name another file with `sample`" in problem
