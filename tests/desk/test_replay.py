import asyncio
import random
import re
import shutil
from dataclasses import replace

import pytest

from handrail.desk.desk import open_desk
from handrail.desk.identity.codes import kept_codes
from handrail.desk.trail import COMMAND_LINE
from handrail.desk.versions import replay as replaying
from handrail.desk.versions.replay import Replay
from handrail.desk.versions.replay_logs import replay_log
from handrail.dialogue import events as e
from handrail.dialogue.questions import ReaderError
from handrail.testing import ScriptedReader
from support.desk import BROKEN_BOOTS, PERSON, SCRIPT, outdoor
from support.staff_calls import BAG, ROBIN, SLEEPING_BAG, Chat

MOVE = "change the address of 5550001111, ana@example.com"
TRICKY = SCRIPT | {SLEEPING_BAG: BAG, MOVE: {"intent": "address"}}
VERIFYING = '\n[identity.levels]\nrefund = "verified"\n'


@pytest.fixture
async def desk(tmp_path, outdoor_copy):
    for script in (outdoor_copy / "tests").iterdir():
        script.unlink()
    (outdoor_copy / "tests/boots.txt").write_text(
        f"chat: Boots\ncustomer: {BROKEN_BOOTS}\ncustomer: Yes, go ahead\ncalls: refund\n"
    )
    store = outdoor(tmp_path, ScriptedReader(TRICKY), outdoor_copy)
    async with open_desk(tmp_path, [store]) as desk:
        yield desk


def without_tools(store):
    def forbidden(call):
        pytest.exit("A real tool ran.", 1)

    tools = {
        n: replace(t, run=forbidden, authorize=t.authorize and forbidden)
        for n, t in store.service.tools.items()
    }
    return replace(store, service=replace(store.service, tools=tools))


async def replay(desk, change=lambda text: text):
    live = desk.stores["outdoor"]
    draft = await desk.versions.build("outdoor", change(live.text))
    found = Replay()
    await found.run(desk.db, without_tools(live), without_tools(draft), "main")
    return found


async def wander(chat, dice):
    for _ in range(10):
        view = await chat.settled()
        asked = view.pending and view.pending.asked
        if view.approvals:
            await chat.decide(ROBIN, await chat.approval(), dice.random() < 0.5)
        elif view.status == "waiting":
            await chat.desk.handoffs.claim(chat.id, ROBIN)
            await chat.desk.handoffs.reply(chat.id, ROBIN, "Hello", str(view.seq))
            await chat.say("thanks")
            handoffs = chat.desk.handoffs
            await dice.choice([handoffs.hand_back, handoffs.resolve])(chat.id, ROBIN)
        elif asked and asked.fields:
            filled = {
                field.name: "80202" if "code" in field.name else "1 Elm" for field in asked.fields
            }
            await chat.send(
                "Send", press=e.Press(question=view.pending.seq, value="submit"), filled=filled
            )
        elif asked and asked.choices and asked.action != "ask-intent" and dice.random() < 0.7:
            await chat.press(dice.choice([asked.choices[0], *asked.choices]).label)
        else:
            texts = dice.sample([*TRICKY, "hm", "123456"], dice.choice([1, 1, 2]))
            await asyncio.gather(*map(chat.send, texts))
    await chat.settled()


async def test_an_unchanged_draft_differs_nowhere_and_every_chat_is_followed_to_its_end(desk):
    chats = [Chat(desk, str(number)) for number in range(9)]
    for chat, approved in zip(chats, (False, True), strict=False):
        await chat.decide(ROBIN, await chat.ask_above_the_ceiling(), approved)
        await chat.say(MOVE)
    for seed, chat in enumerate(chats[2:]):
        await wander(chat, random.Random(seed))
    await desk.privacy.erase_now([chats[2].id, chats[3].id], COMMAND_LINE)
    await chats[3].say(BROKEN_BOOTS)
    events = [event for chat in chats for event in await chat.events()]
    assert {"decided", "handed-back", "erased", "consented"} <= {event.kind for event in events}
    assert any(getattr(event, "filled", None) for event in events)

    found = await replay(desk, lambda text: text + "\n# The same, built again.\n")
    assert found.summary == "Replayed 1 test and 8 real conversations. None would go differently."
    assert (found.notes, found.rewordings) == ([], [])


async def test_a_chat_with_an_emailed_code_is_followed_to_its_end(tmp_path, outdoor_copy):
    file = outdoor_copy / "store.toml"
    file.write_text(file.read_text() + VERIFYING)
    async with open_desk(tmp_path, [outdoor(tmp_path, folder=outdoor_copy)]) as desk:
        ana = Chat(desk)
        await ana.say(BROKEN_BOOTS)
        [mail] = await desk.db.read(lambda session: kept_codes(session, "outdoor", 1))
        await ana.say(re.search(r"\d{6}", mail.body)[0])
        await ana.say("Yes, go ahead")
        assert (await ana.events(e.CallFinished))[-1].tool == "refund"
        store = desk.stores["outdoor"]
        found = await replay_log(
            store, store, "main", ana.id, await desk.conversations.entries(ana.id)
        )
    assert (found.turning, found.partly, found.reworded) == (None, False, [])
    assert found.answers > 5


async def test_a_chat_that_got_an_article_is_followed_and_turns_without_it(tmp_path, outdoor_copy):
    shutil.rmtree(outdoor_copy / "tests")
    store = outdoor(tmp_path, ScriptedReader(with_articles=True), outdoor_copy)
    async with open_desk(tmp_path, [store]) as desk:
        ana = Chat(desk)
        await ana.say("Who pays for return shipping?")
        await ana.press("No")
        await ana.settled()
        same = await replay(desk)
        [chat] = (await replay(desk, lambda text: text + "[knowledge]\nfolder = false")).turned
    assert (same.turned, same.notes) == ([], [])
    assert chat.turning.before.does[0] == "takes up help-article"


async def test_new_wording_is_no_change_of_course_even_on_a_button(desk):
    ana = Chat(desk)
    await ana.agree_to_refund()
    await ana.settled()
    found = await replay(
        desk, lambda text: text + '[lines]\nconfirm = "Go on?"\n"button.go-ahead" = "Do it"'
    )
    assert found.turned == []
    assert found.rewordings == [
        (("Shall I go ahead?", "Go on?"), 2),
        (("[Yes, go ahead]", "[Do it]"), 2),
    ]


async def test_a_shorter_window_shows_where_and_how_a_chat_turns(desk):
    ana = Chat(desk)
    for text in ("Return an item", "1234567890 ana@example.com", "Another reason", "Yes, go ahead"):
        await ana.say(text)
    [chat] = (await replay(desk, lambda text: text.replace("days = 30", "days = 7"))).turned
    assert (chat.conversation, chat.turning.message, chat.turning.said) == (
        ana.id,
        3,
        "Another reason",
    )
    assert "store-credit" in chat.turning.before.does[-1]
    assert "7 days" in " ".join(chat.turning.after.says)


async def test_a_lower_ceiling_shows_in_a_test_conversation(desk):
    [chat] = (await replay(desk, lambda text: text.replace('"250.00"', '"100.00"'))).turned
    assert (chat.title, chat.turning.after.does[-1]) == ("Boots", "hands off (approval)")


async def test_a_chat_from_an_older_version_is_no_alarm(desk):
    await Chat(desk).say(PERSON)
    desk.stores["outdoor"].reader.script = {}
    found = await replay(desk)
    assert found.turned == [] and "1 could be followed only part" in found.notes[0]


async def test_it_says_when_it_stops_early(desk, monkeypatch):
    async def capped(transcript, questions):
        raise ReaderError("The cap is reached.")

    monkeypatch.setattr(desk.stores["outdoor"].reader, "read", capped)
    assert (await replay(desk)).notes == ["The replay stopped after 0 of 1. The cap is reached."]
    monkeypatch.setattr(replaying, "MOST_SECONDS", 0)
    assert (await replay(desk)).notes == [
        "The replay stopped after 0 of 1. It had taken 0 seconds."
    ]
