import tomllib
from functools import partial

import pytest

from handrail.desk.desk import open_desk
from handrail.desk.refusals import Refused
from handrail.desk.versions import publishing
from handrail.desk.versions.building import with_connections
from handrail.dialogue import events as e
from support.desk import BROKEN_BOOTS, Customer, outdoor, refunds, sql
from support.store_files import edit

NEW_WORDING = '[lines]\nconfirm = "Go on?"\n'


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
    sql(tmp_path, "UPDATE agents SET archived = 1")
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
