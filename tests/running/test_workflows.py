import asyncio
import threading

import pytest

from handrail import Brief, Deliver, Node, Observer, Route
from handrail.testing import run_workflow
from support.workflows import flow, giving

END = [Deliver("a")]
BOOTS = {"order_id": "1234567890", "email": "ana@example.com"}


async def run(workflow, values=None, **options):
    return await run_workflow(workflow, "outdoor", values or {}, **options)


def statuses(ending):
    return {each.node: each.status for each in ending.run.nodes}


async def never(work):
    await asyncio.Event().wait()


async def test_nodes_run_together_unless_one_needs_anothers_result():
    together = asyncio.Barrier(2)

    def meeting(name):
        async def meet(work):
            await together.wait()
            return {name: 2}

        return Node(name, meet, provides=[name])

    adding = {"provides": ["seen"], "requires": ["a", "b"], "routes": [Deliver("seen")]}
    add = giving("add", lambda work: {"seen": [str(work.state.a + work.state.b)]}, **adding)
    assert (await run(flow(add, meeting("a"), meeting("b")))).value == ["4"]


async def test_a_node_that_comes_after_a_failure_gets_word_of_it():
    broken = giving("broken", ValueError("no scans"), provides=["b"])
    needy = giving("needy", {}, requires=["b"], provides=[])
    tell = {"after": ["needy"], "provides": ["seen"], "routes": [Deliver("seen")]}
    teller = giving("teller", lambda work: {"seen": list(work.failed.values())}, **tell)
    ending = await run(flow(teller, needy, broken))
    assert ending.value == ["ValueError('no scans')", "It lacks b."]
    assert statuses(ending) == {"broken": "failed", "needy": "skipped", "teller": "done"}


@pytest.mark.parametrize("update", [{"a": 1, "b": "many"}, {"a": 1, "email": "x"}, None])
async def test_a_bad_update_is_not_applied_at_all_and_takes_the_error_route(update):
    def meddle(work):
        work.state.seen.append("meddled")
        return update

    routes = [Route("never"), Route("rescue", on_error=True)]
    rescue = giving("rescue", lambda w: {"a": w.state.a + len(w.state.seen)}, routes=END)
    ending = await run(flow(giving("bad", meddle, routes=routes), giving("never", {}), rescue))
    assert (ending.value, statuses(ending)) == (0, {"bad": "failed", "rescue": "done"})


@pytest.mark.parametrize(
    ("most", "rounds", "outcome", "value"),
    [(9, 10, "delivered", 4), (1, 10, "failed", None), (9, 3, "budget", None)],
)
async def test_a_loop_ends_on_its_condition_its_bound_or_the_budget(most, rounds, outcome, value):
    routes = [Deliver("a", when=lambda state: state.a == 4), Route("count", most=most)]
    count = giving("count", lambda work: {"a": work.state.a + 1}, routes=routes)
    ending = await run(flow(count, start=["count"], rounds=rounds))
    assert (ending.run.outcome, ending.value) == (outcome, value)


async def test_at_the_deadline_the_brief_has_what_was_found_and_nothing_late():
    go_on = threading.Event()
    late = Node("late", lambda work: go_on.wait(10) and {"a": 9}, provides=["a"], routes=END)
    brief = {"brief": lambda state: Brief(reply=f"{state.a} {state.b}"), "deadline": 0.5}
    ending = await run(flow(giving("quick", {"b": 1}), late, **brief))
    go_on.set()
    assert (ending.run.outcome, ending.run.brief.reply) == ("deadline", "0 1")
    assert statuses(ending) == {"quick": "done", "late": "stopped"}


@pytest.mark.parametrize(
    ("tool", "tools", "words"),
    [
        ("look-up-order", ["send-reset"], "may call ['send-reset'], not look-up-order"),
        ("cancel-order", ["cancel-order"], "no yes to a read-back"),
        ("goodwill-credit", ["goodwill-credit"], "Only staff"),
    ],
)
async def test_a_node_reaches_only_its_own_tools_and_changes_nothing(tool, tools, words):
    async def attempt(work):
        result, _ = await work.call(tool)
        raise ValueError(result.note)

    node = Node("try", attempt, tools=tools, provides=["a"], routes=END)
    [record] = (await run(flow(node), BOOTS)).run.nodes
    assert words in record.error


async def test_each_call_leaves_its_receipt_with_the_node():
    async def look(work):
        result, receipt = await work.call("look-up-order")
        return {"seen": [result.facts["state"], receipt.id]}

    node = Node("look", look, tools=["look-up-order"], provides=["seen"], routes=[Deliver("seen")])
    ending = await run(flow(node), BOOTS)
    [call] = ending.run.nodes[0].calls
    assert (ending.value, call.values) == (["delivered", call.receipt.id], BOOTS)


async def test_observers_get_content_only_if_they_ask_and_cannot_change_the_run():
    plain, full = [], []

    def meddle(seen):
        seen.content.get("seen", []).clear()
        raise ValueError

    watching = [Observer(plain.append), Observer(meddle, content=True), Observer(never)]
    watching.append(Observer(full.append, content=True))
    node = giving("one", {"seen": ["secret"]}, routes=[Deliver("seen")])
    assert (await run(flow(node), observers=watching)).value == ["secret"]
    assert [(each.status, each.content) for each in plain] == [("running", None), ("done", None)]
    assert full[-1].content == {"seen": ["secret"]}
