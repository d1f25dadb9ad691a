"""At most once, and no dead ends."""

import asyncio
import signal
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from handrail.desk import state, workers
from handrail.desk.desk import Timing, open_desk
from handrail.dialogue import events as e
from support.desk import (
    BROKEN_BOOTS,
    Customer,
    Pause,
    failing_inserts,
    outdoor,
    refunds,
    slow_reader,
    sql,
    staff,
    with_tool,
)

pytestmark = pytest.mark.usefixtures("database")

ABRUPT = Timing(grace=0, lease=60)
DIE_AFTER_PAYING = """
import asyncio, os, pathlib, signal, sys
from handrail.desk.desk import Timing, open_desk
from support.desk import Customer, outdoor, with_tool

async def main(data):
    async def pay_and_die(call):
        await store.service.tools["refund"].run(call)
        os.kill(os.getpid(), signal.SIGKILL)

    store = outdoor(data)
    doomed = with_tool(store, "refund", run=pay_and_die)
    async with open_desk(data, [doomed], Timing(lease=0.3)) as desk:
        await Customer(desk).agree_to_refund()
        await desk.workers.idle()

asyncio.run(main(pathlib.Path(sys.argv[1])))
"""


async def interrupt_refund(data, when):
    store, pause = outdoor(data), Pause()
    run = getattr(pause, when)(store.service.tools["refund"].run)
    async with open_desk(data, [with_tool(store, "refund", run=run)], ABRUPT) as desk:
        await Customer(desk).agree_to_refund()
        await pause.reached()


async def interrupt_turn(data):
    reader, pause = slow_reader()
    async with open_desk(data, [outdoor(data, reader)], ABRUPT) as desk:
        await Customer(desk).send(BROKEN_BOOTS, client_id="1")
        await pause.reached()


async def test_the_call_its_key_and_its_claim_are_committed_before_it_runs(tmp_path):
    stored = []

    async def look_then_pay(call):
        stored.append(sql(tmp_path, "SELECT kind FROM events WHERE body LIKE ?", f"%{call.key}%"))
        stored.append(sql(tmp_path, "SELECT store FROM order_claims WHERE call_key = ?", call.key))
        return await store.service.tools["refund"].run(call)

    store = outdoor(tmp_path)
    async with open_desk(tmp_path, [with_tool(store, "refund", run=look_then_pay)]) as desk:
        await (ana := Customer(desk)).agree_to_refund()
        await ana.settled()
    assert stored == [[("call-started",)], [("outdoor",)]]


async def test_a_process_killed_after_paying_is_taken_over_by_a_running_one(tmp_path):
    async with open_desk(tmp_path, [store := outdoor(tmp_path)], Timing(lease=0.3)) as desk:
        doomed = await asyncio.create_subprocess_exec(
            sys.executable, "-c", DIE_AFTER_PAYING, tmp_path, cwd=Path(__file__).parents[1]
        )
        assert await doomed.wait() == -signal.SIGKILL
        view = await (ana := Customer(desk)).settled()
        assert view.pending.asked.action == "wrap-up"
        assert (await ana.events(e.CallFinished))[-1].receipt.status == "ok"
    assert len(await refunds(store)) == 1


@pytest.mark.parametrize("when", ["before", "after"])
async def test_a_restart_finishes_an_interrupted_refund_once(tmp_path, when):
    await interrupt_refund(tmp_path, when)
    async with open_desk(tmp_path, [store := outdoor(tmp_path)], ABRUPT) as desk:
        await (ana := Customer(desk)).settled()
        assert (await ana.events(e.CallFinished))[-1].receipt.status == "ok"
    assert len(await refunds(store)) == 1
    assert sql(tmp_path, "SELECT * FROM order_claims") == []


async def test_a_call_that_is_unsafe_to_repeat_goes_to_a_person(tmp_path):
    await interrupt_refund(tmp_path, "before")
    store = with_tool(outdoor(tmp_path), "refund", key_lasts=timedelta(0))
    async with open_desk(tmp_path, [store]) as desk:
        assert (await Customer(desk).settled()).handoff.reason == "outcome_unknown"
    assert await refunds(store) == []


async def test_a_restart_that_asks_for_more_proof_does_not_deny_what_was_paid(tmp_path):
    await interrupt_refund(tmp_path, "after")
    store = with_tool(outdoor(tmp_path), "refund", identity="verified")
    async with open_desk(tmp_path, [store]) as desk:
        await (ana := Customer(desk)).settled()
        assert (await ana.view()).handoff.reason == "outcome_unknown"
    assert len(await refunds(store)) == 1


async def test_a_slow_call_stays_with_the_process_that_runs_it(tmp_path):
    store, pause = outdoor(tmp_path), Pause()
    store = with_tool(store, "refund", run=pause.before(store.service.tools["refund"].run))
    async with open_desk(tmp_path, [store], Timing(lease=1)) as desk:
        await (ana := Customer(desk)).agree_to_refund()
        await pause.reached()
        [(holder, expires)] = sql(tmp_path, "SELECT holder, expires FROM leases")
        await desk.sweeper.sweep()
        async with open_desk(tmp_path, [store]) as other:
            await Customer(other).send("is it done?")
        lease = sql(tmp_path, "SELECT holder, expires > ?, takeovers FROM leases", expires)
        assert lease == [(holder, True, 0)]
        pause.release()
        await ana.settled()
    assert pause.calls == 1


async def test_a_restart_answers_at_once_without_waiting_for_a_dead_lease(tmp_path):
    await interrupt_turn(tmp_path)
    sql(tmp_path, "UPDATE leases SET expires = '2999-01-01 00:00:00.000000'")
    async with open_desk(tmp_path, [outdoor(tmp_path)], ABRUPT) as desk:
        assert (await Customer(desk).settled()).pending.asked.action == "confirm"


async def test_a_turn_that_no_process_survives_goes_to_a_person(tmp_path):
    for _ in range(workers.MOST_TAKEOVERS + 1):
        await interrupt_turn(tmp_path)
    async with open_desk(tmp_path, [outdoor(tmp_path, slow_reader()[0])], ABRUPT) as desk:
        assert "interrupted" in (await Customer(desk).settled()).handoff.note


async def test_work_for_a_store_hosted_elsewhere_is_left_alone(tmp_path):
    await interrupt_turn(tmp_path)
    before = sql(tmp_path, "SELECT * FROM leases")
    async with open_desk(tmp_path, []):
        assert sql(tmp_path, "SELECT * FROM leases") == before != []


async def test_a_receipt_that_could_not_be_saved_is_found_again(tmp_path, caplog):
    store = outdoor(tmp_path)
    async with open_desk(tmp_path, [store], Timing(lease=0.3)) as desk:
        await (ana := Customer(desk)).reach_read_back()
        with failing_inserts(tmp_path, "events", "NEW.kind = 'call-finished'"):
            await ana.press("Yes, go ahead")
            await desk.workers.idle()
        assert "was not saved" in caplog.text
        assert (await ana.settled()).pending.asked.action == "wrap-up"
    assert len(await refunds(store)) == 1


@pytest.mark.parametrize(
    ("tool", "reason"), [("look-up-order", "tool_failed"), ("refund", "outcome_unknown")]
)
@pytest.mark.parametrize("error", [RuntimeError, asyncio.CancelledError])
async def test_whatever_a_tool_raises_ends_in_a_handoff(tmp_path, tool, reason, error):
    async def broken(call):
        raise error

    async with open_desk(tmp_path, [with_tool(outdoor(tmp_path), tool, run=broken)]) as desk:
        ana = Customer(desk)
        await (ana.agree_to_refund() if tool == "refund" else ana.send(BROKEN_BOOTS))
        await ana.settled()
        row = await desk.handoffs.row(ana.id)
        assert (row.status, row.reason) == ("waiting", reason)


@pytest.mark.parametrize("events", [[], [e.Flagged(why="")], [e.AgentSaid(text="\ud83d")]])
async def test_a_turn_that_goes_nowhere_ends_in_a_handoff(tmp_path, monkeypatch, events):
    async def take_turn(*arguments):
        return events

    monkeypatch.setattr(workers, "take_turn", take_turn)
    async with open_desk(tmp_path, [outdoor(tmp_path)]) as desk:
        assert (await (ana := Customer(desk)).say("hello")).status == "waiting"
        assert "person" in (await ana.events(e.AgentSaid))[-1].text


@pytest.mark.parametrize("damage", ["not json", "unknown kind", "missing", "will not fold"])
async def test_a_damaged_log_goes_to_staff_once_and_others_go_on(tmp_path, monkeypatch, damage):
    def apply(view, event, apply=state.apply):
        if isinstance(event, e.Opened) and event.conversation == ana.id:
            raise KeyError
        apply(view, event)

    await interrupt_turn(tmp_path)
    if damage == "missing":
        sql(tmp_path, "DELETE FROM events WHERE seq = 2")
    elif damage == "will not fold":
        monkeypatch.setattr(state, "apply", apply)
    else:
        body = "{" if damage == "not json" else '{"kind": "from-the-future"}'
        sql(tmp_path, "UPDATE events SET body = ? WHERE seq = 2", body)
    ana = Customer(None)
    async with open_desk(tmp_path, [outdoor(tmp_path)]) as ana.desk:
        assert "cannot be read" in (await ana.settled()).handoff.note
        await Customer(ana.desk, "sam").reach_read_back()
    async with open_desk(tmp_path, [outdoor(tmp_path)]) as ana.desk:
        await ana.desk.handoffs.claim(ana.id, staff(1))
        await ana.desk.handoffs.hand_back(ana.id, staff(1))
        assert (await ana.settled()).status == "agent"
        assert len(await ana.events(e.HandedOff)) == 1
