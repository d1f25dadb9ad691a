import asyncio
import threading
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from handrail import (
    Intent,
    Money,
    Option,
    Record,
    Result,
    Service,
    Slot,
    Tool,
    Use,
    Verdict,
)
from handrail.service.combining import combine
from support.tool_calls import call_tool

SOON = 0.02
HOUR = timedelta(hours=1)


def service_with(run, **fields):
    tool = Tool("act", "Act.", run=run, needs=["size"], gives=["price", "found", "fact"], **fields)
    service = Service(
        intents=[Intent("go", "Go", description="Go.", examples=["go"], procedure=[Use("act")])],
        slots=[
            Slot("size", "size", options=[Option("small", "Small"), Option("large", "Large")]),
            Slot("price", "price", system=True),
        ],
        tools=[tool],
        lines={"act": "Act", "done": "Done."},
    )
    return combine({"test": service}, store="Test")


async def look_up(run, values=None, **fields):
    return await call_tool(service_with(run, **fields), "act", values or {"size": "small"})


class Till:
    """A back end that takes payments and remembers their keys."""

    def __init__(self):
        self.paid, self.verdict = [], Verdict.allow()

    async def pay(self, call):
        self.paid.append(call.key)
        return Result(say="done")

    async def authorize(self, call):
        return self.verdict

    async def recover(self, call):
        return Result(say="done") if call.key in self.paid else None

    async def change(self, *, tool=None, **options):
        fields = {"run": self.pay, "authorize": self.authorize, "recover": self.recover}
        fields |= {"key_lasts": HOUR, **(tool or {})}
        service = service_with(changes=True, read_back="act", claims="size", **fields)
        return await call_tool(service, "act", {"size": "small"}, key="key", **options)


@pytest.fixture
def till():
    return Till()


async def hang(call):
    await asyncio.Event().wait()


async def explode(call):
    raise ConnectionError("the line went dead")


def ago(span):
    return datetime.now(UTC) - span


async def test_a_result_is_parsed_into_a_receipt():
    price = Money(Decimal("1200.5"), "USD")
    record = Record("tent", values={"price": price}, facts={"fact": price})
    finished = await look_up(lambda call: Result(records={"found": [record]}, note=call["size"]))
    assert (finished.receipt.status, finished.note) == ("ok", "small")
    (found,) = finished.records["found"]
    assert (found.values["price"].value, found.values["price"].label) == ("1200.50", "$1,200.50")
    assert found.facts == {"fact": "$1,200.50"}


@pytest.mark.parametrize(("mend", "status"), [(["size"], "mendable"), ([], "failed")])
async def test_a_failure_says_whether_the_customer_can_mend_it(mend, status):
    assert (await look_up(lambda call: Result(ok=False, mend=mend))).receipt.status == status


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (explode, "the line went dead"),
        (hang, "ran out of time"),
        (lambda call: {"ok": True}, "must return a Result"),
        (lambda call: Result(facts={"secret": 1}), "`gives` does not list"),
        (lambda call: Result(ok=False, mend=["colour"]), "not slots"),
    ],
)
async def test_a_faulty_look_up_fails_with_its_cause(run, cause):
    finished = await look_up(run, timeout=SOON if run is hang else 10)
    assert finished.receipt.status == "failed"
    assert cause in finished.note


@pytest.mark.parametrize("values", [{"size": "huge"}, {"colour": "red"}, {"size": "small", "x": 1}])
async def test_input_outside_the_declaration_never_reaches_the_tool(till, values):
    assert (await look_up(till.pay, values)).receipt.status == "failed"
    assert till.paid == []


async def test_a_sync_tool_does_not_block_the_event_loop():
    loop, released = asyncio.get_running_loop(), threading.Event()

    def wait_for_the_loop(call):
        loop.call_soon_threadsafe(released.set)
        return Result(ok=released.wait(5))

    assert (await look_up(wait_for_the_loop)).receipt.status == "ok"


async def test_a_sync_tool_that_hangs_is_left_behind():
    released = threading.Event()
    finished = await look_up(lambda call: released.wait(30), timeout=SOON)
    released.set()
    assert (finished.receipt.status, finished.note) == ("failed", "it ran out of time")


async def test_a_change_runs_once_under_its_key(till):
    finished = await till.change()
    assert (finished.receipt.status, finished.say, till.paid) == ("ok", "done", ["key"])


async def test_a_change_without_consent_does_not_run(till):
    assert (await till.change(consented=False)).receipt.status == "failed"
    assert till.paid == []


@pytest.mark.parametrize(
    ("verdict", "status"),
    [
        (Verdict.deny("done"), "denied"),
        (Verdict.needs_approval("Too much."), "needs_approval"),
        (True, "failed"),
        (None, "failed"),
    ],
)
async def test_only_an_allow_lets_a_change_run(till, verdict, status):
    till.verdict = verdict
    assert (await till.change()).receipt.status == status
    assert till.paid == []


@pytest.mark.parametrize("authorize", [explode, hang])
async def test_a_faulty_authorize_allows_nothing(till, authorize):
    finished = await till.change(tool={"authorize": authorize, "timeout": SOON})
    assert (finished.receipt.status, till.paid) == ("failed", [])


async def test_a_change_that_raises_has_an_unknown_outcome(till):
    assert (await till.change(tool={"run": explode})).receipt.status == "unknown"


async def test_a_change_whose_reply_was_lost_is_recovered(till):
    async def pay_and_lose_the_reply(call):
        await till.pay(call)
        raise ConnectionError

    finished = await till.change(tool={"run": pay_and_lose_the_reply})
    assert (finished.receipt.status, till.paid) == ("ok", ["key"])


async def test_a_slow_change_is_unknown_until_its_late_receipt(till):
    released, late = asyncio.Event(), asyncio.Queue()

    async def pay_slowly(call):
        await released.wait()
        return await till.pay(call)

    finished = await till.change(tool={"run": pay_slowly, "timeout": 0.2}, on_late=late.put)
    assert (finished.receipt.status, till.paid) == ("unknown", [])
    released.set()
    receipt = await asyncio.wait_for(late.get(), 5)
    assert (receipt.receipt.status, receipt.key, till.paid) == ("ok", "key", ["key"])


async def test_recovery_looks_for_the_outcome_before_authorizing(till):
    till.paid, till.verdict = ["key"], Verdict.deny("done")
    finished = await till.change(interrupted_since=ago(2 * HOUR))
    assert (finished.receipt.status, till.paid) == ("ok", ["key"])


async def test_an_interrupted_change_is_repeated_while_its_key_lasts(till):
    finished = await till.change(interrupted_since=ago(HOUR / 2))
    assert (finished.receipt.status, till.paid) == ("ok", ["key"])


@pytest.mark.parametrize(
    ("age", "tool"),
    [
        (2 * HOUR, {}),
        (timedelta(seconds=1), {"key_lasts": timedelta(0), "recover": None}),
        (HOUR / 2, {"recover": explode}),
        (HOUR / 2, {"authorize": lambda call: Verdict.deny("done")}),
        (HOUR / 2, {"run": lambda call: Result(ok=False)}),
    ],
    ids=["key expired", "no key", "recovery fails", "refused now", "fails now"],
)
async def test_an_interrupted_change_that_is_unsafe_to_repeat_stays_unknown(till, age, tool):
    finished = await till.change(tool=tool, interrupted_since=ago(age))
    assert (finished.receipt.status, till.paid) == ("unknown", [])


async def test_a_first_try_that_lands_during_its_repeat_is_not_a_failure(till):
    def find_it_paid(call):
        till.paid.append(call.key)
        return Result(ok=False, note="The order changed. Nothing was paid.")

    finished = await till.change(tool={"run": find_it_paid}, interrupted_since=ago(HOUR / 2))
    assert finished.receipt.status == "ok"


async def test_a_tool_that_lets_a_cancellation_escape_still_gets_a_receipt(till):
    async def await_something_cancelled(call):
        future = asyncio.Future()
        future.cancel()
        await future

    assert (await look_up(await_something_cancelled)).receipt.status == "failed"
    finished = await till.change(tool={"run": await_something_cancelled})
    assert finished.receipt.status == "unknown"
