from dataclasses import replace

import pytest

from handrail.desk.config.memory import MemorySettings
from handrail.desk.rehearsal import rehearse
from handrail.desk.stores import load_store
from handrail.desk.versions.replay_logs import replay_log
from handrail.dialogue.memory.references import reference_in
from handrail.service.problems import DefinitionError
from handrail.storage.log import Entry
from handrail.storage.tables import now
from handrail.testing import ScriptedReader
from support.chats import JACKET, SCRIPT, chat_after
from support.destinations import add_settings

ANA = "ana@example.com"
HOME = {"name": "Ana Ruiz", "line1": "5 Elm St", "city": "Bend", "postcode": "97701"}
LAST_CHAT, THE_REFUND = "what happened with my last chat?", "about the refund I asked for last week"
SAME = "track the same order as yesterday"
MORE = {
    "move it": {"intent": "address"},
    "no, overnight": {"yes_no": "no", "speed": "overnight"},
    THE_REFUND: {"intent": "refund"},
    SAME: {"intent": "track"},
}


async def chat_of(email, *texts, details=None, past=()):
    chat = await chat_after(script=MORE)
    chat.remember(ANA, **details or {})
    for earlier, days_ago in past:
        chat.remember_chat(earlier, days_ago)
    if email:
        chat.sign_in(email)
    for text in texts:
        await chat.send(text)
    return chat


async def refunded():
    return await chat_of(ANA, "it came broken", "1234567890", "Yes, go ahead")


async def test_a_detail_is_checked_and_then_read_back_even_straight_after_a_code():
    chat = await chat_of(None, "move it", JACKET, details={"address": HOME})
    assert "Elm" not in str(chat.log)
    checked = await chat.send("123456")
    assert (checked.action, checked.values) == ("check-value", {"address": HOME})
    assert "Last time" in checked.said
    assert (await chat.send("sure thing")).changes[0]["values"]["address"] == HOME


@pytest.mark.parametrize(
    ("replies", "kept"),
    [
        (["nope"], []),
        (["no, overnight", "No"], []),
        (["no, overnight", "Yes, go ahead"], ["overnight"]),
        (["Yes", "No"], ["express"]),
    ],
)
async def test_a_no_forgets_or_replaces_it(replies, kept):
    chat = await chat_of(ANA, "send it faster", JACKET, *replies, details={"speed": "express"})
    assert [each.value for each in chat.memory.for_turn(chat.view).details] == kept
    assert sum(event.kind == "detail-offered" for event in chat.log) == 1


@pytest.mark.parametrize("who", [None, "lee@example.com"])
async def test_nobody_else_can_tell_that_there_is_a_memory(who):
    async def said(**memory):
        chat = await chat_of(who, **memory)
        texts = (ANA, LAST_CHAT, "send it faster", JACKET)
        return [(await chat.send(text)).said for text in texts]

    blank = await said()
    assert await said(details={"speed": "express"}, past=[(await refunded(), 1)]) == blank
    assert ("can't find an earlier chat" if who else "once I know it's you") in blank[1]


async def test_the_chat_meant_is_told_and_its_order_offered():
    faster = await chat_of(ANA, "send it faster", JACKET, "Express", "No")
    past = [(await refunded(), 7), (faster, 1)]
    chat = await chat_of(ANA, THE_REFUND, past=past)
    assert chat.last.action == "ask-intent"
    assert "“Return an item” (order 1234567890). This was done: Refund $120.00" in chat.last.said
    assert (await chat.send("where is it")).values == {"order_id": "1234567890"}
    assert (await chat.send("No")).slots == ["order_id"]

    for texts in ([SAME], ["where is it", "same order as yesterday"]):
        chat = await chat_of(ANA, *texts, past=past)
        assert "I made no changes" in chat.last.said
        assert chat.last.values == {"order_id": "5550001111"}
        assert (await chat.send("Yes")).calls[0]["values"]["order_id"] == "5550001111"


async def test_a_chat_with_only_a_typed_address_does_not_count():
    claimed = await chat_of(None, "where is it", JACKET)
    assert "can't find" in (await chat_of(ANA, LAST_CHAT, past=[(claimed, 1)])).last.said


async def test_a_change_left_to_staff_is_not_called_done():
    lee = "lee@example.com"
    earlier = await chat_of(lee, "it came broken", "7770003333", "Sleeping bag", "Yes, go ahead")
    said = (await chat_of(lee, LAST_CHAT, past=[(earlier, 1)])).last.said
    assert "waiting for our team's approval" in said and "still with our team" in said


async def test_the_log_holds_enough_to_replay_it():
    texts = (LAST_CHAT, "send it faster", "No", JACKET, "Yes")
    chat = await chat_of(ANA, *texts, details={"speed": "express"}, past=[(await refunded(), 1)])
    live, entries = chat.store, [Entry(n, now(), event) for n, event in enumerate(chat.log, 1)]
    same = await replay_log(live, live, "main", "rehearsal", entries)
    assert chat.last.action == "confirm" and not (same.partly or same.turning)
    settings = live.settings.model_copy(update={"memory": MemorySettings(slots=[])})
    forgetful = await replay_log(live, replace(live, settings=settings), "main", "", entries)
    assert forgetful.turning


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Following up on our previous conversation", "chat"),
        ("what did we discuss on Monday?", "chat"),
        ("I\u2019ve contacted you two days ago", "request"),
        ("Yesterday I asked about a jacket", "request"),
        ("the same one as last time", "order"),
        ("I ordered it last week", None),
        ("cancel my last order", None),
        ("I asked for blue, and yesterday red ones came", None),
        ("I requested express shipping and it only shipped yesterday", None),
    ],
)
def test_references(text, kind):
    assert reference_in(text) == kind


async def test_settings_limit_it(outdoor_copy):
    add_settings(outdoor_copy, "[memory]\nenabled = false\n")
    chat = rehearse(outdoor_copy, ScriptedReader(SCRIPT))
    assert (await chat.send(LAST_CHAT)).action == "clarify"
    with pytest.raises(ValueError, match="does not remember speed"):
        chat.remember(ANA, speed="express")


@pytest.mark.parametrize(
    ("slot", "message"), [("emailed_code", "cannot be remembered"), ("adress", "address")]
)
def test_a_secret_or_unknown_slot_is_refused(outdoor_copy, slot, message):
    add_settings(outdoor_copy, f'[memory]\nslots = ["{slot}"]\n')
    with pytest.raises(DefinitionError, match=message):
        load_store(outdoor_copy, None, ScriptedReader())
