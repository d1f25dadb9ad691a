"""A return from its opening to its payment, on a real desk."""

import json
from datetime import timedelta
from decimal import Decimal
from io import BytesIO
from zipfile import ZipFile

import pytest

from handrail import BackEndError, Money, Payout
from handrail.desk.audit import Filters
from handrail.desk.desk import open_desk
from handrail.desk.owed import owed_by
from handrail.desk.refusals import Refused
from handrail.desk.retention import Period
from handrail.dialogue.view import Proposal
from handrail.storage.tables import now
from support.desk import BROKEN_BOOTS, sql
from support.returns import ADDRESS, WHERE, Returner, shop_with
from support.staff_calls import ADMIN, ANA, ROBIN, paid

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def store(tmp_path):
    return shop_with(tmp_path)


@pytest.fixture
async def ana(tmp_path, store):
    async with open_desk(tmp_path, [store]) as desk:
        chat = Returner(desk)
        await chat.open_return()
        yield chat


def mails(data):
    rows = sql(data, "SELECT body FROM deliveries WHERE type = 'return' ORDER BY created")
    return [json.loads(body)["intro"] for (body,) in rows]


async def closed_in_shop(store):
    return [row[0] for row in await store.back_ends[0]._run("SELECT closed FROM returns")]


async def order_of(store):
    return await store.back_ends[0].find_order(*ANA.values())


async def test_it_pays_once_on_receipt_after_the_chat_and_the_window_have_closed(tmp_path):
    store = shop_with(tmp_path)
    async with open_desk(tmp_path, [store]) as desk:
        ana = Returner(desk)
        opened = await ana.open_return()
        await ana.press("No, that's all")
        assert (await ana.settled()).status == "resolved"
        assert await paid(store) == []
        assert await closed_in_shop(store) == [0]

    store = shop_with(tmp_path, "refund-now")
    await store.back_ends[0]._run("UPDATE orders SET delivered_on = '2001-01-01'")
    async with open_desk(tmp_path, [store]) as desk:
        ana = Returner(desk)
        assert (await ana.settle("receive-return")).receipt.status == "ok"
        assert not isinstance(await ana.propose("receive-return"), Proposal)
        assert await paid(store) == [("refund", "120.00")]
        assert await closed_in_shop(store) == [1]
        assert (await ana.view()).status == "resolved"
        [entry] = await desk.audit.page(Filters(topic="money"))
        assert (entry.who, entry.amount, entry.outcome) == (ROBIN.name, "120.00", "ok")
        assert owed_by(await desk.conversations.entries(ana.id)).news == []
    instructions, payment = mails(tmp_path)
    assert opened.reference in instructions and ADDRESS in instructions
    assert "We've refunded $120.00" in payment


async def test_the_same_units_are_not_opened_twice_or_paid_another_way(tmp_path, store):
    async with open_desk(tmp_path, [store]) as desk:
        ana, twin, later = Returner(desk), Returner(desk, "twin"), Returner(desk, "later")
        await twin.reach_read_back()
        await ana.open_return()
        await twin.press("Yes, go ahead")
        await twin.settled()
        await later.say(BROKEN_BOOTS)
        for chat in (twin, later):
            assert "already opened a return" in " ".join(await chat.lines())
        await later.with_staff(ADMIN)
        boots = {**ANA, "item": "hiking boots"}
        for tool, typed in {
            "refund": {**boots, "quantity": "1", "reason": "wrong-item"},
            "partial-refund": {**boots, "payout": "5"},
            "goodwill-credit": {**ANA, "payout": "5"},
        }.items():
            assert (await later.run(ADMIN, tool, **typed)).receipt.status == "denied"
        assert len(await desk.returns.find(ADMIN)) == 1
        assert await paid(store) == []


async def test_it_pays_no_more_than_is_left_and_leaves_the_agents_question_standing(ana, store):
    pending, stale = (await ana.view()).pending, await ana.propose("receive-return")
    amount = Money(Decimal(20), "USD")
    by_hand = Payout(
        kind="partial", order=ANA["order_id"], item="hiking boots", amount=amount, key="k"
    )
    await store.back_ends[0].pay(await order_of(store), by_hand)
    assert (await ana.carry_out(stale)).receipt.status == "denied"
    await ana.settle("receive-return")
    assert await paid(store) == [("partial", "20.00"), ("refund", "100.00")]
    assert (await ana.view()).pending == pending


async def test_what_cannot_be_paid_is_a_task_and_nobody_is_told_it_was(ana, store, tmp_path):
    async def refuse(order, payout):
        raise BackEndError("The card has expired.")

    store.back_ends[0].pay = refuse
    assert "card has expired" in (await ana.settle("receive-return")).note
    assert [row.state for row in await ana.desk.returns.find(ADMIN)] == ["owed"]
    assert "Nothing has been paid yet" in mails(tmp_path)[-1]
    assert "still to be paid by hand" in (await ana.say(WHERE)).handoff.note

    await ana.settle("mark-return-paid")
    assert "We've refunded $120.00" in mails(tmp_path)[-1]
    again = Returner(ana.desk, "again")
    assert (await again.say(BROKEN_BOOTS)).pending.asked.action == "wrap-up"


async def test_a_payment_of_unknown_outcome_reaches_staff_and_is_not_made_again(ana, store):
    shop = store.back_ends[0]
    pay, find = shop.pay, shop.find_payout

    async def lost(*arguments):
        raise BackEndError("It timed out.", unsure=True)

    async def pay_and_go_silent(order, payout):
        await pay(order, payout)
        shop.find_payout = lost
        await lost()

    shop.pay = pay_and_go_silent
    assert (await ana.settle("receive-return")).receipt.status == "unknown"
    assert (await ana.view()).handoff.reason == "outcome_unknown"
    shop.find_payout = find
    await ana.desk.handoffs.claim(ana.id, ROBIN)
    await ana.desk.handoffs.resolve(ana.id, ROBIN)
    assert (await ana.settle("cancel-return")).receipt.status == "failed"
    assert (await ana.settle("receive-return")).receipt.status == "ok"
    assert await paid(store) == [("refund", "120.00")]


async def test_a_refusal_is_mailed_with_its_reason_and_a_second_try_needs_staff(ana, tmp_path):
    await ana.settle("refuse-return", **{"refusal.why": "They have been worn."})
    assert mails(tmp_path)[-1].endswith("They have been worn.")
    await ana.say(WHERE)
    assert "closed with nothing paid" in (await ana.lines())[-1]
    again = Returner(ana.desk, "again")
    await again.agree_to_refund()
    assert "was refused" in (await again.settled()).handoff.note


async def test_an_open_return_is_exported_and_holds_off_erasure_and_retention(ana, store, tmp_path):
    privacy, reference = ana.desk.privacy, (await ana.kept()).reference
    await ana.press("No, that's all")
    await ana.settled()
    with ZipFile(BytesIO(await privacy.export([ana.id], ADMIN))) as archive:
        [name] = [each for each in archive.namelist() if each.endswith("returns.txt")]
        assert reference in archive.read(name).decode()
    privacy.clock = lambda: now() + timedelta(days=90)
    assert await privacy.count_past(store, Period(1)) == 0
    with pytest.raises(Refused, match=reference):
        await privacy.erase_now([ana.id], ADMIN)

    await ana.settle("cancel-return")
    assert await privacy.count_past(store, Period(1)) == 1
    await privacy.erase_now([ana.id], ADMIN)
    assert sql(tmp_path, "SELECT * FROM returns") == []
    assert reference not in repr(await ana.events())


async def test_staff_find_a_return_by_any_of_its_names_in_their_own_stores(ana):
    returns, reference = ana.desk.returns, (await ana.kept()).reference
    for typed in (reference.lower(), "#123 456 7890", "ANA@example"):
        [row] = await returns.find(ADMIN, typed)
    assert await returns.find(ADMIN, "%") == []
    stranger = ROBIN.model_copy(update={"stores": ["twin"]})
    assert (await returns.find(stranger), await returns.get(stranger, row.id)) == ([], None)
