import tomllib
from dataclasses import replace
from functools import partial

import pytest

from handrail import BackEndError
from handrail.desk.desk import open_desk
from handrail.desk.refusals import Refused
from handrail.desk.stores import load_store
from handrail.desk.versions import publishing
from handrail.desk.versions.building import build, under_limits_of, with_connections
from handrail.dialogue import events as e
from handrail.storage.database import StorageError
from support.desk import BROKEN_BOOTS, Customer, outdoor, refunds, sql, with_tool
from support.store_files import edit

pytestmark = pytest.mark.usefixtures("database")

NEW_WORDING = '[lines]\nconfirm = "Go on?"\n'
GATED_READER = """
import handrail as h
from handrail.testing import ScriptedReader

def build(setup):
    reader = ScriptedReader()
    reader.gates = setup.gates
    return reader

@h.hookimpl
def handrail_reader():
    return h.Provider(build)
"""


async def publish(desk, change, environment="production"):
    text = change(desk.stores["outdoor"].text)
    work = partial(publishing.publish_file, store="outdoor", text=text, note="A change")
    await desk.db.write(partial(work, environment=environment))
    await desk.versions.tick()


@pytest.fixture
async def desk(tmp_path):
    async with open_desk(tmp_path, [outdoor(tmp_path)]) as desk:
        yield desk


async def asked(customer):
    return (await customer.say(BROKEN_BOOTS)).pending.asked.text


async def test_an_open_chat_keeps_its_version_until_it_ends(desk):
    ana, sam = Customer(desk), Customer(desk, "sam")
    await ana.say("hm")
    await publish(desk, lambda text: text + NEW_WORDING)
    assert [await asked(ana), await asked(sam)] == ["Shall I go ahead?", "Go on?"]
    for label in ("No", "No, that's all"):
        await ana.say(label)
    assert await asked(ana) == "Go on?"


async def test_the_live_versions_ceiling_holds_for_a_read_back_already_shown(desk):
    ana = Customer(desk)
    await ana.reach_read_back()
    await publish(desk, lambda text: text.replace('"250.00"', '"100.00"'))
    assert (await ana.say("Yes, go ahead")).handoff.reason == "approval"
    assert await refunds(desk.stores["outdoor"]) == []


async def test_a_refusal_names_the_live_limit(desk):
    ana = Customer(desk)
    for text in ("Return an item", "1234567890 ana@example.com", "Another reason"):
        await ana.say(text)
    await publish(desk, lambda text: text.replace("window_days = 30", "window_days = 7"))
    await ana.say("Yes, go ahead")
    assert "close 7 days after" in (await ana.events(e.AgentSaid))[-1].text


async def test_development_has_its_own_wording_and_cannot_raise_a_limit(desk):
    await publish(desk, lambda text: text.replace('"250.00"', '"100.00"'))
    await publish(desk, lambda text: text.replace('"100.00"', '"900"') + NEW_WORDING, "development")
    tester = Customer(desk, "tester")
    tester.store = "outdoor.main.development"
    assert [await asked(tester), await asked(Customer(desk))] == ["Go on?", "Shall I go ahead?"]
    assert (await tester.say("Yes, go ahead")).handoff.reason == "approval"


async def test_an_archived_agent_finishes_its_chats_and_starts_none(desk, tmp_path):
    ana = Customer(desk)
    await ana.reach_read_back()
    sql(tmp_path, "UPDATE agents SET archived = true")
    await desk.versions.tick()
    with pytest.raises(Refused, match="no longer in use"):
        await Customer(desk, "sam").send("hello")
    await ana.say("Yes, go ahead")
    assert len(await refunds(desk.stores["outdoor"])) == 1


async def test_a_changed_file_is_published_at_start_up_unless_it_would_undo_work(
    tmp_path, outdoor_copy, caplog
):
    async def window_after_start(change=None):
        async with open_desk(tmp_path, [outdoor(tmp_path, folder=outdoor_copy)]) as desk:
            if change:
                await desk.db.write(change)
                await desk.versions.tick()
            return desk.stores["outdoor"].service.facts["window_days"]

    def back_to_the_first(session):
        publishing.roll_back(
            session, publishing.agent_of(session, "outdoor"), 1, "Command line", "production"
        )

    assert await window_after_start() == 30
    edit(outdoor_copy / "store.toml", "window_days = 30", "window_days = 14")
    assert await window_after_start() == 14
    assert [await window_after_start(back_to_the_first), await window_after_start()] == [30, 30]
    edit(outdoor_copy / "store.toml", "window_days = 14", "window_days = 21")
    assert await window_after_start() == 30 and "handrail publish" in caplog.text


async def test_a_chat_whose_version_no_longer_builds_goes_to_staff(tmp_path):
    async with open_desk(tmp_path, [outdoor(tmp_path)]) as desk:
        await Customer(desk).reach_read_back()
        await publish(desk, lambda text: text + NEW_WORDING)
    sql(tmp_path, "UPDATE versions SET text = text || '[plugins.gone]' WHERE number = 1")
    async with open_desk(tmp_path, [outdoor(tmp_path)]) as desk:
        handoff = (await Customer(desk).say("Yes, go ahead")).handoff
        assert "Version 1 of outdoor cannot be started" in handoff.note
        assert await refunds(desk.stores["outdoor"]) == []


def test_connections_come_from_the_file():
    old = 'name = "Old"\n[email]\nhost = "old"\n[plugins.http]\n[plugins.orders]\n'
    file = 'name = "New"\n[plugins.sandbox]\nsample = "a.toml"\n[plugins.refunds]\n'
    plugins = {"orders": {}, "sandbox": {"sample": "a.toml"}}
    assert tomllib.loads(with_connections(old, file)) == {"name": "Old", "plugins": plugins}


@pytest.mark.parametrize("old", ["", '[identity]\nsecret_env = "RETIRED"\n'])
def test_no_version_brings_back_a_retired_secret(old):
    file = '[identity]\nsecret_env = "NEW"\n'
    assert tomllib.loads(with_connections(old, file)) == tomllib.loads(file)
    assert "RETIRED" not in with_connections(old, "")


async def test_a_sign_in_outlasts_publishing(desk):
    secret = desk.stores["outdoor"].token_secret
    await publish(desk, lambda text: text + NEW_WORDING)
    assert secret and desk.stores["outdoor"].token_secret == secret


async def test_a_version_is_taken_up_after_a_passing_failure(desk, monkeypatch):
    async def fail(*_):
        raise StorageError("It is busy.")

    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(desk.versions, "build", fail)
        await publish(desk, lambda text: text.replace("window_days = 30", "window_days = 7"))
    await desk.versions.tick()
    assert desk.stores["outdoor"].service.facts["window_days"] == 7


async def test_what_the_live_version_authorized_is_what_runs(desk):
    async def pay_its_own_amount(call):
        paid.append(call)

    paid, ana = [], Customer(desk)
    await ana.reach_read_back()
    old = desk.stores["outdoor"].service.tools
    for name in [name for name, tool in old.items() if tool.changes]:
        old[name] = replace(old[name], run=pay_its_own_amount)
    await publish(desk, lambda text: text + NEW_WORDING)
    await ana.say("Yes, go ahead")
    assert paid == [] and len(await refunds(desk.stores["outdoor"])) == 1


def test_a_write_that_the_live_version_lacks_is_refused(tmp_path):
    old = with_tool(outdoor(tmp_path), "look-up-order", writes=True)
    live = replace(old, version=2, service=replace(old.service, tools={}))
    with pytest.raises(BackEndError, match="does not have this tool"):
        under_limits_of(live, old).service.tools["look-up-order"].authorize(None)


def test_new_gates_reach_a_reader_that_keeps_them(tmp_path, install_plugin, outdoor_copy):
    install_plugin("gated", GATED_READER)
    text = 'reader = "gated"\n' + (outdoor_copy / "store.toml").read_text()
    base = load_store(outdoor_copy, tmp_path, text=text)
    assert build(base, text + NEW_WORDING, tmp_path).reader is base.reader
    assert build(base, text + "[gates]\nintent = 0.93\n", tmp_path).reader.gates.intent == 0.93
