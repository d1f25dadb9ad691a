"""The outdoor store with a small investigation, whose second specialist can be held or broken."""

import asyncio
import json
import os
import re
import shutil
from dataclasses import replace
from unittest.mock import patch

from handrail import Brief, Deliver, Node, Point, Route
from handrail.desk.config.api import ApiSettings
from handrail.desk.stores import find_store, load_store
from handrail.service.workflows.workflow import as_tool
from handrail.testing import ScriptedReader
from support import hosted
from support.inbox import SCRIPT
from support.workflows import flow

KEY = "k" * 32
REPLY = "Sorry about <b>that</b>."
HELD, BROKEN = "7770003333", "4440002222"
"""The orders on which the second specialist hangs, and fails."""


async def find(work):
    order, receipt = await work.call("look-up-order")
    return {"seen": [receipt.id, order.facts["state"]]}


async def judge(work):
    if work.state.order_id == HELD:
        await asyncio.Event().wait()
    if work.state.order_id == BROKEN:
        raise ConnectionError("the policy is out of reach")
    return {"a": 7}


def brief(state):
    return Brief(
        decision=[Point(text="Our fault.", section="2 Fault", wording="Scans decide.")]
        * bool(state.a),
        reply=REPLY if state.a else "",
        actions=[Point(text="Give credit.", tool="goodwill-credit")] * bool(state.a),
        evidence=[Point(text=f"It is {state.seen[1]}.", receipt=state.seen[0])]
        if state.seen
        else [],
    )


def with_a_case(data, runs_per_minute=60):
    store = load_store("outdoor", data, reader=ScriptedReader(SCRIPT))
    case = flow(
        Node("orders", find, tools=["look-up-order"], provides=["seen"], routes=[Route("policy")]),
        Node("policy", judge, provides=["a"], routes=[Deliver("a")]),
        needs=["order_id", "email"],
        brief=brief,
    )
    tools = {**store.service.tools, "flow": as_tool(case)}
    api = ApiSettings(workflows=["flow"], runs_per_minute=runs_per_minute)
    return replace(
        store,
        service=replace(store.service, tools=tools),
        settings=store.settings.model_copy(update={"api": api}),
        api_key=KEY,
    )


def with_a_model(name, data, far_end, reader, daily_cap="5.00"):
    """A copy of an example store whose model is the far end."""
    folder = shutil.copytree(find_store(name), data / "copy" / name)
    own = re.sub(r"(?ms)^\[(model|copilot)\].*?(?=^\[|\Z)", "", (folder / "store.toml").read_text())
    model = f'base_url = "{far_end.url}"\nkey_env = "TEST_KEY"\ndaily_cap = "{daily_cap}"'
    copilot = 'instructions = "Sign as the care team."'
    (folder / "store.toml").write_text(f"{own}\n[model]\n{model}\n[copilot]\n{copilot}\n")
    with patch.dict(os.environ, TEST_KEY=hosted.KEY):
        return load_store(folder, data, reader)


def answers(answer):
    return _message("end_turn", type="text", text=json.dumps({"answer": answer}))


def looks_up(tool, **values):
    return _message("tool_use", type="tool_use", id="toolu_1", name=tool, input=values)


def _message(stop, **block):
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "claude"}
    usage = {"input_tokens": 900, "output_tokens": 90}
    body = message | {"content": [block], "stop_reason": stop, "usage": usage}
    return hosted.Reply(body=json.dumps(body))
