"""Emailed codes through a real mail server and database, and the limits on guessing."""

import re
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from handrail.desk.desk import open_desk
from handrail.desk.journal import Decision
from handrail.desk.trail import COMMAND_LINE
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.identity import Lapsed, Verified
from handrail.service.problems import DefinitionError
from handrail.testing import ScriptedReader
from support.desk import Customer, outdoor, sql
from support.destinations import MailHost, add_settings
from support.privacy import left_in_files
from support.staff_calls import ROBIN, SLEEPING_BAG, Chat, paid, shop

pytestmark = pytest.mark.usefixtures("database")

JACKET = "5550001111 ana@example.com"
CANCEL, TRACK = "cancel it", "where is it"
SCRIPT = {CANCEL: {"intent": "cancel"}, TRACK: {"intent": "track"}}
LONG_AGO = "2001-01-01 00:00:00.000000"


@pytest.fixture
async def mail(outdoor_copy):
    async with MailHost() as host:
        add_settings(outdoor_copy, host.settings(outdoor_copy))
        yield host


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def opened(outdoor_copy, data):
    @asynccontextmanager
    async def open_with(**identity):
        store = outdoor(data, ScriptedReader(SCRIPT), outdoor_copy)
        changed = {"identity": store.settings.identity.model_copy(update=identity)}
        store = replace(store, settings=store.settings.model_copy(update=changed))
        async with open_desk(data, [store]) as desk:
            yield desk

    return open_with


def code_in(mail):
    return re.search(r"\b\d{6}\b", mail.mails[-1].get_body("plain").get_content())[0]


def other_than(code):
    return f"{(int(code) + 1) % 10**6:06}"


async def asking(desk, request=CANCEL, details=JACKET, token="ana"):
    await (chat := Chat(desk, token)).say(request)
    await chat.say(details)
    return chat


async def waits_for(chat):
    view = await chat.settled()
    if view.status != "agent":
        return view.handoff.reason
    return "code" if view.pending.asked.slots == ("emailed_code",) else view.pending.asked.action


async def test_a_code_outlasts_a_restart_and_is_stored_nowhere(opened, mail, data):
    async with opened() as desk:
        assert await waits_for(await asking(desk)) == "code"
    assert mail.envelopes == [["ana@example.com"]]
    code = code_in(mail)
    async with opened() as desk:
        await (chat := Chat(desk)).say(f"it says {code[:3]} {code[3:]}")
        assert await waits_for(chat) == "confirm"
        await chat.press("Yes, go ahead")
        await chat.settled()
        await chat.say(f"thanks, {code} worked")
        assert await paid(desk.stores["outdoor"]) == [("refund", "85.00")]
        assert not re.search(rf"\b{code}\b", repr(await chat.events()))
    assert sql(data, "SELECT letter, digest FROM codes") == [(None, "")]
    assert sql(data, "SELECT * FROM deliveries") == []


async def test_three_wrong_tries_hand_off_and_staff_never_see_a_code(opened, mail):
    async with opened() as desk:
        chat = await asking(desk)
        code = code_in(mail)
        for expected in ("code", "code", "unverified"):
            await chat.say(other_than(code))
            assert await waits_for(chat) == expected
        await desk.handoffs.claim(chat.id, ROBIN)
        await chat.say(f"it was {code}, or {code[:3]}-{code[3:]}, for 5550001111")
        assert (await chat.events(e.CustomerSaid))[-1].text == (
            "it was ••••••, or ••••••, for 5550001111"
        )
        assert await chat.events(Verified) == []


async def test_a_code_is_no_use_late_or_in_another_chat(opened, mail, data):
    async with opened() as desk:
        chat = await asking(desk)
        code = code_in(mail)
        other = await asking(desk, token="other")
        if code != code_in(mail):
            await other.say(code)
        sql(data, "UPDATE codes SET sent = ?", LONG_AGO)
        await chat.say(code)
        assert [await waits_for(each) for each in (chat, other)] == ["code", "code"]
        assert len(mail.mails) == 3
        await chat.say(code_in(mail))
        assert await waits_for(chat) == "confirm"


async def test_proof_that_ran_out_before_the_yes_is_asked_for_again(opened, mail):
    async with opened(verified_minutes=0) as desk:
        chat = await asking(desk)
        await chat.say(code_in(mail))
        await chat.press("Yes, go ahead")
        assert await waits_for(chat) == "code"
        assert await chat.events(Lapsed)
        assert await paid(desk.stores["outdoor"]) == []


async def test_sending_is_capped_by_chat_and_by_address(opened, mail):
    async with opened(codes_per_chat=2, codes_per_address=3) as desk:
        chat = await asking(desk)
        for expected in ("code", "unverified"):
            await chat.press("Send a new code")
            assert await waits_for(chat) == expected
        assert await waits_for(await asking(desk, token="second")) == "code"
        assert await waits_for(await asking(desk, token="third")) == "unverified"
    assert len(mail.mails) == 3


async def test_mail_that_cannot_be_sent_hands_off_with_the_cause(opened, mail, data):
    mail.refusals.append("550 No such user")
    async with opened() as desk:
        assert "550" in (await (await asking(desk)).view()).handoff.note
    real_shop = replace(outdoor(data, ScriptedReader(SCRIPT)), back_ends=[object()])
    async with open_desk(data, [real_shop]) as desk:
        handoff = (await (await asking(desk, token="other")).view()).handoff
    assert (handoff.reason, "no mail server" in handoff.note) == ("unverified", True)


@pytest.mark.parametrize(
    "guess", ["999999999{} ana@example.com", "5550001111 guess{}@example.com"], ids=["id", "email"]
)
async def test_guessing_across_chats_stops_all_but_the_owner(opened, mail, guess):
    limits = {"guesses_per_email": 2, "guesses_per_order": 2}
    async with opened(**limits) as desk:
        for number in range(2):
            assert await waits_for(await asking(desk, TRACK, guess.format(number), number)) == "ask"
    async with opened(**limits) as desk:
        wrong = await asking(desk, TRACK, guess.format(3), "wrong")
        bystander = await asking(desk, TRACK, "4440002222 sam@example.com", "sam")
        owner = await asking(desk, TRACK)
        waiting = [await waits_for(chat) for chat in (wrong, bystander, owner)]
        assert waiting == ["code", "wrap-up", "code"]
        await owner.say(code_in(mail))
        assert await waits_for(owner) == "wrap-up"


async def test_erasure_leaves_no_address_code_or_guess(opened, data):
    async with opened() as desk:
        chat = await asking(desk, details="9999999999 ana@example.com")
        await chat.say(JACKET)
        [(letter,)] = sql(data, "SELECT letter FROM codes")
        await chat.say(re.search(r"\d{6}", letter)[0])
        assert (await chat.view()).verified
        assert sql(data, "SELECT * FROM guesses")
        await desk.privacy.erase_now([chat.id], COMMAND_LINE)
        assert (await Customer(desk).view()).verified is None
    assert sql(data, "SELECT 1 FROM codes UNION SELECT 1 FROM guesses") == []
    assert left_in_files(data, ["ana@example.com"]) == []


async def test_staff_need_no_proof_to_run_a_tool_or_to_approve_one(data):
    store = shop(data)
    tools = {name: replace(t, identity="verified") for name, t in store.service.tools.items()}
    tools["look-up-order"] = store.service.tools["look-up-order"]
    store = replace(store, service=replace(store.service, tools=tools))
    async with open_desk(data, [store]) as desk:
        await (chat := Chat(desk)).say(SLEEPING_BAG)
        [(letter,)] = sql(data, "SELECT letter FROM codes")
        await chat.say(re.search(r"\d{6}", letter)[0])
        await chat.press("Yes, go ahead")
        assert await waits_for(chat) == "approval"
        await desk.journal.append(chat.id, lambda view: Decision([Lapsed()]))
        await chat.decide(ROBIN, await chat.approval())
        other = await Chat(desk, "other").with_staff()
        await other.run(ROBIN, "cancel-order", order_id="5550001111", email="ana@example.com")
    assert await paid(store) == [("refund", "310.00"), ("refund", "85.00")]


@pytest.mark.parametrize(
    ("setting", "problem"),
    [
        ('levels = { cancel-order = "claimed" }', "can only raise"),
        ('levels = { cancel = "verified" }', "cancel-order"),
        ('secret_env = "SHORT"', "32 or more"),
        ('secret_env = "NOT_SET_ANYWHERE"', "NOT_SET_ANYWHERE"),
    ],
)
def test_a_setting_that_will_not_do_is_named(outdoor_copy, data, monkeypatch, setting, problem):
    monkeypatch.setenv("SHORT", "hunter2")
    file = outdoor_copy / "store.toml"
    file.write_text(file.read_text().replace("[identity]", f"[identity]\n{setting}"))
    with pytest.raises(DefinitionError, match=problem):
        outdoor(data, folder=outdoor_copy)
