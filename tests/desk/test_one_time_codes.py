"""Staff read the log, so a code must stay out of it however and whenever it is sent."""

from dataclasses import replace

import pytest

from handrail import Field, Intent, Result, Service, Slot, Tool, Use
from handrail.desk.desk import open_desk
from handrail.dialogue.events import Press
from handrail.service.combining import combine
from support.desk import outdoor
from support.privacy import left_in_files
from support.staff_calls import ROBIN, Chat

CODE = "918273"
SERVICE = Service(
    intents=[Intent("verify", "Verify", description="x", examples=["x"], procedure=[Use("go")])],
    slots=[Slot("proof", "proof", form=[Field("code", "Code", pattern=r"\d{6}", secret=True)])],
    tools=[Tool("go", "Check a code.", run=lambda call: Result(), needs=["proof"])],
)


@pytest.fixture
async def chat(tmp_path):
    store = replace(outdoor(tmp_path), service=combine({"verify": SERVICE}, store="Shop"))
    async with open_desk(tmp_path, [store]) as desk:
        await (chat := Chat(desk)).say("Verify")
        yield chat


@pytest.mark.parametrize("text", [CODE, f"it says {CODE}"])
async def test_typed_as_a_message(tmp_path, chat, text):
    await chat.say(text)
    assert left_in_files(tmp_path, [CODE, "verify"]) == ["verify"]


@pytest.mark.parametrize("taken_over", [False, True])
async def test_sent_by_the_form_even_after_staff_took_over(tmp_path, chat, taken_over):
    press = Press(question=(await chat.view()).pending.seq, value="submit")
    if taken_over:
        await chat.desk.handoffs.claim(chat.id, ROBIN)
    await chat.send(f"Code: {CODE}", press=press, filled={"code": CODE})
    await chat.settled()
    assert left_in_files(tmp_path, [CODE, "verify"]) == ["verify"]
