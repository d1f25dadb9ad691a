"""Returns of several items and of part of a quantity, on the real reader."""

import shutil

import pytest

from handrail.desk.rehearsal import rehearse
from handrail.desk.stores import find_store
from handrail.dialogue.fold import fold
from support.reader import local_reader

KIM = "8880001111 kim@example.com"
YES = "Yes, go ahead"
ORDER = """
[[orders]]
number = "8880001111"
email = "kim@example.com"
delivered_days_ago = 3
items = [
    { name = "wool socks", price = "50.00", quantity = 3 },
    { name = "mug", price = "12.00" },
    { name = "lantern", price = "30.00" },
]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(find_store("outdoor"), tmp_path_factory.mktemp("stores") / "outdoor")
    with (folder / "sandbox.toml").open("a") as sample:
        sample.write(ORDER)
    return folder


async def chat_after(folder, *texts):
    chat = rehearse(folder, local_reader())
    for text in texts:
        await chat.send(text)
    assert fold(chat.log) == chat.view
    return chat


async def paid(chat):
    ledger = await chat.store.back_ends[0].ledger()
    return [(each.kind, each.item, each.quantity, str(each.amount)) for each in ledger]


async def test_each_item_asked_for_has_its_own_read_back(folder):
    opening = "I want to return the mug and the lantern, both arrived broken"
    chat = await chat_after(folder, opening, KIM, YES)
    assert await paid(chat) == [("refund", "mug", 1, "12.00")]
    assert (await chat.send(YES)).action == "wrap-up"
    assert (await paid(chat))[1:] == [("refund", "lantern", 1, "30.00")]


async def test_one_items_reason_is_not_taken_for_anothers(folder):
    answer = "the mug, and the lantern is smashed"
    chat = await chat_after(folder, "I'd like to make a return", KIM, answer)
    assert chat.last.slots == ["reason"]
    for text in ("Another reason", YES, YES):
        await chat.send(text)
    assert await paid(chat) == [("credit", "mug", 1, "12.00"), ("refund", "lantern", 1, "30.00")]


async def test_items_that_are_only_mentioned_are_asked_about(folder):
    chat = await chat_after(folder, "I got a mug and a lantern and it came broken, refund", KIM)
    assert chat.last.slots == ["item"]
    await chat.send("mug and lantern")
    assert chat.last.changes[0]["values"]["item"] == "mug"


@pytest.mark.parametrize("answer", ["All of them", "everything please"])
async def test_a_no_to_one_item_goes_on_to_the_next(folder, answer):
    chat = await chat_after(folder, "my order came damaged", KIM, answer, "3", "No", YES, "No")
    assert (await paid(chat), chat.last.action) == ([("refund", "mug", 1, "12.00")], "wrap-up")


@pytest.mark.parametrize(
    ("answer", "units"),
    [("2", "2"), ("two of the three", "2"), ("all of them", "3"),
     ("only one, not three", "1"), ("five", None), ("I am not sure", None)],
)  # fmt: skip
async def test_a_count_is_taken_only_if_it_is_plain_and_possible(folder, answer, units):
    chat = await chat_after(folder, "my socks are ripped, I want a refund", KIM, answer)
    counts = [change["values"]["quantity"] for change in chat.last.changes]
    assert counts == ([units] if units else [])


async def test_units_are_never_paid_beyond_the_lines_price(folder):
    again = "I also want a refund for the socks, they are ripped. " + KIM
    chat = await chat_after(folder, "refund just one of the socks, it's ripped", KIM, YES, again)
    assert [choice["label"] for choice in chat.last.choices] == ["1", "2"]
    for text in ("1", "no wait, make it two", YES, again):
        await chat.send(text)
    assert "already returned" in chat.last.said
    assert [each[2:] for each in await paid(chat)] == [(1, "16.67"), (2, "33.33")]


async def test_changing_the_item_forgets_its_quantity(folder):
    texts = "my socks are ripped, I want a refund", KIM, "2", "sorry, I meant the mug", YES
    assert await paid(await chat_after(folder, *texts)) == [("refund", "mug", 1, "12.00")]


async def test_naming_the_item_again_keeps_the_amount_for_its_quantity(folder):
    opening = "I want to return 2 of the socks, they arrived broken"
    chat = await chat_after(folder, opening, KIM, "the wool socks")
    assert "updated" not in chat.last.said
    await chat.send(YES)
    assert await paid(chat) == [("refund", "wool socks", 2, "33.33")]
