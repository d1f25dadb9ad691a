from support.chats import BOOTS, THREE_ITEMS, chat_after


async def test_all_that_a_step_lacks_is_asked_for_in_one_question():
    chat = await chat_after("where is it")
    assert chat.last.slots == ["order_id", "email"]
    assert chat.last.messages == ["What's the order number and email address?"]


async def test_values_in_the_opening_are_not_asked_for():
    text = "broken: #123 456 7890, ANA@Example.com."
    chat = await chat_after(text, script={text: {"intent": "refund", "reason": "damaged"}})
    assert chat.last.changes[0]["values"]["order_id"] == "1234567890"
    assert chat.last.changes[0]["values"]["email"] == "ana@example.com"


async def test_bare_values_and_buttons_need_no_reader():
    chat = await chat_after()
    for text in ("Return an item", BOOTS):
        await chat.send(text)
        assert [r.question for r in chat.readings if r.slot != "reason"] == []
    await chat.send("Damaged or faulty")
    assert (chat.last.action, chat.readings) == ("confirm", [])


async def test_half_an_answer_is_no_miss():
    chat = await chat_after("where is it", "dunno", "1234567890")
    assert chat.last.slots == ["email"]
    assert "catch" not in chat.last.said


async def test_a_missing_value_is_asked_for_again_with_its_hint_and_then_handed_off():
    chat = await chat_after("where is it", "12345")
    assert "ten digits" in chat.last.said
    assert (await chat.send("123456")).reason == "missing_value"


async def test_adding_to_the_story_is_excused_once():
    chat = await chat_after("return please", "it came broken")
    assert "catch" not in chat.last.said
    assert "catch" in (await chat.send("it came broken")).said
    assert (await chat.send(BOOTS)).changes[0]["tool"] == "refund"


async def test_an_unsure_value_is_checked():
    script = {"it's a bit off": {"reason": {"damaged": 0.7}}}
    chat = await chat_after("return please", BOOTS, "it's a bit off", script=script)
    assert (chat.last.action, chat.last.values) == ("check-value", {"reason": "damaged"})
    assert (await chat.send("sure thing")).changes[0]["tool"] == "refund"


async def test_a_rejected_value_is_not_picked_up_again():
    text = "it might be 1234567890 I guess"
    script = {text: {"order_id": {"1234567890": 0.7}}}
    chat = await chat_after("where is it", text, "No", "ana@example.com", script=script)
    assert (chat.last.slots, chat.last.calls) == (["order_id"], [])
    assert (await chat.send("1234567890")).calls[0]["ok"]


async def test_an_unclear_reply_to_a_check_is_asked_once_more():
    script = {"it's a bit off": {"reason": {"damaged": 0.7}}}
    chat = await chat_after("return please", BOOTS, "it's a bit off", "eh", script=script)
    assert chat.last.action == "check-value"
    assert (await chat.send("eh")).reason == "low_confidence"


async def test_a_failed_look_up_does_not_say_which_value_was_wrong():
    wrong_email = await chat_after("where is it", "1234567890 sam@example.com")
    wrong_order = await chat_after("where is it", "0000000000 sam@example.com")
    assert wrong_email.last.messages == wrong_order.last.messages
    assert wrong_email.last.slots == ["order_id", "email"]
    assert "delivered" in (await wrong_email.send(BOOTS)).said


async def test_the_third_failed_look_up_hands_off():
    chat = await chat_after("where is it", *["1234567890 sam@example.com"] * 2)
    assert chat.last.action == "ask"
    assert (await chat.send("1234567890 sam@example.com")).reason == "missing_value"


async def test_an_item_is_asked_for_only_when_the_order_has_several():
    chat = await chat_after("it came broken", THREE_ITEMS)
    assert [c["label"] for c in chat.last.choices] == [
        "backpack",
        "head torch",
        "sleeping bag",
        "All of them",
    ]
    assert (await chat.send("the second one")).changes[0]["values"]["amount"] == "34.50"


async def test_an_amount_never_comes_from_the_customer():
    text = "it came broken, amount 999.00"
    chat = await chat_after(text, BOOTS, script={text: {"intent": "refund", "reason": "damaged"}})
    assert chat.last.changes[0]["values"]["amount"] == "120.00"


async def test_an_earlier_value_can_be_corrected_while_another_is_asked_for():
    chat = await chat_after("return please", "3030303030 lee@example.com", "oops 7770003333")
    assert chat.last.calls[0]["values"]["order_id"] == "7770003333"
    assert chat.last.slots == ["item"]


async def test_a_doubted_item_is_forgotten_with_its_order():
    script = {
        "one is missing": {"intent": "missing-item"},
        "hm": {"missing_item": {"backpack": 0.7}},
    }
    chat = await chat_after("one is missing", THREE_ITEMS, "hm", script=script)
    assert (chat.last.action, chat.last.values) == ("check-value", {"missing_item": "backpack"})
    corrected = await chat.send(BOOTS)
    assert corrected.action == "handoff" and "backpack" not in corrected.said
