"""The outdoor store's policy, line by line, as a customer meets it."""

import pytest

from handrail.desk.rehearsal import rehearse
from handrail.testing import ScriptedReader
from support.store_files import edit

RETURN, SPEED, TRACK = "Return an item", "Change shipping speed", "Track an order"
DAMAGED, WRONG, OTHER = "Damaged or faulty", "Wrong item sent", "Another reason"
YES = "Yes, go ahead"
BOOTS = "1234567890 ana@example.com"
JACKET = "5550001111 ana@example.com"
TENT = "9876543210 sam@example.com"
STOVE = "4440002222 sam@example.com"
THREE_ITEMS = "7770003333 lee@example.com"


class Customer:
    """Presses buttons and types bare values, so that nothing rests on a reader's judgement."""

    def __init__(self, store="outdoor"):
        self.chat = rehearse(store, ScriptedReader())
        (self.shop,) = self.chat.store.back_ends

    async def says(self, *texts):
        for text in texts:
            await self.chat.send(text)
        return self.chat.last

    async def paid(self):
        return [(payout.kind, str(payout.amount)) for payout in await self.shop.ledger()]


@pytest.fixture
def customer():
    return Customer()


@pytest.mark.parametrize(
    ("steps", "kind", "amount"),
    [
        ((BOOTS, DAMAGED), "refund", "120.00"),
        ((TENT, WRONG), "refund", "240.00"),
        ((BOOTS, OTHER), "credit", "120.00"),
        (("3030303030 lee@example.com", OTHER), "credit", "64.00"),
        ((THREE_ITEMS, "head torch", DAMAGED), "refund", "34.50"),
    ],
)
async def test_a_return_is_read_back_and_then_paid(customer, steps, kind, amount):
    read_back = await customer.says(RETURN, *steps)
    assert (read_back.action, await customer.paid()) == ("confirm", [])
    assert f"${amount}" in read_back.said
    assert f"${amount}" in (await customer.says(YES)).said
    assert await customer.paid() == [(kind, amount)]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ((RETURN, "3131313131 lee@example.com", OTHER), "30 days"),
        ((RETURN, TENT, OTHER), "30 days"),
        ((RETURN, JACKET), "don't show that order as delivered"),
        ((RETURN, STOVE), "don't show that order as delivered"),
        ((SPEED, STOVE), "already shipped"),
        ((SPEED, BOOTS), "already shipped"),
        ((SPEED, JACKET, "Standard"), "already going by standard"),
        ((TRACK, JACKET), "hasn't shipped yet"),
        ((TRACK, STOVE), "The tracking number is NP40021187."),
        ((TRACK, BOOTS), "was delivered on"),
    ],
)
async def test_the_answer_comes_with_no_needless_question_or_read_back(customer, steps, words):
    answer = await customer.says(*steps)
    assert answer.action == "wrap-up"
    assert words in answer.said
    assert not any(call["changes"] for call in answer.calls)


async def test_a_second_return_is_refused_before_asking_the_reason(customer):
    await customer.says(RETURN, BOOTS, DAMAGED, YES)
    customer.chat.store.reader.script = {"the boots again": {"intent": "refund", "more": "more"}}
    assert (await customer.says("the boots again")).values == {"order_id": "1234567890"}
    answer = await customer.says("Yes")
    assert "already returned the hiking boots" in answer.said
    assert await customer.paid() == [("refund", "120.00")]


@pytest.mark.parametrize("reason", [DAMAGED, OTHER])
async def test_a_declined_remedy_is_followed_by_no_other(customer, reason):
    answer = await customer.says(RETURN, BOOTS, reason, "No")
    assert (answer.action, await customer.paid()) == ("wrap-up", [])
    assert "30 days" not in answer.said


async def test_above_the_ceiling_the_yes_goes_to_staff(customer):
    answer = await customer.says(RETURN, THREE_ITEMS, "sleeping bag", DAMAGED, YES)
    assert (answer.action, answer.reason, await customer.paid()) == ("handoff", "approval", [])


async def test_the_speed_is_read_back_and_then_changed(customer):
    assert (await customer.says(SPEED, JACKET, "Overnight")).action == "confirm"
    assert "overnight" in (await customer.says(YES)).said
    assert (await customer.shop.find_order(*JACKET.split())).speed == "overnight"


async def test_a_mismatch_asks_for_both_values_again_and_shows_nothing(customer):
    answer = await customer.says(TRACK, "4440002222 ana@example.com")
    assert (answer.action, answer.slots) == ("ask", ["order_id", "email"])
    assert "don't match" in answer.said
    assert "stove" not in answer.said


async def test_a_reset_is_answered_alike_with_or_without_an_account():
    answers = set()
    for email in ("ana@example.com", "nobody@example.com"):
        answer = await Customer().says("Reset my password", email)
        answers.add((answer.action, answer.said.replace(email, "")))
    assert [action for action, _ in answers] == ["wrap-up"]


async def test_the_refusal_names_the_stores_own_window(outdoor_copy):
    edit(outdoor_copy / "store.toml", "window_days = 30", "window_days = 7")
    assert "7 days" in (await Customer(outdoor_copy).says(RETURN, BOOTS, OTHER)).said


async def test_the_shape_of_an_order_number_is_a_setting(outdoor_copy):
    pattern = "[plugins.orders]\norder_pattern = 'NP-[0-9]{5}'"
    edit(outdoor_copy / "store.toml", "[plugins.orders]", pattern)
    edit(outdoor_copy / "sandbox.toml", "4440002222", "NP-20417")
    customer = Customer(outdoor_copy)
    assert "NP40021187" in (await customer.says(TRACK, "np 20417, sam@example.com")).said
    assert "ten digits" not in customer.chat.store.service.slots["order_id"].hint
