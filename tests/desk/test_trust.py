"""A store's mode and its rules on money, on real desks that share one database."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import timedelta

import pytest

from handrail import BackEndError, Verdict
from handrail.desk.audit import Filters
from handrail.desk.desk import Timing, open_desk
from handrail.desk.refusals import Refused
from handrail.desk.reports.scope import Scope
from handrail.desk.stores import Store, load_store
from handrail.desk.trail import COMMAND_LINE
from handrail.desk.trust.guard import EVERY_CHANGE, NO_AMOUNT
from handrail.dialogue import events as e
from handrail.http.admin.reports import agreement
from handrail.testing import ScriptedReader
from support.desk import Pause, sql, with_tool
from support.staff_calls import ROBIN, Chat, paid
from support.store_files import edit

pytestmark = pytest.mark.usefixtures("database")

YES = "Yes, go ahead"
OWNERS = [f"buyer{n}@example.com" for n in range(10)]
OWNERS += ["kim@example.com", "kim+a@example.com", "k.im@example.com", "risky@example.com"]
KIM, KIM_AGAIN, KIM_A_THIRD_TIME, DISPUTED = range(10, 14)
COMPLAINTS = [f"it broke, order {8000000000 + n}, {email}" for n, email in enumerate(OWNERS)]
SCRIPT = {text: {"intent": "refund", "reason": "damaged"} for text in COMPLAINTS}


@pytest.fixture
def shop(outdoor_copy, tmp_path):
    """Gives the outdoor store with a `[trust]` table, and a $40 order for each of `OWNERS`."""
    with (outdoor_copy / "sandbox.toml").open("a") as sample:
        for n, email in enumerate(OWNERS):
            sample.write(f'\n[[orders]]\nnumber = "{8000000000 + n}"\nemail = "{email}"\n')
            sample.write('delivered_days_ago = 2\nitems = [{ name = "hat", price = 40 }]\n')
        sample.write('risk = "disputed"\n')

    def load(rules=""):
        with (outdoor_copy / "store.toml").open("a") as file:
            file.write(f"\n[trust]\n{rules}\n" if rules else "")
        return load_store(outdoor_copy, tmp_path, ScriptedReader(SCRIPT))

    return load


@pytest.fixture
async def serve(tmp_path):
    async with AsyncExitStack() as stack:
        yield lambda store: stack.enter_async_context(open_desk(tmp_path, [store]))


async def at_read_back(desk, order):
    chat = Chat(desk, f"token{order}", next(iter(desk.stores)))
    assert (await chat.say(COMPLAINTS[order])).pending.asked.action == "confirm"
    return chat


async def agree(chat):
    await chat.press(YES)
    await chat.settled()
    return chat


async def claim(desk, order):
    return await agree(await at_read_back(desk, order))


async def reasons(chat):
    return " ".join(each.note for each in await chat.desk.staff_calls.awaiting(chat.id, ROBIN))


@pytest.mark.parametrize("processes", [1, 2])
async def test_ten_chats_at_once_never_pass_the_daily_cap(shop, serve, processes):
    store = shop("store_daily_cap = 120")
    desks = [await serve(store) for _ in range(processes)]
    chats = [await at_read_back(desks[n % processes], n) for n in range(10)]
    await asyncio.gather(*map(agree, chats))
    assert await paid(store) == [("refund", "40.00")] * 3
    over = "It makes $160.00 paid by the store today, above the daily cap of $120.00."
    assert sorted([await reasons(chat) for chat in chats]) == [""] * 3 + [over] * 7


async def test_one_approval_covers_every_reason_though_the_total_has_moved(shop, serve):
    store = shop("store_daily_cap = 50")
    desk = await serve(store)
    await claim(desk, 0)
    await desk.switch.set(store.id, "staff-approve", COMMAND_LINE)
    risky, other = await claim(desk, DISPUTED), await claim(desk, 1)
    shown = await reasons(risky)
    assert all(why in shown for why in ("disputed", "$80.00", EVERY_CHANGE))
    for chat in (other, risky):
        assert (await chat.decide(ROBIN, await chat.approval())).status == "agent"
    assert len(await paid(store)) == 3
    assert "$160.00" in await reasons(await claim(desk, 2))


async def test_a_customers_cap_and_claims_follow_the_mailbox_across_days(shop, serve, monkeypatch):
    store = shop("customer_daily_cap = 50\nmost_claims = 2")
    desk, today = await serve(store), store.today()
    await claim(desk, KIM)
    assert await reasons(await claim(desk, 0)) == ""
    again = await claim(desk, KIM_AGAIN)
    assert "$80.00 paid to this customer today" in await reasons(again)
    await again.decide(ROBIN, await again.approval())
    monkeypatch.setattr(Store, "today", lambda store: today + timedelta(1))
    third = await reasons(await claim(desk, KIM_A_THIRD_TIME))
    assert third == "This customer has been paid back on 2 other orders in the last 90 days."


async def test_what_staff_pay_counts_and_is_not_stopped(shop, serve):
    store = shop("store_daily_cap = 10")
    desk = await serve(store)
    chat = await at_read_back(desk, 0)
    await desk.handoffs.claim(chat.id, ROBIN)
    await chat.run(ROBIN, "goodwill-credit", order_id="8000000000", email=OWNERS[0], payout="15")
    assert await paid(store) == [("goodwill", "15.00")]
    assert "$55.00" in await reasons(await claim(desk, 1))


@pytest.mark.parametrize("unsure", [False, True])
async def test_a_reservation_is_given_back_only_if_nothing_was_paid(shop, serve, unsure):
    store = shop("store_daily_cap = 50")

    async def fail_the_first(call):
        if call["email"] == OWNERS[0]:
            raise BackEndError("The bank is down.", unsure=unsure)
        return await store.service.tools["refund"].run(call)

    desk = await serve(with_tool(store, "refund", run=fail_the_first))
    await claim(desk, 0)
    assert ("daily cap" in await reasons(await claim(desk, 1))) == unsure
    assert len(await paid(store)) == (not unsure)


async def test_a_process_that_was_taken_over_gives_back_no_reservation(shop, serve, tmp_path):
    store, pause = shop(), Pause()
    slow = with_tool(store, "refund", run=pause.before(store.service.tools["refund"].run))
    async with open_desk(tmp_path, [slow], Timing(lease=600)) as stalled:
        await (chat := await at_read_back(stalled, 0)).press(YES)
        await pause.reached()
        sql(tmp_path, "UPDATE leases SET expires = '2000-01-01 00:00:00.000000'")
        await (await serve(store)).workers.idle()
        pause.release()
        await stalled.workers.idle()
        receipts = [each.receipt.status for each in await chat.events(e.CallFinished)]
    assert receipts[-2:] == ["ok", "failed"] and len(await paid(store)) == 1
    assert sql(tmp_path, "SELECT amount FROM reservations") == [(400_000,)]


@pytest.mark.parametrize("pays", [True, False])
async def test_a_tool_that_gives_no_amount_is_held_or_counted(shop, serve, tmp_path, pays):
    desk = await serve(with_tool(shop(), "refund", pays=pays, authorize=lambda _: Verdict.allow()))
    assert await reasons(await claim(desk, 0)) == (NO_AMOUNT if pays else "")
    assert sql(tmp_path, "SELECT amount FROM reservations") == ([] if pays else [(400_000,)])


async def test_erasure_leaves_only_the_amount_and_old_rows_go(shop, serve, tmp_path, monkeypatch):
    store = shop()
    desk, today = await serve(store), store.today()
    await desk.privacy.erase_now([(await claim(desk, 0)).id], COMMAND_LINE)
    rows = "SELECT customer, subject, amount FROM reservations"
    assert sql(tmp_path, rows) == [("", "", 400_000)]
    monkeypatch.setattr(Store, "today", lambda store: today + timedelta(90))
    desk.guard._next_prune -= timedelta(1)
    await desk.guard.tick()
    assert sql(tmp_path, rows) == []


@pytest.mark.parametrize("mode", ["staff-only", "hidden"])
async def test_a_yes_after_another_process_flips_the_switch_changes_nothing(shop, serve, mode):
    store = shop()
    desk, other = await serve(store), await serve(store)
    chat = await at_read_back(desk, 0)
    await other.switch.set(store.id, mode, COMMAND_LINE)
    assert (await (await agree(chat)).view()).handoff.reason == "staff_only"
    assert "I haven't made that change." in await chat.lines()

    newcomer = Chat(desk, "new", store.id)
    if mode == "hidden":
        with pytest.raises(Refused, match="closed for now"):
            await newcomer.send("hello")
    else:
        assert (await newcomer.say("hello")).status == "waiting"
        [greeting] = await newcomer.events(e.Asked)
        assert "straight to a person" in greeting.text and not greeting.choices

    await other.switch.set(store.id, "automatic", COMMAND_LINE)
    await desk.handoffs.claim(chat.id, ROBIN)
    await desk.handoffs.hand_back(chat.id, ROBIN)
    assert ((await chat.settled()).status, await paid(store)) == ("agent", [])


@pytest.mark.parametrize("during", ["authorize", "run"])
async def test_a_flip_stops_a_change_that_has_not_begun_to_run(shop, serve, during):
    store, pause = shop(), Pause()
    slow = pause.before(getattr(store.service.tools["refund"], during))
    desk = await serve(with_tool(store, "refund", **{during: slow}))
    chat = await at_read_back(desk, 0)
    await chat.press(YES)
    await pause.reached()
    await desk.switch.set(store.id, "staff-only", COMMAND_LINE)
    pause.release()
    assert (await chat.settled()).status == "waiting"
    told = any("I've refunded" in line for line in await chat.lines())
    assert told == bool(await paid(store)) == (during == "run")


async def test_whichever_was_changed_last_holds_and_is_audited(shop, serve, outdoor_copy):
    store = shop()
    await (await serve(store)).switch.set(store.id, "hidden", COMMAND_LINE)
    assert await (await serve(store)).switch.modes() == {store.id: "hidden"}
    edit(outdoor_copy / "store.toml", "currency =", 'mode = "staff-approve"\ncurrency =')
    desk = await serve(shop())
    assert await desk.switch.modes() == {store.id: "staff-approve"}
    assert [
        (each.who, each.detail) for each in await desk.audit.page(Filters(words="Set mode"))
    ] == [
        ("store.toml", "From widget hidden to staff approve"),
        ("Command line", "From automatic to widget hidden"),
    ]


async def test_reports_show_how_often_staff_agreed(shop, serve):
    store = shop()
    desk = await serve(store)
    await desk.switch.set(store.id, "staff-approve", COMMAND_LINE)
    chats = [await claim(desk, n) for n in range(4)]
    assert await paid(store) == []
    for chat, approved in zip(chats, (True, True, False), strict=False):
        await chat.decide(ROBIN, await chat.approval(), approved)
    day = store.today()
    scope = Scope(store.id, store.settings.time_zone, day - timedelta(1), day)
    section = await desk.db.read(lambda session: agreement.by_tool(session, scope, store))
    assert section.rows == [["Refund", 2, 1, 1, 66]]


def test_only_a_real_back_end_has_rules_by_default(shop):
    store = shop()
    assert (store.trust.store_daily_cap, store.service.tools["refund"].identity) == (None, "anyone")
    assert replace(store, back_ends=[object()]).trust.store_daily_cap == 2000
    assert shop("verify_payouts = true").service.tools["refund"].identity == "verified"
