"""Two chats cannot both change one order."""

import asyncio
import shutil

import pytest

from handrail.desk.desk import Timing, open_desk
from handrail.desk.refusals import Refused
from handrail.dialogue import events as e
from handrail.storage import claims
from support.desk import PATIENCE, Customer, Pause, outdoor, refunds, sql, staff, with_tool

pytestmark = pytest.mark.usefixtures("database")

NO_WAIT = Timing(claim_wait=0)
KIM = staff(1)


def slow_refunds(store, **changes):
    pause = Pause()
    run = pause.before(store.service.tools["refund"].run)
    return with_tool(store, "refund", run=run, **changes), pause


async def last_receipt(customer):
    return (await customer.events(e.CallFinished))[-1]


@pytest.fixture
def blocked(monkeypatch):
    """Waits until some call has found its order claimed."""
    take, loop, happened = claims.take, [], asyncio.Event()

    def watched(*arguments):
        if not (taken := take(*arguments)):
            loop[0].call_soon_threadsafe(happened.set)
        return taken

    def start():
        loop.append(asyncio.get_running_loop())
        return asyncio.wait_for(happened.wait(), PATIENCE)

    monkeypatch.setattr(claims, "take", watched)
    return start


async def test_a_second_chat_waits_and_is_then_judged_on_fresh_data(tmp_path, blocked):
    store, pause = slow_refunds(outdoor(tmp_path))
    async with open_desk(tmp_path, [store]) as desk, open_desk(tmp_path, [store]) as other:
        first, second = Customer(desk, "first"), Customer(other, "second")
        await first.agree_to_refund()
        await pause.reached()
        await asyncio.gather(blocked(), second.agree_to_refund())
        pause.release()
        await asyncio.gather(first.settled(), second.settled())
        assert (await last_receipt(second)).receipt.status == "denied"
    assert pause.calls == len(await refunds(store)) == 1


async def test_a_waiting_change_is_dropped_when_staff_take_over(tmp_path, blocked):
    store, pause = slow_refunds(outdoor(tmp_path))
    async with open_desk(tmp_path, [store], Timing(claim_wait=60)) as desk:
        await Customer(desk, "first").agree_to_refund()
        await pause.reached()
        await asyncio.gather(blocked(), (second := Customer(desk, "second")).agree_to_refund())
        await desk.handoffs.claim(second.id, KIM)
        await second.settled()
        assert "changed hands" in (await last_receipt(second)).note
        pause.release()


async def test_a_second_chat_that_waits_too_long_goes_to_a_person(tmp_path):
    store, pause = slow_refunds(outdoor(tmp_path))
    async with open_desk(tmp_path, [store], NO_WAIT) as desk:
        await Customer(desk, "first").agree_to_refund()
        await pause.reached()
        await (second := Customer(desk, "second")).agree_to_refund()
        assert (await second.settled()).status == "waiting"
        assert "another change" in (await last_receipt(second)).note
        pause.release()
    assert pause.calls == 1


async def test_the_same_order_number_in_another_store_is_free(tmp_path):
    store, pause = slow_refunds(outdoor(tmp_path))
    twin = outdoor(tmp_path, folder=shutil.copytree(store.folder, tmp_path / "twin"))
    async with open_desk(tmp_path, [store, twin], NO_WAIT) as desk:
        await Customer(desk).agree_to_refund()
        await pause.reached()
        await (elsewhere := Customer(desk, store="twin")).agree_to_refund()
        await elsewhere.settled()
        assert (len(await refunds(store)), len(await refunds(twin))) == (0, 1)
        pause.release()


async def test_a_timed_out_change_keeps_its_claim_until_its_late_receipt(tmp_path):
    store, pause = slow_refunds(outdoor(tmp_path), timeout=0.01, authorize=None, pays=False)
    async with open_desk(tmp_path, [store], NO_WAIT) as desk:
        await (first := Customer(desk, "first")).agree_to_refund()
        assert (await first.settled()).handoff.reason == "outcome_unknown"
        await (second := Customer(desk, "second")).agree_to_refund()
        await second.settled()
        assert pause.calls == 1

        await desk.handoffs.claim(first.id, KIM)
        before = (await first.view()).seq
        pause.release()
        assert (await first.until(lambda view: view.seq > before)).status == "claimed"
        assert (await last_receipt(first)).receipt.status == "ok"
        assert sql(tmp_path, "SELECT * FROM order_claims") == []


async def test_an_outcome_that_stays_unknown_holds_the_order_until_resolved(tmp_path):
    async def lose_the_connection(call):
        raise ConnectionError

    store = with_tool(outdoor(tmp_path), "refund", run=lose_the_connection)
    async with open_desk(tmp_path, [store]) as desk:
        await (ana := Customer(desk)).agree_to_refund()
        await ana.settled()
        await desk.handoffs.claim(ana.id, KIM)
        await desk.handoffs.hand_back(ana.id, KIM)
        assert len(sql(tmp_path, "SELECT * FROM order_claims")) == 1
        await desk.handoffs.claim(ana.id, KIM)
        await desk.handoffs.resolve(ana.id, KIM)
        assert sql(tmp_path, "SELECT * FROM order_claims") == []


async def test_staff_who_take_over_a_running_change_must_see_how_it_ends(tmp_path):
    store, pause = slow_refunds(outdoor(tmp_path))
    async with open_desk(tmp_path, [store]) as desk:
        await (ana := Customer(desk)).agree_to_refund()
        await pause.reached()
        await desk.handoffs.claim(ana.id, KIM)
        for leave in (desk.handoffs.resolve, desk.handoffs.hand_back):
            with pytest.raises(Refused, match="still running"):
                await leave(ana.id, KIM)
        pause.release()
        await desk.workers.idle()
        assert [event.kind for event in (await ana.events())[-2:]] == ["claimed", "call-finished"]
