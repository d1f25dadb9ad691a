"""The repeat step in a conversation: its questions, its gate and its repairs."""

import random
from dataclasses import replace

import pytest

from handrail import Result, Tool, Use
from handrail.dialogue.ordering.vocabulary import MEANINGS
from handrail.service.combining import combine
from handrail.service.menus import is_listed
from support.cafe import MENU, cafe, ordered
from support.chats import chat_with


async def cafe_after(*texts, script=None, service=None):
    chat = chat_with(service or cafe(), script)
    for text in texts:
        await chat.send(text)
    return chat


async def test_a_plain_order_is_shown_and_priced_with_no_reader_and_no_change():
    chat = await cafe_after("two large oat lattes with extra vanilla and extra foam")
    assert "Your order so far ($12.20)" in chat.last.said
    assert (chat.last.action, chat.last.calls, chat.readings) == ("repeat-ask", [], [])
    assert "That comes to $12.20" in (await chat.send("That's all")).said


async def test_it_cannot_end_before_what_is_required_has_been_chosen():
    chat = await cafe_after("a tea and a latte, that's all")
    assert [choice["label"] for choice in chat.last.choices] == ["Small", "Large"]
    assert "Which size for the latte?" in (await chat.send("Large")).said
    assert "That comes to $8.00" in (await chat.send("small please")).said


@pytest.mark.parametrize(("sure", "left"), [(0.9, "1 croissant"), (0.6, "1 bagel; 1 croissant")])
async def test_the_reader_says_what_a_phrase_does_under_the_repeat_gate(sure, left):
    script = {"the bagel was a mistake": {"option": {"remove": sure}}}
    chat = await cafe_after("a bagel and a croissant", *script, script=script)
    assert ordered(chat) == left
    assert ("wasn't sure what to do with “the bagel" in chat.last.said) == (sure < 0.7)
    assert chat.readings[-1].gate == "repeat"


@pytest.mark.parametrize(
    ("sure", "left"), [(0.9, "1 large tea"), (0.6, "1 small tea; 1 large tea")]
)
async def test_the_reader_says_which_record_when_several_fit(sure, left):
    script = {"remove the tea": {"record": {"1": sure}}}
    chat = await cafe_after("a small tea and a large tea", *script, script=script)
    assert ordered(chat) == left
    assert ("fits more than one" in chat.last.said) == (sure < 0.7)


async def test_after_a_doubt_all_records_are_read_back():
    chat = await cafe_after("a bagel", "a croissant and a muffin", "that's all")
    assert chat.last.action == "repeat-check"
    assert "bagel" in chat.last.said and "croissant" in chat.last.said
    assert (await chat.send("No")).action == "repeat-ask"
    await chat.send("remove the bagel")
    assert "That comes to $2.50" in (await chat.send("done")).said


async def test_three_misses_in_a_row_hand_off_and_progress_resets_them():
    chat = await cafe_after("a bagel", "zzz", "zzz", "a croissant", "zzz", "zzz")
    assert chat.last.action == "repeat-ask"
    assert (await chat.send("zzz")).reason == "low_confidence"


async def test_the_records_outlive_a_change_of_topic():
    script = {"wifi code": {"intent": "wifi"}}
    chat = await cafe_after("two bagels", "add butter", "wifi code", "Yes", script=script)
    assert (chat.last.action, ordered(chat)) == ("repeat-ask", "2 bagel (butter)")


async def test_a_dropped_order_leaves_nothing_for_the_next():
    chat = await cafe_after("a bagel", "don't cancel my order")
    assert ordered(chat) == "1 bagel"
    await chat.send("cancel my order")
    await chat.send("a croissant")
    assert ordered(chat) == "1 croissant"


async def test_steps_are_taken_again_after_each_edit_and_may_refuse_it():
    def check(call):
        too_many = any(record["quantity"] > 2 for record in call["order"])
        return Result(ok=not too_many, mend=["order"] if too_many else [])

    tool = Tool("stock", "Check the stock.", run=check, needs=["order"])
    chat = await cafe_after("a bagel", service=cafe(after_each=[Use("stock")], tools=[tool]))
    assert [call["ok"] for call in chat.last.calls] == [True]
    refused = await chat.send("make it three, that's all")
    assert ([call["ok"] for call in refused.calls], refused.action) == ([False], "repeat-ask")
    assert "That comes to $4.00" in (await chat.send("make it two, that's all")).said


async def test_what_leaves_the_menu_mid_chat_leaves_the_order_with_a_word():
    chat = await cafe_after("a bagel and a croissant")
    service = combine({"test": cafe(replace(MENU, items=MENU.items[:-1]))}, store="Test")
    chat.store = replace(chat.store, service=service)
    assert "can't find “croissant”" in (await chat.send("That's all")).said
    assert ordered(chat) == "1 bagel"


async def test_no_run_of_words_breaks_a_turn_or_passes_a_limit():
    dice = random.Random(0)
    by_role = {}
    for phrase, (role, _) in MEANINGS.items():
        by_role.setdefault(role, []).append(" ".join(phrase))
    names = [each.name for kind in MENU.kinds for each in kind.modifiers]
    pools = [*by_role.values(), *[[item.name for item in MENU.items], names] * 4]
    pools += [[",", ".", "zzz", "x2", "one", "drinks", "another", "free"]] * 3
    for _ in range(60):
        chat = await cafe_after("a small tea and two bagels")
        while chat.view.status == "agent" and chat.view.request and chat.view.seq < 120:
            words = [dice.choice(dice.choice(pools)) for _ in range(dice.randint(1, 10))]
            assert (await chat.send(" ".join(words))).reason != "tool_failed", words
            for draft in chat.view.request.drafts.values() if chat.view.request else ():
                assert len(draft.records) <= 4
                assert all(is_listed(MENU, r) and 1 <= r.quantity <= 10 for r in draft.records)
