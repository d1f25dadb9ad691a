"""The larkfield store on a scripted reader."""

import asyncio
from dataclasses import replace

from handrail.desk.rehearsal import Rehearsal
from handrail.desk.stores import load_store
from handrail.testing import ScriptedReader
from support.desk import PERSON, with_tool
from support.tool_calls import call_tool

MAYA = {"order_id": "LH-20417", "email": "maya@example.com"}
NOOR = {"order_id": "LH-20398", "email": "noor@example.com"}
LATE, REFUND = "it is late", "it is late, refund it"
SCRIPT = {
    LATE: {"intent": "late"},
    REFUND: {"intent": "late", "wish": "refund", "choice": "refund"},
    PERSON: {"escalation": "request"},
}
LOOK_UPS = ("read-account", "read-shipment", "read-policy")


def larkfield(data=None, folder="larkfield"):
    return load_store(folder, data, ScriptedReader(SCRIPT))


async def complain(store, order, words=LATE):
    chat = Rehearsal(store)
    await chat.send(words)
    await chat.send(" ".join(order.values()))
    return chat


async def investigate(store, order):
    return await call_tool(store.service, "investigate", order)


def held_up(store, tool, wait):
    """The tool runs as ever, once `wait()` has returned."""
    run = store.service.tools[tool].run

    async def later(call):
        await wait()
        return await run(call)

    return with_tool(store, tool, run=later)


def slowed(store, seconds):
    for tool in LOOK_UPS:
        store = held_up(store, tool, lambda: asyncio.sleep(seconds))
    return store


def with_deadline(store, seconds):
    workflow = replace(store.service.tools["investigate"].workflow, deadline=seconds)
    return with_tool(store, "investigate", workflow=workflow)
