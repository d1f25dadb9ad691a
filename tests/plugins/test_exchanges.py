"""Exchanges and replacements, through a chat on a scripted reader."""

from dataclasses import replace
from decimal import Decimal

import pytest

from handrail import Money, Variant
from handrail.desk.desk import open_desk
from handrail_exchanges.choosing import choose
from handrail_sandbox.shop import SandboxShop
from support.chats import BOOTS, JACKET, chat_after
from support.returns import Returner, shop_with

SHOES = ["8", "9", "9.5", "10"]
COATS = [f"{colour} / {size}" for colour in ("Blue", "Red") for size in ("Small", "Medium", "XL")]


async def exchanging(opening, *texts):
    return await chat_after(opening, *texts, script={opening: {"intent": "exchange"}})


def with_item(monkeypatch, **changes):
    find = SandboxShop.find_order

    async def changed(shop, *whose):
        order = await find(shop, *whose)
        return replace(order, items=[replace(order.items[0], **changes)])

    monkeypatch.setattr(SandboxShop, "find_order", changed)


@pytest.mark.parametrize(
    ("names", "held", "text", "wanted"),
    [
        (SHOES, "9", "a size up", "10"),
        (SHOES, "9", "half a size bigger", "9.5"),
        (SHOES, "9", "one size down", "8"),
        (SHOES, "9", "nine and a half", "9.5"),
        (SHOES, "9", "a 10, not the 8", "10"),
        (SHOES, "9", "I got them 10 days ago", None),
        (SHOES, "9", "replace them with a 14", None),
        (SHOES, "9", "a replacement in another size", None),
        (SHOES, "10", "a size up", None),
        (SHOES, "", "a size up", None),
        (COATS, "Blue / Medium", "in red", "Red / Medium"),
        (COATS, "Blue / Medium", "it's too small, extra large please", "Blue / XL"),
        (COATS, "Blue / Medium", "red, and smaller", "Red / Small"),
        (COATS, "Blue / Medium", "send a new one", "Blue / Medium"),
        (COATS, "", "in red", None),
    ],
)
def test_the_variant_is_read_from_words(names, held, text, wanted):
    price = Money(Decimal(1), "USD")
    found = choose(text, [Variant(name=x, price=price, in_stock=True) for x in names], held)
    assert (found and found.name) == wanted


@pytest.mark.parametrize(
    ("texts", "tag", "note"),
    [
        (["swap", BOOTS, "10"], "exchange", "(9) of order 1234567890 for 10. It is in stock. No "),
        (["replace them", BOOTS], "replacement", "Replace the hiking boots (9)"),
        (["swap", BOOTS, "the 5", "purple"], "exchange", "Ask which they want"),
        (["swap for an 11", BOOTS, "11", "11"], "exchange", "for 11. It is sold out"),
        (["in orange", "9876543210 sam@example.com"], "exchange", "outside the return window"),
    ],
)
async def test_staff_get_a_ready_task(texts, tag, note):
    chat = await exchanging(*texts)
    assert chat.view.handoff.tags == (tag,) and note in chat.view.handoff.note
    assert "Nothing has been sent" in chat.last.said


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        ({"price": Money(Decimal(100), "USD")}, "$20.00 more"),
        ({"price": Money(Decimal("360.01"), "USD"), "quantity": 3}, "No difference in price"),
        ({"product": "discontinued"}, "check what they want, and the stock"),
    ],
)
async def test_the_task_has_what_is_known(monkeypatch, changes, note):
    with_item(monkeypatch, **changes)
    assert note in (await exchanging("a size up", BOOTS)).view.handoff.note


@pytest.mark.parametrize(
    ("order", "changes", "why"),
    [
        (JACKET, {}, "delivered yet"),
        (BOOTS, {"final_sale": True}, "final sale"),
        (BOOTS, {"returned": 1}, "already returned"),
    ],
)
async def test_the_customer_is_told_why_not(monkeypatch, order, changes, why):
    with_item(monkeypatch, **changes)
    chat = await exchanging("swap", order)
    assert why in chat.last.said and chat.last.action == "wrap-up"


async def test_goods_on_their_way_back_for_a_refund_are_not_exchanged_too(tmp_path):
    store = shop_with(tmp_path, script={"swap": {"intent": "exchange"}})
    async with open_desk(tmp_path, [store]) as desk:
        await Returner(desk).open_return()
        await (chat := Returner(desk, "another")).say("swap")
        view = await chat.say(BOOTS)
    assert view.pending.asked.action == "wrap-up"
    assert "already opened a return" in view.transcript[-2].text
