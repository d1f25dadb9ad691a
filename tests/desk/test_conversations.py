"""Acknowledged means stored, and one voice."""

import asyncio
import shutil
from contextlib import aclosing
from dataclasses import replace

import pytest

from handrail import Field, Intent, Result, Service, Slot, Tool, Use
from handrail.desk.conversations import MESSAGE_LIMIT, conversation_id
from handrail.desk.desk import open_desk
from handrail.desk.feed import ENTRIES_KEPT
from handrail.desk.journal import Decision
from handrail.desk.refusals import NotSaved, Refused
from handrail.dialogue import events as e
from handrail.service.combining import combine
from support.desk import (
    BROKEN_BOOTS,
    PATIENCE,
    SCRIPT,
    Customer,
    failing_inserts,
    outdoor,
    refunds,
    slow_reader,
    sql,
    staff,
)

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
async def desk(tmp_path):
    async with open_desk(tmp_path, [outdoor(tmp_path)]) as desk:
        yield desk


async def test_a_refund_from_first_message_to_ledger(desk, tmp_path):
    ana = Customer(desk)
    await ana.agree_to_refund()
    assert (await ana.settled()).pending.asked.action == "wrap-up"
    [refund] = await refunds(desk.stores["outdoor"])
    assert str(refund.amount.amount) == "120.00"
    row = await desk.handoffs.row(ana.id)
    assert (row.status, row.intent, row.email) == ("agent", "refund", "ana@example.com")
    assert sql(tmp_path, "SELECT * FROM leases") == []
    assert sql(tmp_path, "SELECT * FROM order_claims") == []


async def test_a_message_is_stored_before_it_is_acknowledged_or_shown(desk, tmp_path):
    ana = Customer(desk)
    async with aclosing(desk.conversations.watch(ana.id)) as watching:
        shown = asyncio.ensure_future(anext(watching))
        with failing_inserts(tmp_path, "leases"), pytest.raises(NotSaved):
            await ana.send("lost")
        assert sql(tmp_path, "SELECT * FROM events") == []
        assert (await ana.view()).seq == 0
        await ana.send("kept")
        assert '"kept"' in sql(tmp_path, "SELECT body FROM events WHERE seq = 4")[0][0]
        assert (await shown)[3].event.text == "kept"


async def test_a_resent_message_is_stored_once_and_greeted_once(desk, tmp_path):
    async with open_desk(tmp_path, desk.stores.values()) as other:
        tabs = [Customer(each) for each in (desk, other, desk, other)]
        await asyncio.gather(*(tab.send("hello", client_id="1") for tab in tabs))
        await tabs[0].send("hello", client_id="1")
    assert len(await tabs[0].events(e.CustomerSaid)) == len(await tabs[0].events(e.Opened)) == 1


@pytest.mark.parametrize(
    ("text", "client_id", "why"),
    [
        (" \n ", "1", "empty"),
        ("x" * (MESSAGE_LIMIT + 1), "1", "2,000 characters"),
        ("half \ud83d", "1", "broken character"),
        ("hello", "", "needs an id"),
        ("hello", "1" * 101, "needs an id"),
    ],
    ids=["empty", "long", "surrogate", "no id", "long id"],
)
async def test_a_bad_message_is_refused_and_the_chat_goes_on(desk, text, client_id, why):
    ana = Customer(desk)
    with pytest.raises(Refused, match=why):
        await ana.send(text, client_id=client_id)
    await ana.send(longest := "é\0" * (MESSAGE_LIMIT // 2))
    assert [said.text for said in await ana.events(e.CustomerSaid)] == [longest]


async def test_nobody_can_have_seen_the_future(desk):
    await (ana := Customer(desk)).send("yes", seen=10**30)
    assert (await ana.events(e.CustomerSaid))[0].seen == 3
    assert await desk.conversations.entries(ana.id, after=10**30) == []


async def test_quick_messages_are_answered_once(tmp_path):
    reader, pause = slow_reader()
    reader.script = SCRIPT | {f"so, the thing is\n{BROKEN_BOOTS}": SCRIPT[BROKEN_BOOTS]}
    async with open_desk(tmp_path, [outdoor(tmp_path, reader)]) as desk:
        await (ana := Customer(desk)).send("so, the thing is")
        await pause.reached()
        await ana.send(BROKEN_BOOTS)
        pause.release()
        view = await ana.settled()
        turns = [event.kind for event in await ana.events(e.Asked | e.CustomerSaid)]
        assert turns == ["asked", "customer-said", "customer-said", "asked"]
        assert view.pending.asked.action == "confirm"


async def test_a_reply_in_flight_never_lands_after_a_takeover_in_another_process(tmp_path):
    reader, pause = slow_reader()
    stores = [outdoor(tmp_path, reader)]
    async with open_desk(tmp_path, stores) as desk, open_desk(tmp_path, stores) as other:
        await (ana := Customer(desk)).send(BROKEN_BOOTS)
        await pause.reached()
        await other.handoffs.claim(ana.id, staff(1))
        pause.release()
        await desk.workers.idle()
        assert isinstance((await ana.events())[-1], e.Claimed)


async def test_a_watcher_gets_every_entry_once_however_slowly_it_reads(desk):
    ana, got = Customer(desk), []

    async def read_to_the_end(watching):
        while len(got) + 1 < (await ana.view()).seq:
            got.extend(await asyncio.wait_for(anext(watching), PATIENCE))

    await ana.say("hello")
    async with aclosing(desk.conversations.watch(ana.id, after=1)) as watching:
        await read_to_the_end(watching)
        await ana.say(BROKEN_BOOTS)
        await read_to_the_end(watching)
        flood = Decision([e.Flagged(why="flood")] * (ENTRIES_KEPT + 5))
        await desk.journal.append(ana.id, lambda view: flood)
        await read_to_the_end(watching)
    assert got == await desk.conversations.entries(ana.id, after=1)


async def test_a_pending_read_back_survives_a_restart(tmp_path):
    async with open_desk(tmp_path, [outdoor(tmp_path)]) as desk:
        await Customer(desk).reach_read_back()
    async with open_desk(tmp_path, [store := outdoor(tmp_path)]) as desk:
        await (ana := Customer(desk)).press("Yes, go ahead")
        await ana.settled()
    assert len(await refunds(store)) == 1


async def test_no_customer_crosses_between_stores(tmp_path):
    first = outdoor(tmp_path)
    second = outdoor(tmp_path, folder=shutil.copytree(first.folder, tmp_path / "twin"))
    assert conversation_id("outdoor", "ana") != conversation_id("twin", "ana")
    async with open_desk(tmp_path, [first, second]) as desk:
        await (ana := Customer(desk)).agree_to_refund()
        await ana.settled()
        for store in ("twin", "nowhere"):
            with pytest.raises(Refused, match="no such"):
                await desk.conversations.receive(store, ana.id, text="hi", client_id="x", seen=0)
    assert (len(await refunds(first)), len(await refunds(second))) == (1, 0)


async def test_two_stores_cannot_share_an_id(tmp_path):
    with pytest.raises(Refused, match="both the store 'outdoor'"):
        async with open_desk(tmp_path, [outdoor(tmp_path)] * 2):
            pass


async def test_a_secret_field_reaches_its_tool_and_never_the_log(tmp_path):
    given = []

    async def verify(call):
        given.append(call["proof"])
        return Result()

    service = Service(
        intents=[
            Intent("verify", "Verify", description="Verify", examples=["me"], procedure=[Use("go")])
        ],
        slots=[Slot("proof", "proof", form=[Field("code", "Code", secret=True)])],
        tools=[Tool("go", "Check a code.", run=verify, needs=["proof"])],
    )
    store = replace(outdoor(tmp_path), service=combine({"verify": service}, store="Shop"))
    async with open_desk(tmp_path, [store]) as desk:
        form = (await (ana := Customer(desk)).say("Verify")).pending
        press = e.Press(question=form.seq, value="submit")
        await ana.send("Send", press=press, filled={"code": "open-sesame"})
        await ana.settled()
        assert "open-sesame" not in (await desk.handoffs.row(ana.id)).preview
    assert given == [{"code": "open-sesame"}]
    assert sql(tmp_path, "SELECT kind FROM events WHERE body LIKE '%open-sesame%'") == []
