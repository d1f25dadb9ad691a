"""Two desks on one PostgreSQL, each with its own memory and connections."""

import asyncio
from contextlib import aclosing

import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.desk.desk import Timing, open_desk
from handrail.desk.refusals import NotSaved
from handrail.desk.staff import add_staff
from handrail.storage.engines import URL_VARIABLE
from handrail.storage.queues import Selection
from support.desk import PATIENCE, PERSON, Customer, outdoor, refunds, sql
from support.postgres import postgres_only

QUICK = Timing(tick=0.05)


@pytest.fixture
async def desks(tmp_path, database):
    stores = [outdoor(tmp_path)]
    async with open_desk(tmp_path, stores, QUICK) as one, open_desk(tmp_path, stores, QUICK) as two:
        yield one, two


async def hears(watching, text):
    async with asyncio.timeout(PATIENCE):
        async for entries in watching:
            if any(getattr(entry.event, "text", "") == text for entry in entries):
                return True
    return None


async def comes_true(changes, holds):
    async with asyncio.timeout(PATIENCE), aclosing(changes):
        async for _ in changes:
            if holds():
                return True
    return None


@postgres_only
@pytest.mark.parametrize("fault", ["none", "listener dropped", "database restarted"])
async def test_a_watcher_hears_what_another_process_commits(desks, tmp_path, postgres, fault):
    here, there = desks
    ana = Customer(there)
    await ana.say(PERSON)
    async with aclosing(here.conversations.watch(ana.id)) as watching:
        assert await hears(watching, PERSON)
        if fault == "listener dropped":
            listeners = "FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
            assert sql(tmp_path, f"SELECT pg_terminate_backend(pid) {listeners}")
        elif fault == "database restarted":
            await asyncio.to_thread(postgres.stop)
            with pytest.raises(NotSaved):
                await there.conversations.receive(
                    "outdoor", ana.id, text="a", client_id="a", seen=0
                )
            await asyncio.to_thread(postgres.start)
        await ana.send("still there?")
        assert await hears(watching, "still there?")


@postgres_only
async def test_staff_are_present_on_every_process(desks):
    here, there = desks
    kim = await add_staff(there.db, "kim@example.com", "Kim", "a long password")
    presence = here.presence
    with there.presence.seated(kim, "chat"):
        there.presence.typing("chat", "staff")
        assert await comes_true(
            presence.changes("chat"), lambda: presence.is_typing("chat", "staff")
        )
        assert (presence.online("outdoor"), presence.viewers("chat")[0].name) == (["Kim"], "Kim")
    assert await comes_true(presence.changes("chat"), lambda: not presence.viewers("chat"))


async def test_a_desk_is_copied_whole_and_goes_on(tmp_path, postgres, monkeypatch):
    store = outdoor(tmp_path)
    async with open_desk(tmp_path, [store]) as desk:
        await add_staff(desk.db, "kim@example.com", "Kim", "a long password")
        await Customer(desk).reach_read_back()
        before = await desk.conversations.entries(Customer(desk).id)
    with postgres.database(migrated=False) as url:
        command = ["db", "copy", url, "--data", str(tmp_path)]
        copies = [await asyncio.to_thread(CliRunner().invoke, main, command) for _ in range(2)]
        assert "Copied" in copies[0].output and "not empty" in copies[1].output
        monkeypatch.setenv(URL_VARIABLE, url)
        async with open_desk(tmp_path, [store]) as desk:
            ana = Customer(desk)
            assert await desk.conversations.entries(ana.id) == before
            found = await desk.handoffs.queue(Selection(words=["ANA@example.c"]))
            assert [row.id for row in found] == [ana.id]
            assert (await add_staff(desk.db, "lee@example.com", "", "a long password")).id == 2
            await ana.say("Yes, go ahead")
    assert len(await refunds(store)) == 1
