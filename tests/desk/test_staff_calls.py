"""Staff run the store's tools through the agent's own pipeline."""

import asyncio
from dataclasses import replace

import pytest

from handrail import AnyOf, Field, Result, Service, Slot, Tool, Use, Verdict
from handrail.desk.desk import Timing, open_desk
from handrail.desk.refusals import Refused
from handrail.dialogue import events as e
from handrail.dialogue.by_staff.filling import runnable
from handrail.service.combining import combine
from handrail.service.problems import DefinitionError
from support.desk import BROKEN_BOOTS, Pause, sql, with_tool
from support.staff_calls import ADMIN, ANA, LEE, ROBIN, SAM, Chat, paid, shop
from support.tool_calls import call_tool

pytestmark = pytest.mark.usefixtures("database")

BOOTS = {**ANA, "item": "hiking boots"}


@pytest.fixture
def store(tmp_path):
    return shop(tmp_path)


@pytest.fixture
async def desk(tmp_path, store):
    async with open_desk(tmp_path, [store]) as desk:
        yield desk


@pytest.fixture
async def chat(desk):
    return await Chat(desk).with_staff()


async def test_a_change_is_read_back_confirmed_once_and_told_while_the_agent_is_silent(chat, store):
    before = (await chat.view()).seq
    proposal = await chat.submit(ROBIN, "partial-refund", **ANA, payout="$12.5")
    assert proposal.proposed.card.title == "Refund $12.50 to the original payment method"
    assert await paid(store) == []

    clicks = [chat.confirm(ROBIN, proposal) for _ in range(3)]
    outcomes = await asyncio.gather(*clicks, return_exceptions=True)
    assert sum(isinstance(each, Refused) for each in outcomes) == 2
    assert await paid(store) == [("partial", "12.50")]
    assert (await chat.events(e.CallStarted))[-1].staff.staff == ROBIN.id
    since = (await chat.events())[before:]
    [told] = [each for each in since if isinstance(each, e.StaffSaid | e.AgentSaid | e.Asked)]
    assert told.name == ROBIN.name and "refunded $12.50 for the hiking boots" in told.text
    assert (await chat.settled()).owner.staff == ROBIN.id


async def test_a_read_back_is_only_for_its_author_and_only_the_latest_counts(chat, desk, store):
    first = await chat.submit(ROBIN, "goodwill-credit", **ANA, payout="5")
    second = await chat.submit(ROBIN, "goodwill-credit", **ANA, payout="6")
    for who, proposal in [(ROBIN, first), (SAM, second)]:
        with pytest.raises(Refused, match="out of date"):
            await chat.confirm(who, proposal)
    with pytest.raises(Refused, match="already claimed"):
        await chat.submit(SAM, "look-up-order", **ANA)
    await desk.handoffs.hand_back(chat.id, ROBIN)
    with pytest.raises(Refused):
        await chat.confirm(ROBIN, second)
    with pytest.raises(Refused, match=r"Claim|Take"):
        await chat.submit(ROBIN, "goodwill-credit", **ANA, payout="5")
    assert await paid(store) == []


async def test_the_form_is_filled_from_the_conversation_but_never_with_an_amount(chat, desk):
    await chat.say("It's #123 456 7890, ANA@example.com, and I want 40 dollars")
    form = await desk.staff_calls.form(chat.id, ROBIN, "goodwill-credit")
    assert {box.name: box.text for box in form.boxes} == {**ANA, "payout": ""}


async def test_an_ordinary_refund_takes_its_amount_from_code_and_obeys_the_policy(chat, store):
    form = await chat.submit(ROBIN, "refund", **LEE, reason="damaged")
    [item] = [box for box in form.boxes if box.error]
    assert ("head torch", "head torch ($34.50)") in item.choices
    torch = {**LEE, "item": "head torch", "amount": "300.00"}
    assert (await chat.run(ROBIN, "refund", **torch, reason="other")).receipt.status == "denied"
    await chat.run(ROBIN, "refund", **torch, reason="damaged")
    assert await paid(store) == [("refund", "34.50")]
    assert len(await chat.events(e.StaffSaid)) == 1


async def test_a_look_up_shows_the_customer_nothing_and_a_form_is_not_sent_twice(chat, desk):
    found = await chat.submit(ROBIN, "look-up-order", **LEE)
    missed = await chat.submit(ROBIN, "refund", **LEE | {"email": "ana@example.com"})
    assert found.result.card.title == "Order 7770003333" and "don't match" in missed.line
    assert await chat.events(e.StaffSaid) == []
    sent = (chat.id, ROBIN, "send-reset", {"email": "ana@example.com"}, (await chat.view()).seq)
    await desk.staff_calls.submit(*sent)
    with pytest.raises(Refused, match="has run since"):
        await desk.staff_calls.submit(*sent)
    assert len(await chat.events(e.StaffSaid)) == 1


async def test_a_limit_cannot_be_split_over_tools_chats_or_colleagues(chat, desk, store):
    other, boss = await Chat(desk, "b").with_staff(SAM), await Chat(desk, "c").with_staff(ADMIN)
    await chat.run(ROBIN, "partial-refund", **BOOTS, payout="30")
    over = await other.run(SAM, "goodwill-credit", **ANA, payout="20.01")
    assert over.note == "It makes 50.01 given on this order, above your limit of 50.00."
    racing = [(chat, ROBIN), (other, SAM)]
    await asyncio.gather(*(c.run(who, "goodwill-credit", **ANA, payout="20") for c, who in racing))
    assert await paid(store) == [("partial", "30.00"), ("goodwill", "20.00")]

    over = await boss.run(ADMIN, "goodwill-credit", **ANA, payout="70.01")
    assert over.note == "There is 70.00 left to refund on the order."
    assert (await boss.run(ADMIN, "goodwill-credit", **ANA, payout="70")).receipt.status == "ok"
    customer = Chat(desk, "d")
    await customer.say(BROKEN_BOOTS)
    assert "nothing left to refund" in (await customer.lines())[-1]


@pytest.mark.parametrize("tool", ["partial-refund", "goodwill-credit"])
async def test_what_staff_gave_comes_off_a_later_refund(chat, desk, store, tool):
    early, late = Chat(desk, "b"), Chat(desk, "c")
    await early.reach_read_back()
    await chat.run(ROBIN, tool, **BOOTS, payout="20")
    await early.press("Yes, go ahead")
    await early.settled()
    await late.agree_to_refund()
    await late.settled()
    assert [amount for _, amount in await paid(store)] == ["20.00", "100.00"]


async def test_what_staff_gave_counts_toward_the_ceiling_for_staff_too(desk, store):
    chat = await Chat(desk).with_staff(ADMIN)
    over = await chat.run(ADMIN, "partial-refund", **LEE, item="head torch", payout="34.51")
    assert over.note == "There is 34.50 left to refund on the item."
    await chat.run(ADMIN, "goodwill-credit", **LEE, payout="62")
    held = await chat.run(ADMIN, "refund", **LEE, item="backpack", reason="damaged")
    assert held.receipt.status == "needs_approval" and "251.00" in held.note
    assert len(await paid(store)) == 1
    view = await chat.decide(ADMIN, await chat.approval())
    assert (await paid(store))[-1] == ("refund", "189.00")
    assert view.status == "claimed" and "$189.00" in (await chat.events(e.StaffSaid))[-1].text


@pytest.mark.parametrize("stopped", ["before", "after"])
async def test_a_call_cut_off_by_a_restart_is_paid_and_told_once(tmp_path, store, stopped):
    pause, timing, tool = Pause(), Timing(grace=0, lease=0.2), "goodwill-credit"
    slow = with_tool(store, tool, run=getattr(pause, stopped)(store.service.tools[tool].run))
    async with open_desk(tmp_path, [slow], timing) as desk:
        chat = await Chat(desk).with_staff()
        running = asyncio.create_task(chat.run(ROBIN, tool, **ANA, payout="50"))
        await pause.reached()
        assert sql(tmp_path, "SELECT subject FROM order_claims") == [("order_id:1234567890",)]
        running.cancel()
    async with open_desk(tmp_path, [store], timing) as desk:
        await Chat(desk).settled()
        assert len(await Chat(desk).events(e.StaffSaid)) == 1
    assert await paid(store) == [("goodwill", "50.00")]


async def test_an_unknown_outcome_tells_the_customer_only_once_the_receipt_comes(tmp_path, store):
    pause, tool = Pause(), "goodwill-credit"
    hung = pause.before(store.service.tools[tool].run)
    slow = with_tool(store, tool, run=hung, timeout=0.05, authorize=allow)
    async with open_desk(tmp_path, [slow]) as desk:
        chat = await Chat(desk).with_staff()
        assert (await chat.run(ROBIN, tool, **ANA, payout="5")).receipt.status == "unknown"
        assert await chat.events(e.StaffSaid) == []
        pause.release()
        await chat.until(lambda view: "$5.00" in view.transcript[-1].text)


async def allow(call):
    return Verdict.allow()


async def test_every_kind_of_slot_that_staff_can_fill(tmp_path, store):
    slots = [
        Slot("phone", "phone", pattern="phone"),
        Slot("day", "day", date="future"),
        Slot("depot", "depot", names=["North", "South"]),
        Slot("to", "address", form=[Field("zip", "ZIP", pattern="postcode")]),
        Slot("code", "code", form=[Field("code", "Code", secret=True)]),
    ]
    calls = []
    collect = Tool(
        "collect",
        "Book a collection.",
        run=lambda call: calls.append(call) or Result(),
        needs=[AnyOf("email", "phone"), "day", "depot", "to"],
        authorize=allow,
        changes=True,
        read_back="refund.read-back",
        claims="day",
    )
    tools = {"collect": collect, "secret": replace(collect, name="secret", needs=["code"])}
    known = {**store.service.slots, **{slot.name: slot for slot in slots}}
    service = replace(store.service, slots=known, tools=tools)
    assert list(runnable(service)) == ["collect"]
    async with open_desk(tmp_path, [replace(store, service=service)]) as desk:
        chat = await Chat(desk).with_staff()
        form = await chat.submit(ROBIN, "collect", day="soon", depot="West", **{"to.zip": "x"})
        assert len([box for box in form.boxes if box.error]) == 5
        typed = {"phone": "303-555-0142", "day": "2030-01-02", "depot": "North", "to.zip": "80202"}
        await chat.run(ROBIN, "collect", **typed)
        assert (await chat.lines())[-1] == "This is now done: Collect."
    [call] = calls
    assert (call["phone"], call["to"]) == ("+13035550142", {"zip": "80202"})
    assert (call.staff.name, call.staff.role, str(call.staff.limit)) == (
        "Staff 1",
        "staff",
        "50.00",
    )


async def test_the_agent_cannot_be_led_to_a_tool_for_staff(store):
    service = store.service
    luring = replace(service.intents["refund"], procedure=[Use("goodwill-credit")])
    declared = {"slots": service.slots.values(), "tools": service.tools.values()}
    with pytest.raises(DefinitionError, match="goodwill-credit is for staff only"):
        combine({"test": Service(intents=[luring], lines=service.lines, **declared)}, store="A")
    result = await call_tool(service, "goodwill-credit", {**ANA, "payout": "5.00"})
    assert result.note == "Only staff may run it." and await paid(store) == []
