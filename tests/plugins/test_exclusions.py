"""Final sales, gift cards and risky orders, in the rules and in `authorize`."""

import pytest

from handrail.desk.rehearsal import rehearse
from handrail.testing import ScriptedReader
from support.chats import paid
from support.tool_calls import call_tool

RETURN, YES = "Return an item", "Yes, go ahead"
DAMAGED, OTHER = "Damaged or faulty", "Another reason"
KINDS = {
    "8000000001": ("", ", gift_card = true"),
    "8000000002": ("", ", final_sale = true"),
    "8000000003": ('risk = "disputed"', ""),
    "8000000004": ('risk = "high"', ""),
}
GIFT_CARD, FINAL_SALE, DISPUTED, RISKY = KINDS


@pytest.fixture
def chat(outdoor_copy):
    with (outdoor_copy / "sandbox.toml").open("a") as sample:
        for number, (risk, kind) in KINDS.items():
            sample.write(
                f'\n[[orders]]\nnumber = "{number}"\nemail = "kim@example.com"\n{risk}\n'
                f'delivered_days_ago = 2\nitems = [{{ name = "hat", price = 20{kind} }}]\n'
            )
    return rehearse(outdoor_copy, ScriptedReader())


async def verdict_on(chat, tool, number, reason):
    whose = {"order_id": number, "email": "kim@example.com"}
    values = {**whose, "item": "hat", "quantity": "1", "reason": reason, "amount": "20.00"}
    return await call_tool(chat.store.service, tool, values)


@pytest.mark.parametrize(
    ("number", "answers", "words", "tool", "reason"),
    [
        (GIFT_CARD, [], "gift cards can't be returned", "refund", "damaged"),
        (FINAL_SALE, [OTHER], "It was a final sale", "store-credit", "other"),
    ],
)
async def test_the_customer_is_told_why_not(chat, number, answers, words, tool, reason):
    for text in (RETURN, f"{number} kim@example.com", *answers):
        await chat.send(text)
    assert words in chat.last.said
    assert (await verdict_on(chat, tool, number, reason)).receipt.status == "denied"
    assert await paid(chat) == []


@pytest.mark.parametrize(
    ("number", "why"), [(FINAL_SALE, "final sale"), (DISPUTED, "disputed"), (RISKY, "fraud")]
)
async def test_staff_decide_and_are_shown_why(chat, number, why):
    finished = await verdict_on(chat, "refund", number, "damaged")
    assert (finished.receipt.status, why in finished.note) == ("needs_approval", True)
    assert await paid(chat) == []
