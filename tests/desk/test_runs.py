"""A workflow as a step of a live conversation."""

from dataclasses import replace

import pytest

from handrail import Deliver, Node, Say, Use
from handrail.desk import customer_view
from handrail.desk.desk import open_desk
from handrail.dialogue import events as e
from handrail.service.workflows.workflow import as_tool
from support.desk import BROKEN_BOOTS, Customer, Pause, outdoor, staff
from support.workflows import flow

pytestmark = pytest.mark.usefixtures("database")

LINES = {"looking": "Looking into order {{ order_id }}…", "found": "It is {{ a }}."}


@pytest.fixture
async def running(tmp_path):
    async def find(work):
        return {"a": 7}

    store, pause = outdoor(tmp_path), Pause()
    node = Node(
        "find", pause.before(find), provides=["a"], routes=[Deliver("a")], progress="looking"
    )
    service = store.service
    refund = replace(service.intents["refund"], procedure=[Use("flow"), Say("found")])
    service = replace(
        service,
        intents={**service.intents, "refund": refund},
        tools={**service.tools, "flow": as_tool(flow(node, needs=["order_id", "email"]))},
        lines={**service.lines, **LINES},
    )
    async with open_desk(tmp_path, [replace(store, service=service)]) as desk:
        customer = Customer(desk)
        await customer.send(BROKEN_BOOTS)
        await pause.reached()
        yield customer, pause


async def shown(customer):
    return [part.text for part in customer_view.shown(enumerate(await customer.events(), 1))]


async def test_the_customer_sees_progress_while_it_runs_and_then_its_answer(running):
    customer, pause = running
    assert (await shown(customer))[-1] == "Looking into order 1234567890…"
    pause.release()
    await customer.settled()
    assert (await shown(customer))[-3:-1] == ["Looking into order 1234567890…", "It is 7."]


async def test_staff_can_cancel_it_and_the_chat_comes_to_them(running):
    customer, _ = running
    await customer.desk.staff_calls.cancel(customer.id, staff(1))
    view = await customer.until(lambda view: view.handoff)
    [finished] = await customer.events(e.CallFinished)
    assert "cancelled" in view.handoff.note
    assert [each.status for each in finished.run.nodes] == ["stopped"]
