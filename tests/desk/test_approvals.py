"""An approval follows the customer's yes, binds to what staff were shown, and is used once."""

import asyncio
from decimal import Decimal

import pytest

from handrail import Money, Payout, Verdict
from handrail.desk.desk import Timing, open_desk
from handrail.desk.refusals import Refused
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Decided
from handrail.dialogue.fold import fold
from support.desk import Pause, staff, with_tool
from support.staff_calls import ADMIN, ROBIN, SAM, SLEEPING_BAG, Chat, paid, shop

pytestmark = pytest.mark.usefixtures("database")

REFUNDED = [("refund", "310.00")]


@pytest.fixture
def store(tmp_path):
    return shop(tmp_path)


@pytest.fixture
async def chat(tmp_path, store):
    async with open_desk(tmp_path, [store]) as desk:
        yield Chat(desk)


async def paid_elsewhere(store, item, amount):
    amount = Money(Decimal(amount), "USD")
    payout = Payout(
        kind="refund", order="7770003333", item=item, quantity=1, amount=amount, key="elsewhere"
    )
    shop = store.back_ends[0]
    await shop.pay(await shop.find_order(payout.order, "lee@example.com"), payout)


async def test_after_an_approval_the_agent_pays_tells_the_customer_and_carries_on(chat, store):
    key = await chat.ask_above_the_ceiling()
    [shown] = await chat.desk.staff_calls.awaiting(chat.id, ROBIN)
    assert shown.card.title == "Refund $310.00 to your original payment method"
    assert "ceiling" in shown.note and await paid(store) == []

    view = await chat.decide(ROBIN, key)
    assert await paid(store) == REFUNDED
    assert (await chat.lines())[-2:] == [
        "Good news: our team has approved your request.",
        "Done! I've refunded $310.00 to your original payment method.",
    ]
    assert (view.status, view.pending.asked.action) == ("agent", "wrap-up")
    with pytest.raises(Refused, match="no longer waiting"):
        await chat.decide(ROBIN, key)


async def test_after_a_refusal_nothing_is_paid_or_offered_in_its_place(chat, store):
    key = await chat.ask_above_the_ceiling()
    view = await chat.decide(ROBIN, key, approved=False)
    assert "couldn't approve" in (await chat.lines())[-1]
    assert (view.status, view.pending.asked.action) == ("agent", "wrap-up")
    with pytest.raises(Refused):
        await chat.decide(SAM, key)
    assert await paid(store) == []


async def test_a_second_request_for_the_same_refund_needs_its_own_approval(chat, store):
    first = await chat.ask_above_the_ceiling()
    await chat.decide(ROBIN, first, approved=False)
    assert await chat.ask_above_the_ceiling() != first
    with pytest.raises(Refused):
        await chat.decide(ROBIN, first)
    assert await paid(store) == []


async def test_there_is_nothing_to_approve_before_the_yes(chat):
    await chat.say(SLEEPING_BAG)
    await chat.desk.handoffs.claim(chat.id, ROBIN)
    assert await chat.desk.staff_calls.awaiting(chat.id, ROBIN) == []


async def test_of_twenty_staff_deciding_at_once_on_two_servers_one_wins(tmp_path, chat, store):
    key = await chat.ask_above_the_ceiling()
    async with open_desk(tmp_path, [store]) as other:
        desks = [chat.desk, other]
        await other.conversations.view(chat.id)
        deciding = [
            desks[n % 2].staff_calls.decide(chat.id, staff(n), key, approved=n % 3 > 0)
            for n in range(1, 21)
        ]
        outcomes = await asyncio.gather(*deciding, return_exceptions=True)
        for desk in desks:
            await desk.workers.idle()
    assert sum(isinstance(each, Refused) for each in outcomes) == 19
    [decided] = await chat.events(Decided)
    assert await paid(store) == (REFUNDED if decided.approved else [])


async def test_an_approval_waits_through_a_restart(tmp_path, store):
    async with open_desk(tmp_path, [store]) as desk:
        key = await Chat(desk).ask_above_the_ceiling()
    async with open_desk(tmp_path, [shop(tmp_path)]) as desk:
        await Chat(desk).decide(ROBIN, key)
    assert await paid(store) == REFUNDED


@pytest.mark.parametrize("stopped", ["before", "after"])
async def test_an_approved_refund_cut_off_by_a_restart_is_paid_once(tmp_path, store, stopped):
    pause, timing = Pause(), Timing(grace=0, lease=0.2)
    slow = getattr(pause, stopped)(store.service.tools["refund"].run)
    async with open_desk(tmp_path, [with_tool(store, "refund", run=slow)], timing) as desk:
        key = await Chat(desk).ask_above_the_ceiling()
        await desk.staff_calls.decide(Chat(desk).id, ROBIN, key, approved=True)
        await pause.reached()
    async with open_desk(tmp_path, [store], timing) as desk:
        await Chat(desk).settled()
        assert "refunded $310.00" in (await Chat(desk).lines())[-1]
    assert await paid(store) == REFUNDED


async def test_a_deny_on_fresh_data_stands_over_an_approval(chat, store):
    key = await chat.ask_above_the_ceiling()
    await paid_elsewhere(store, "sleeping bag", "310.00")
    await chat.decide(ROBIN, key)
    assert "already returned" in (await chat.lines())[-1]
    assert await paid(store) == REFUNDED


async def test_a_larger_total_than_was_approved_goes_back_to_staff(chat, store):
    key = await chat.ask_above_the_ceiling()
    await paid_elsewhere(store, "backpack", "189.00")
    assert (await chat.decide(ROBIN, key)).status == "waiting"
    [again] = await chat.desk.staff_calls.awaiting(chat.id, ROBIN)
    assert "499.00" in again.note and len(await paid(store)) == 1
    await chat.decide(ROBIN, again.key)
    assert (await paid(store))[1:] == REFUNDED


async def test_another_reason_is_not_covered(tmp_path, store):
    reasons = iter(["It is a lot.", "The card was reported stolen."])
    wary = with_tool(store, "refund", authorize=lambda call: Verdict.needs_approval(next(reasons)))
    async with open_desk(tmp_path, [wary]) as desk:
        chat = Chat(desk)
        view = await chat.decide(ROBIN, await chat.ask_above_the_ceiling())
    assert "stolen" in view.handoff.note and await paid(store) == []


async def test_an_approval_in_the_log_covers_no_other_values_and_no_second_call(chat):
    await chat.decide(ROBIN, await chat.ask_above_the_ceiling())
    log = await chat.events()
    at = next(n for n, event in enumerate(log) if isinstance(event, Decided)) + 1
    call, receipt = log[at : at + 2]
    assert fold([*log[:at], call]).open_call.approved
    other = call.model_copy(update={"values": call.values | {"amount": "999.00"}})
    for forged in ([other], [call, receipt, call.model_copy(update={"key": "twice"})]):
        opened = fold([*log[:at], *forged]).open_call
        assert not opened.consented and not opened.approved


async def test_only_the_owner_or_staff_of_that_store_decide(chat, store):
    key, outsider = await chat.ask_above_the_ceiling(), staff(9)
    outsider.role, outsider.stores = "staff", ["elsewhere"]
    assert await chat.desk.staff_calls.awaiting(chat.id, outsider) == []
    with pytest.raises(Refused, match="no such conversation"):
        await chat.decide(outsider, key)
    await chat.desk.handoffs.claim(chat.id, ROBIN)
    with pytest.raises(Refused, match="Staff 1 has this conversation"):
        await chat.decide(SAM, key, approved=False)
    await chat.decide(ROBIN, key)
    assert await paid(store) == REFUNDED


@pytest.mark.parametrize("ending", ["hand_back", "resolve"])
async def test_it_lapses_when_staff_end_the_request(chat, ending):
    key = await chat.ask_above_the_ceiling()
    await chat.desk.handoffs.claim(chat.id, ROBIN)
    await getattr(chat.desk.handoffs, ending)(chat.id, ROBIN)
    with pytest.raises(Refused, match="no longer waiting"):
        await chat.decide(ROBIN, key)


async def test_staff_are_warned_if_the_customer_has_written_since(chat):
    await chat.ask_above_the_ceiling()
    assert not (await chat.desk.staff_calls.awaiting(chat.id, ROBIN))[0].written_since
    await chat.say("actually I'll keep it")
    assert (await chat.desk.staff_calls.awaiting(chat.id, ROBIN))[0].written_since


async def test_approving_obeys_the_limit_of_the_role(tmp_path):
    store = shop(tmp_path, staff_approval_limit="309.99", admin_approval_limit="310")
    async with open_desk(tmp_path, [store]) as desk:
        chat = Chat(desk)
        key = await chat.ask_above_the_ceiling()
        with pytest.raises(Refused, match=r"up to \$309.99"):
            await chat.decide(ROBIN, key)
        await chat.decide(ADMIN, key)
        assert len(await chat.events(e.Consented)) == 1
    assert await paid(store) == REFUNDED
