from handrail.desk.rehearsal import rehearse
from support.chats import BOOTS
from support.hosted import Reply


def chat_on(shop, mode, reader="claude", more="", **tables):
    recorded = {"reader": reader, "mode": mode}
    return rehearse(shop.choose("recorded", more, recorded=recorded, **tables))


async def refund(chat):
    return [(await chat.send(text)).changes for text in ("my boots split", BOOTS)]


async def test_a_chat_is_paid_for_once_and_replays_without_a_key(shop, far_end, monkeypatch):
    far_end.picks = ["refund", "damaged"]
    first = await refund(chat_on(shop, "record"))
    asked = len(far_end.requests)
    assert first[-1][0]["tool"] == "refund"
    assert await refund(chat_on(shop, "record")) == first
    monkeypatch.delenv("TEST_KEY")
    chat = chat_on(shop, "replay", more='[lines]\ngreeting = "Reworded."')
    assert await refund(chat) == first
    assert len(far_end.requests) == asked
    readings = [event.reading for event in chat.log if event.kind == "read"]
    assert {(each.reader, each.cost) for each in readings} == {("recorded claude", 0)}


async def test_a_replay_fails_on_a_question_that_it_has_not_seen(shop, far_end):
    await chat_on(shop, "record").send("my boots split")
    chat = chat_on(shop, "replay")
    assert (await chat.send("my boots leak")).reason == "tool_failed"
    assert 'mode = "record"' in chat.view.handoff.note
    assert len(far_end.requests) == 1


async def test_a_damaged_recording_is_named(shop):
    await chat_on(shop, "record").send("my boots split")
    (file,) = (shop.folder / "recordings" / "claude").glob("intent-*.json")
    file.write_text("<<<<<<< HEAD")
    chat = chat_on(shop, "replay")
    await chat.send("my boots split")
    assert f"{file} is damaged" in chat.view.handoff.note


async def test_an_outage_is_not_recorded(shop, far_end):
    far_end.usual, far_end.picks = Reply(529), ["refund"]
    chat = chat_on(shop, "record", "cascade", cascade={"first": "doubtful"})
    assert (await chat.send("hmm the boots")).action == "clarify"
    far_end.usual = Reply()
    assert (await rehearse(shop.folder).send("hmm the boots")).intent == "refund"


async def test_a_replay_cannot_judge_what_its_reader_could_not(shop):
    for mode in ("record", "replay"):
        chat = chat_on(shop, mode, "doubtful", "[plugins.favours]")
        assert (await chat.send("A favour")).reason == "low_confidence"
