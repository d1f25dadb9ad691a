import pytest

from handrail.dialogue import events as e
from support.chats import BOOTS, JACKET, THREE_ITEMS, chat_after, paid

REFUNDED = [("refund", "hiking boots", "120.00")]


async def at_read_back(script=None):
    chat = await chat_after("it came broken", BOOTS, script=script)
    assert chat.last.action == "confirm"
    return chat


async def test_the_change_is_called_exactly_as_it_was_read_back():
    chat = await at_read_back()
    [change] = chat.last.changes
    assert "$120.00" in chat.last.said
    assert await paid(chat) == []
    done = await chat.send("Yes, go ahead")
    assert done.calls == [change | {"ok": True, "changes": True}]
    assert await paid(chat) == REFUNDED


async def test_a_yes_is_used_once():
    chat = await at_read_back()
    await chat.send("sure thing")
    assert (await chat.send("sure thing")).calls == []
    assert await paid(chat) == REFUNDED


async def test_a_no_drops_the_change():
    chat = await at_read_back()
    assert (await chat.send("nope")).action == "wrap-up"
    assert await paid(chat) == []


@pytest.mark.parametrize("reply", ["yes?", "yes if it's today", "ok wait", "yes 🤔"])
async def test_a_qualified_yes_is_no_consent_however_sure_the_reader(reply):
    chat = await at_read_back({reply: {"confirm": "yes"}})
    assert (await chat.send(reply)).action == "confirm"
    assert await paid(chat) == []


@pytest.mark.parametrize(
    ("reading", "action"), [("yes", "confirm"), ("unclear", "confirm"), ("no", "wrap-up")]
)
async def test_a_never_mind_drops_a_read_back_only_if_it_also_reads_as_a_no(reading, action):
    reply = "fine, provided they stay with me"
    chat = await at_read_back({reply: {"confirm": reading, "move": "never-mind"}})
    assert (await chat.send(reply)).action == action
    assert await paid(chat) == []


@pytest.mark.parametrize(("reply", "changes"), [("yes, refund it", REFUNDED), ("refund it", [])])
async def test_the_read_backs_own_verb_neither_gives_a_yes_nor_spoils_one(reply, changes):
    chat = await at_read_back({text: {"confirm": "yes"} for text in ("yes, it", "it")})
    await chat.send(reply)
    assert await paid(chat) == changes


async def test_an_unclear_reply_is_read_back_once_more_and_then_handed_off():
    chat = await at_read_back({"hm": {"confirm": {"yes": 0.7}}})
    assert (await chat.send("hm")).action == "confirm"
    assert (await chat.send("hm")).reason == "low_confidence"
    assert await paid(chat) == []


@pytest.mark.parametrize("texts", [("yes", "hold it"), ("hold it", "yes"), ("yes", "No")])
async def test_a_yes_with_another_message_waiting_is_no_consent(texts):
    chat = await at_read_back({"\n".join(texts): {"confirm": "yes"}})
    await chat.send(*texts)
    assert await paid(chat) == []


@pytest.mark.parametrize("text", ["yes", "sure thing"])
async def test_a_yes_typed_before_the_read_back_was_seen_is_no_consent(text):
    chat = await at_read_back()
    await chat.receive(e.CustomerSaid(text=text, client_id="x", seen=chat.view.pending.seq - 1))
    assert chat.last.action == "confirm"
    assert await paid(chat) == []


def press_yes(question, client_id="x"):
    press = e.Press(question=question, value="yes")
    return e.CustomerSaid(text="Yes, go ahead", client_id=client_id, seen=question, press=press)


async def test_the_button_of_an_earlier_read_back_does_nothing():
    chat = await at_read_back()
    earlier = chat.view.pending.seq
    await chat.send("what")
    await chat.receive(press_yes(earlier))
    assert chat.last.action == "confirm"
    assert await paid(chat) == []


async def test_a_double_click_acts_once():
    chat = await at_read_back()
    seq = chat.view.pending.seq
    await chat.receive(press_yes(seq, "a"), press_yes(seq, "b"))
    await chat.receive(press_yes(seq, "c"))
    assert await paid(chat) == REFUNDED
    assert chat.last.action == "wrap-up"


async def test_a_corrected_order_is_looked_up_again_and_read_back_anew():
    text = "yes but it's 5550001111"
    chat = await chat_after("it came broken", BOOTS, text, script={text: {"confirm": "yes"}})
    assert [call["values"]["order_id"] for call in chat.last.calls] == ["5550001111"]
    assert "don't show that order as delivered" in chat.last.said
    assert await paid(chat) == []


async def test_a_corrected_item_brings_its_own_amount():
    script = {"I meant the lamp": {"confirm": "correction", "item": "head torch"}}
    chat = await chat_after("it came broken", THREE_ITEMS, "backpack", script=script)
    [change] = (await chat.send("I meant the lamp")).changes
    assert (change["values"]["item"], change["values"]["amount"]) == ("head torch", "34.50")


async def test_a_corrected_reason_chooses_again():
    script = {"it's only too small": {"confirm": "correction", "reason": "other"}}
    chat = await at_read_back(script)
    assert (await chat.send("it's only too small")).changes[0]["tool"] == "store-credit"


async def test_a_no_is_not_taken_for_a_new_reason():
    chat = await at_read_back({"no, changed my mind": {"confirm": "no", "reason": "other"}})
    assert (await chat.send("no, changed my mind")).action == "wrap-up"


async def test_the_third_correction_hands_off():
    script = {f"no, {s}": {"confirm": "no", "speed": s} for s in ("express", "overnight")}
    chat = await chat_after("send it faster", JACKET, "Express", script=script)
    assert (await chat.send("no, overnight")).changes[0]["values"]["speed"] == "overnight"
    assert (await chat.send("no, express")).changes[0]["values"]["speed"] == "express"
    assert (await chat.send("no, overnight")).reason == "low_confidence"
