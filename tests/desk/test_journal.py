"""The log is the truth."""

import asyncio
import random
from contextlib import suppress

import pytest

from handrail.desk.desk import Timing, open_desk
from handrail.desk.journal import Decision, Journal
from handrail.desk.rebuilding import rebuild
from handrail.desk.refusals import Refused
from handrail.dialogue import events as e
from handrail.dialogue.fold import fold
from handrail.storage.leases import Holder
from support.desk import BROKEN_BOOTS, PERSON, Customer, outdoor, sql, staff

pytestmark = pytest.mark.usefixtures("database")

FLAG = e.Flagged(why="test")
NO_CHORES = Timing(tick=3600)


@pytest.fixture
async def desk(tmp_path):
    # No chores, which would add events of their own between two looks at the log.
    async with open_desk(tmp_path, [outdoor(tmp_path)], NO_CHORES) as desk:
        yield desk


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_two_processes_do_at_once_all_follows_from_the_log(desk, tmp_path, seed):
    chance, tokens, sent = random.Random(seed), "abc", set()

    async def act(desk, token, action, text, number):
        customer, who = Customer(desk, token), staff(number % 2)
        with suppress(Refused):
            if action == "send":
                await customer.send(text, client_id=str(number))
                sent.add((customer.id, f"customer:{number}"))
            else:
                more = (text, str(number)) if action == "reply" else ()
                await getattr(desk.handoffs, action)(customer.id, who, *more)

    async with open_desk(tmp_path, desk.stores.values(), NO_CHORES) as other:
        actions = ["send"] * 4 + ["claim", "reply", "hand_back", "resolve"]
        pools = [(desk, other), tokens, actions, [BROKEN_BOOTS, PERSON, "hello"], range(30)]
        for _ in range(20):
            await asyncio.gather(*(act(*map(chance.choice, pools)) for _ in range(4)))
        await asyncio.gather(desk.workers.idle(), other.workers.idle())
        for token in tokens:
            here, there = Customer(desk, token), Customer(other, token)
            entries = await desk.conversations.entries(here.id)
            assert [entry.seq for entry in entries] == list(range(1, len(entries) + 1))
            assert await here.view() == await there.view() == fold(await here.events())
            assert not (await here.view()).needs_turn

    stored = sql(tmp_path, "SELECT conversation, message_id FROM events WHERE kind='customer-said'")
    assert sorted(stored) == sorted(sent)
    assert sql(tmp_path, "SELECT * FROM leases") == []
    rows = sql(tmp_path, "SELECT * FROM conversations ORDER BY id")
    sql(tmp_path, "DELETE FROM conversations")
    await rebuild(desk.db)
    assert sql(tmp_path, "SELECT * FROM conversations ORDER BY id") == rows


async def test_extra_rows_stand_or_fall_with_their_events(desk, tmp_path):
    def add_then_fail(session):
        session.add(staff(2))
        session.flush()
        raise ValueError

    ana, sam = Customer(desk), Customer(desk, "sam")
    await asyncio.gather(ana.say("hello"), sam.say("hello"))
    outcomes = await asyncio.gather(
        desk.journal.append(ana.id, lambda view: Decision([FLAG], lambda s: s.add(staff(1)))),
        desk.journal.append(sam.id, lambda view: Decision([FLAG], add_then_fail)),
        return_exceptions=True,
    )
    assert isinstance(outcomes[1], ValueError)
    assert sql(tmp_path, "SELECT id FROM staff") == [(1,)]
    assert sql(tmp_path, "SELECT id FROM conversations WHERE flagged") == [(ana.id,)]
    assert (await ana.events(e.Flagged), await sam.events(e.Flagged)) == ([FLAG], [])
    assert not (await sam.view()).flagged


async def test_a_refusal_is_never_made_on_a_stale_view(desk, tmp_path):
    await (ana := Customer(desk)).say(PERSON)
    async with open_desk(tmp_path, desk.stores.values()) as other:
        await other.handoffs.claim(ana.id, staff(1))
    await desk.handoffs.reply(ana.id, staff(1), "Hello", "1")
    assert len(await ana.events(e.StaffSaid)) == 1


async def test_a_sender_that_disconnects_mid_commit_is_still_answered(desk):
    await (ana := Customer(desk)).say("hello")

    def decide(view):
        asyncio.get_running_loop().call_soon(sending.cancel)
        return Decision([e.CustomerSaid(text=PERSON, client_id="1", seen=view.seq)])

    sending = asyncio.create_task(desk.journal.append(ana.id, decide))
    await asyncio.wait([sending])
    await desk.journal.close()
    await desk.workers.idle()
    assert sending.cancelled()
    assert await ana.events(e.HandedOff)


async def test_only_the_latest_views_are_kept_in_memory(desk):
    journal = Journal(desk.db, Holder.new(5), views_kept=2)
    for name in "abca":
        state = await journal.append(name, lambda view: Decision([FLAG]), store="outdoor")
    assert list(journal._states) == ["c", "a"]
    assert state.view.seq == 2
    assert not journal._locks
