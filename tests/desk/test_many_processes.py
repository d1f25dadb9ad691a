"""Two desks on one PostgreSQL, each with its own memory and connections."""

import asyncio
from contextlib import aclosing
from dataclasses import replace

import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.desk.desk import Timing, open_desk
from handrail.desk.identity.hashing import KEY_VARIABLE, Hasher
from handrail.desk.refusals import NotSaved, Refused
from handrail.desk.staff import add_staff
from handrail.desk.visitors import Caller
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


def caller(desk, token, network="here", **limits):
    store = desk.stores["outdoor"]
    widget = store.settings.widget.model_copy(update=limits)
    store = replace(store, settings=store.settings.model_copy(update={"widget": widget}))
    return Caller(store, Customer(desk, token).id, token, network)


@postgres_only
async def test_limits_count_what_went_through_other_processes(desks, tmp_path):
    here, there = desks
    await here.visitors.admit(caller(here, "ana", new_chats_per_hour=1))
    with pytest.raises(Refused, match="Too many chats"):
        await there.visitors.admit(caller(there, "bo", new_chats_per_hour=1))
    await there.visitors.admit(caller(there, "cy", "elsewhere", new_chats_per_hour=1))
    sql(tmp_path, "UPDATE allowances SET expires = '2000-01-01'")
    await here.visitors.admit(caller(here, "di", "elsewhere", new_chats_per_hour=1))

    for text in ("one", "two"):
        await Customer(here).say(text)
    with pytest.raises(Refused, match="too fast"):
        await there.visitors.admit(caller(there, "ana", messages_per_minute=2))
    await here.visitors.admit(caller(here, "ana", messages_per_minute=3))


@postgres_only
async def test_an_upload_is_listed_and_deleted_from_any_process(tmp_path, database):
    stores, slow = [outdoor(tmp_path)], Timing(tick=3600)  # Indexing would load the model.
    async with (
        open_desk(tmp_path, stores, slow) as here,
        open_desk(tmp_path, stores, slow) as there,
    ):
        kim = await add_staff(here.db, "kim@example.com", "Kim", "a long password")
        for words in (b"We wrap gifts.", b"We wrap gifts for nothing."):
            await here.uploads.save("outdoor", "wrapping.md", b"# Wrapping\n\n" + words, kim)
        [name] = await there.uploads.listed("outdoor")
        await there.uploads.delete("outdoor", name, kim)
        assert not await here.uploads.listed("outdoor")


def test_machines_given_one_key_hash_alike(tmp_path_factory, monkeypatch):
    def hashes():
        return {Hasher(tmp_path_factory.mktemp("machine"))("123456") for _ in range(2)}

    assert len(hashes()) == 2
    monkeypatch.setenv(KEY_VARIABLE, "a shared secret")
    assert len(hashes()) == 1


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


@postgres_only
@pytest.mark.parametrize("shared", [True, False])
async def test_machines_with_different_keys_say_so(tmp_path, database, monkeypatch, caplog, shared):
    if shared:
        monkeypatch.setenv(KEY_VARIABLE, "the same on both")
    stores = [outdoor(tmp_path)]
    async with open_desk(tmp_path / "a", stores) as one, open_desk(tmp_path / "b", stores) as two:
        await one.presence.tick()
        await two.presence.tick()
    assert ("different identity key" not in caplog.text) == shared
