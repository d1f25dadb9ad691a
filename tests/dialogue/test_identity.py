"""What a verified customer is spared, and what the pipeline refuses whatever the dialogue did."""

from datetime import UTC, datetime, timedelta

import pytest

from handrail import Intent, Result, Service, Tool, Use
from handrail.desk.rehearsal import Rehearsal, rehearse
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.events import CallStarted
from handrail.dialogue.fold import fold
from handrail.dialogue.view import OpenCall
from handrail.running.calls import run_call
from handrail.testing import ScriptedReader
from support.chats import JACKET, SCRIPT, chat_after, chat_with
from support.reader import local_reader


def looked_up(exchange):
    return [c["values"]["order_id"] for c in exchange.calls if c["tool"] == "look-up-order"]


async def signed_in(*texts, email="ana@example.com"):
    chat = await chat_after()
    chat.sign_in(email)
    for text in texts:
        await chat.send(text)
    return chat


async def test_a_rehearsal_shows_its_code_and_the_log_replays():
    chat = await chat_after("Cancel an order", JACKET)
    assert "The code is 123456" in chat.last.said
    assert "Tries left: 2" in (await chat.send("654321")).said
    assert (await chat.send("123456")).action == "confirm"
    assert fold(chat.log) == chat.view


@pytest.mark.parametrize(
    ("reply", "order"),
    [
        ("Hiking boots · 1234567890", "1234567890"),
        ("the latest one", "5550001111"),
        ("my most recent order please", "5550001111"),
        ("the oldest", "1234567890"),
        ("#123 456 7890", "1234567890"),
    ],
)
async def test_a_verified_customer_picks_an_order(reply, order):
    chat = await signed_in("where is it")
    assert [choice["value"] for choice in chat.last.choices] == ["1234567890", "5550001111"]
    assert looked_up(await chat.send(reply)) == [order]


async def test_an_order_is_picked_by_what_is_in_it():
    store = rehearse("outdoor", local_reader()).store
    store.prepare_reader()
    for texts, order in [
        (["my boots turned up with a split sole"], "1234567890"),
        (["where is my latest order?"], "5550001111"),
        (["where is my order?", "the jacket"], "5550001111"),
    ]:
        chat = Rehearsal(store)
        chat.sign_in("ana@example.com")
        picked = [looked_up(await chat.send(text)) for text in texts]
        assert picked == [*[[]] * (len(texts) - 1), [order]]


async def test_typing_another_address_opens_nobody_elses_order():
    chat = await signed_in("where is it", "4440002222 sam@example.com")
    assert {call["values"]["email"] for call in chat.last.calls} == {"ana@example.com"}
    assert "can't find that order under ana@example.com" in chat.last.said
    assert len(chat.last.choices) == 2


async def test_a_store_that_raises_the_look_up_asks_for_no_order_number(outdoor_copy):
    file, raised = outdoor_copy / "store.toml", '[identity]\nlevels.look-up-order = "verified"'
    file.write_text(file.read_text().replace("[identity]", raised))
    said = []
    for email in ("nobody@example.com", "ana@example.com"):
        chat = rehearse(outdoor_copy, ScriptedReader(SCRIPT))
        assert (await chat.send("where is it")).slots == ["email"]
        said.append((await chat.send(email)).said.replace(email, ""))
    assert said[0] == said[1]
    assert len((await chat.send("123456")).choices) == 2


@pytest.mark.parametrize(
    ("tool", "email", "minutes", "status"),
    [
        ("list-orders", None, 0, "denied"),
        ("list-orders", "ana@example.com", -1, "denied"),
        ("list-orders", "sam@example.com", 5, "failed"),
        ("send-reset", "sam@example.com", 5, "failed"),
        ("list-orders", "ana@example.com", 5, "ok"),
    ],
)
async def test_the_pipeline_holds_each_call_to_the_proof(tool, email, minutes, status):
    until = datetime.now(UTC) + timedelta(minutes=minutes)
    proof = email and Verified(email=email, how="code", until=until)
    started = CallStarted(step="0", tool=tool, values={"email": "ana@example.com"}, key="k")
    service = (await chat_after()).store.service
    finished = await run_call(service, "chat", OpenCall(started, False, verified=proof))
    assert finished.receipt.status == status


async def test_only_a_tool_that_acts_as_the_user_gets_the_token():
    tokens = []

    def note(call):
        tokens.append(call.user_token)
        return Result()

    steps = [Use("plain"), Use("as-user")]
    service = Service(
        intents=[Intent("go", "Go", description="x", examples=["x"], procedure=steps)],
        tools=[Tool("plain", "x", run=note), Tool("as-user", "x", run=note, acts_as_user=True)],
    )
    assert (await chat_with(service).send("Go")).reason == "unverified"
    (chat := chat_with(service)).sign_in("ana@example.com", "the-token")
    await chat.send("Go")
    assert tokens == [None, None, "the-token"]
