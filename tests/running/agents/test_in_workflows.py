import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from handrail import Agent, Chat, Deliver, Node, Result, Tool
from handrail.desk.rehearsal import rehearse
from handrail.running.workflows import query
from handrail.service.workflows.workflow import as_tool
from handrail.testing import ScriptedModel as Script
from handrail.testing import ScriptedReader, run_workflow
from support.tool_calls import call_tool
from support.workflows import flow

SAM = {"order_id": "4440002222", "email": "sam@example.com"}
COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"


def one(run, node=None, **options):
    only = Node("only", run, provides=["a"], routes=[Deliver("a")], **node or {})
    return flow(only, needs=list(SAM), **options)


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "my scans?.db")) as connection:
        connection.executescript("CREATE TABLE scans (n); INSERT INTO scans VALUES (7)")
    return file


async def test_a_node_gets_value_and_receipt_within_the_runs_calls():
    got = []

    async def run(work):
        while True:
            got.append(await work.ask("How many?", int))

    ending = await run_workflow(one(run, model_calls=2), "outdoor", SAM, model=Script(1, 2, 3))
    [node] = ending.run.nodes
    assert got == [(1, node.calls[0].receipt), (2, node.calls[1].receipt)]
    assert node.error == "The run used up its 2 calls of a model."


@pytest.mark.parametrize(
    ("model", "why"), [(Script(), "200,000 characters"), (None, "Add a [model] table")]
)
async def test_oversized_input_or_no_model_fails_the_node(model, why):
    async def run(work):
        await work.ask("How many?", int, "x" * (200_001 if model else 1))

    assert why in (await run_workflow(one(run), "outdoor", SAM, model=model)).run.nodes[0].error


async def test_an_agent_specialist_reaches_only_its_own_tools_for_its_own_order(database):
    model = Script(
        Script.calls("look-up-order", order_id="1234567890"),
        Script.calls("look-up-order"),
        Script.calls("query", sql="SELECT n FROM scans"),
        {},
        {"a": 7},
    )
    workflow = one(Agent("digger", "Dig."), {"tools": ["look-up-order"], "database": database})
    ending = await run_workflow(workflow, "outdoor", SAM, model=model)
    assert (ending.value, len(model.sent)) == (7, 5)
    assert [tool["name"] for tool in model.sent[0].tools] == ["look-up-order", "query"]
    calls = [call for call in ending.run.nodes[0].calls if call.name != "model"]
    assert [call.values for call in calls] == [SAM, {"sql": "SELECT n FROM scans"}]
    assert json.loads(model.sent[3].turns[-1][0])["rows"] == [{"n": 7}]


@pytest.mark.parametrize(
    ("sql", "why"),
    [
        ("DELETE FROM scans", "not authorized"),
        ("WITH x AS (SELECT 1) UPDATE scans SET n = 1", "not authorized"),
        ("PRAGMA user_version = 3", "not authorized"),
        ("ATTACH ':memory:' AS other", "not authorized"),
        ("SELECT 1; DROP TABLE scans", "one statement"),
        ("SELECT zeroblob(1000000000)", "too big"),
        ("SELECT zeroblob(9000)", "16,000 characters"),
        ("SELECT n, n FROM scans", "one name"),
        (COUNTING.format("i"), "200 rows"),
        (COUNTING.format("max(i)"), "took over"),
    ],
)
def test_a_query_only_reads_and_is_bounded(database, monkeypatch, sql, why):
    if why == "took over":
        monkeypatch.setattr(query, "SECONDS", 0.02)
    result = query.run_query(lambda: sqlite3.connect(database), sql)
    assert not result.ok and why in result.note
    monkeypatch.undo()
    assert query.run_query(database, "SELECT n FROM scans WHERE n = ?", [7]).data == [{"n": 7}]


@pytest.mark.parametrize(
    ("result", "status"),
    [
        (lambda text: Result(facts={"why": f"Sorry. {text.upper()[:30]}"}), "failed"),
        (lambda text: Result(note=text, data=text), "ok"),
        (lambda text: Result(facts={"why": "Tuesday, December 29, 2026"}), "ok"),
    ],
)
@pytest.mark.parametrize("kind", ["tool", "workflow"])
async def test_a_models_words_cannot_be_passed_to_a_customer(kind, result, status):
    async def words(caller):
        exchange = caller.agents.talk_to(Agent("a", ""), "Due Tuesday, December 29, 2026", Chat())
        return await exchange.ask("Why?", str)

    async def run(call):
        return result(await words(call))

    async def node(work):
        return {"seen": [await words(work)]}

    only = Node("only", node, provides=["seen"], routes=[Deliver("seen")])
    workflow = flow(only, result=lambda seen: result(seen[0]), gives=["why"])
    tool = Tool("flow", "", run=run, gives=["why"]) if kind == "tool" else as_tool(workflow)
    model = Script("We will pay you double by Tuesday, December 29, 2026")
    service = rehearse("outdoor", ScriptedReader(), model).store.service
    finished = await call_tool(replace(service, tools={"flow": tool}), "flow", {})
    assert finished.receipt.status == status and "DOUBLE" not in str(finished.facts)
