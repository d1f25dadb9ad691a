import asyncio
from contextlib import aclosing

import pytest

from handrail.desk.desk import open_desk
from handrail.desk.refusals import Refused
from handrail.dialogue import events as e
from handrail.storage.queues import Selection
from support.desk import BROKEN_BOOTS, PATIENCE, PERSON, Customer, outdoor, staff

pytestmark = pytest.mark.usefixtures("database")

KIM, LOU = staff(1), staff(2)


@pytest.fixture
async def desk(tmp_path):
    async with open_desk(tmp_path, [outdoor(tmp_path)]) as desk:
        yield desk


@pytest.fixture
async def ana(desk):
    ana = Customer(desk)
    assert (await ana.say(PERSON)).status == "waiting"
    return ana


async def test_of_twenty_claims_from_two_processes_one_wins(desk, ana, tmp_path):
    async with open_desk(tmp_path, desk.stores.values()) as other:
        await other.conversations.view(ana.id)
        claims = [(desk, other)[n % 2].handoffs.claim(ana.id, staff(n)) for n in range(20)]
        outcomes = await asyncio.gather(*claims, return_exceptions=True)
    [claimed] = await ana.events(e.Claimed)
    assert outcomes.pop(claimed.staff) is None
    assert set(map(str, outcomes)) == {f"{claimed.name} has already claimed this conversation."}


async def test_a_double_click_claims_once(desk, ana):
    await asyncio.gather(desk.handoffs.claim(ana.id, KIM), desk.handoffs.claim(ana.id, KIM))
    assert len(await ana.events(e.Claimed)) == 1


@pytest.mark.parametrize("action", ["reply", "hand_back", "resolve"])
async def test_only_the_owner_acts(desk, ana, action):
    act, more = getattr(desk.handoffs, action), ("Hello", "1") if action == "reply" else ()
    with pytest.raises(Refused, match="Claim this conversation first"):
        await act(ana.id, KIM, *more)
    await desk.handoffs.claim(ana.id, KIM)
    with pytest.raises(Refused, match="Staff 1 has already claimed"):
        await act(ana.id, LOU, *more)
    await act(ana.id, KIM, *more)
    assert [event.staff for event in await ana.events(e.ByStaff)] == [KIM.id, KIM.id]


async def test_an_unknown_conversation_is_not_created(desk):
    with pytest.raises(Refused, match="no such conversation"):
        await desk.handoffs.claim("nowhere", KIM)
    assert await desk.handoffs.row("nowhere") is None


async def test_a_resent_reply_is_stored_once_even_after_resolving(desk, ana):
    await desk.handoffs.claim(ana.id, KIM)
    await ana.send("hello", client_id="1")
    await asyncio.gather(*(desk.handoffs.reply(ana.id, KIM, "Hello", "1") for _ in range(2)))
    await desk.handoffs.resolve(ana.id, KIM)
    await desk.handoffs.reply(ana.id, KIM, "Hello", "1")
    assert len(await ana.events(e.StaffSaid)) == 1


async def test_the_agent_is_silent_until_it_is_handed_back(desk, ana):
    before = len(await ana.events())
    await ana.send(BROKEN_BOOTS)
    await desk.handoffs.claim(ana.id, KIM)
    await ana.send(BROKEN_BOOTS)
    await desk.workers.idle()
    assert len(await ana.events()) == before + 3
    await desk.handoffs.hand_back(ana.id, KIM)
    assert (await ana.settled()).pending is not None
    row = await desk.handoffs.row(ana.id)
    assert (row.status, row.reason, row.owner, row.waiting_since) == ("agent", None, None, None)


async def test_a_message_reopens_a_resolved_chat(desk, ana):
    await desk.handoffs.claim(ana.id, KIM)
    await desk.handoffs.resolve(ana.id, KIM)
    with pytest.raises(Refused, match="resolved"):
        await desk.handoffs.claim(ana.id, LOU)
    await ana.reach_read_back()
    assert (await desk.handoffs.row(ana.id)).status == "agent"


async def test_a_chat_of_a_store_that_is_gone_stays_with_staff(desk, ana, tmp_path):
    async with open_desk(tmp_path, []) as bare:
        await bare.handoffs.claim(ana.id, KIM)
        with pytest.raises(Refused, match="does not host"):
            await bare.handoffs.hand_back(ana.id, KIM)
        await bare.handoffs.resolve(ana.id, KIM)


async def test_the_queue_puts_the_longest_wait_first(desk, ana):
    sam, lee, max_ = (Customer(desk, name) for name in ("sam", "lee", "max"))
    await sam.say(PERSON)
    await lee.say("hello")
    await max_.say(PERSON)
    await desk.handoffs.claim(max_.id, KIM)
    await ana.say("anyone\n  there?")
    queue = await desk.handoffs.queue()
    assert [row.id for row in queue] == [ana.id, sam.id]
    assert (queue[0].reason, queue[0].preview) == ("request", "anyone there?")
    [claimed] = await desk.handoffs.queue(Selection("everyone"))
    assert (claimed.id, claimed.owner, claimed.owner_name) == (max_.id, KIM.id, KIM.name)


async def test_many_changes_wake_the_inbox_once(desk, ana):
    async with aclosing(desk.handoffs.changes()) as changes:
        await anext(changes)
        await ana.send("one")
        await ana.send("two")
        await asyncio.wait_for(anext(changes), PATIENCE)
        woken = asyncio.ensure_future(anext(changes))
        await desk.handoffs.queue()
        assert not woken.done()
        await ana.send("three")
        await asyncio.wait_for(woken, PATIENCE)
