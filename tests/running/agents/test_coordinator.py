import json
from dataclasses import replace

import pytest

from handrail import Deliver, ModelError, Node
from handrail.desk.desk import open_desk
from handrail.dialogue.desk_events.runs import Progressed
from handrail.running.workflows.coordinator import with_coordinator
from handrail.service.workflows.workflow import as_tool
from handrail.testing import ScriptedModel as Script
from support.desk import outdoor
from support.staff_calls import ANA, ROBIN, Chat
from support.workflows import flow, giving


async def look(work):
    await work.call("look-up-order")
    return {"a": 1}


CASE = flow(
    Node("orders", look, description="Knows orders.", tools=["look-up-order"], provides=["a"]),
    giving("policy", {"b": 2}, description="Knows policy.", requires=["a"], provides=["b"]),
    giving("stock", OSError("down"), description="Knows stock.", provides=[]),
    giving("idle", {}, description="Knows nothing.", provides=[], routes=[Deliver("b")]),
    needs=list(ANA),
)


def plan(**waits):
    return {"picks": [{"specialist": name, "after": after} for name, after in waits.items()]}


def brief(prompt):
    material = json.loads(json.loads(prompt.turns[0][0])["material"][0]["text"])
    assert material["reports"]["policy"] == {"b": 2} and "failed" in material["reports"]["stock"]
    [receipt] = material["receipts"]
    return {"decision": [{"text": "Wait."}], "evidence": [{"text": "Found.", "receipt": receipt}]}


@pytest.fixture
async def chat(tmp_path):
    store = outdoor(tmp_path)
    tools = {**store.service.tools, "flow": as_tool(CASE)}
    service = with_coordinator(replace(store.service, tools=tools, model=(model := Script())))
    async with open_desk(tmp_path, [replace(store, service=service)]) as desk:
        chat = await Chat(desk).with_staff()
        chat.model = model
        yield chat


async def ask(chat, *replies):
    chat.model.replies += replies
    typed = ANA | {"staff_question.text": "Why is it late?"}
    return (await chat.submit(ROBIN, "ask-specialists", **typed)).result


async def test_a_plan_is_checked_run_and_written_up_with_real_receipts(chat):
    invented = {"decision": [{"text": "Pay."}], "evidence": [{"text": "Lost.", "receipt": "r1"}]}
    wrong = [plan(nobody=[]), plan(policy=["stock"], stock=["policy"])]
    result = await ask(chat, *wrong, plan(policy=[], stock=["policy"]), invented, brief)
    faults = [json.loads(chat.model.sent[at].turns[-1][0])["invalid"] for at in (1, 2, 4)]
    assert "Pick one" in faults[0] and "wait for each other" in faults[1] and "receipt" in faults[2]
    order = ["coordinator", "orders", "policy", "stock", "coordinator's brief"]
    assert [each.node for each in result.run.nodes] == order
    assert result.run.brief.evidence[0].receipt == result.run.nodes[1].calls[0].receipt.id
    assert (result.receipt.status, result.note) == ("ok", "Wait.")
    assert [x.run.node for x in await chat.events(Progressed) if x.run.status == "running"] == order


async def test_without_a_written_brief_staff_still_get_the_look_ups(chat):
    result = await ask(chat, plan(orders=[]), ModelError("It is down."))
    assert result.receipt.status == "failed" and "It is down." in result.note
    assert result.run.brief.evidence[0].receipt == result.run.nodes[1].calls[0].receipt.id
