"""The specialists overlap, and what they found survives one that does not report."""

import asyncio

import pytest

from handrail.dialogue.events import CallFinished
from support.larkfield import MAYA, complain, held_up, investigate, larkfield, with_deadline


def brief_in(chat):
    [brief] = [x.run.brief for x in chat.log if isinstance(x, CallFinished) and x.run]
    return brief


def text_of(points):
    return " ".join(point.text for point in points)


async def test_operations_and_then_policy_run_while_the_customer_specialist_is_at_work():
    customer_began, policy_began = asyncio.Event(), asyncio.Event()

    async def customer():
        customer_began.set()
        await policy_began.wait()

    async def policy():
        policy_began.set()

    store = held_up(larkfield(), "read-account", customer)
    store = held_up(held_up(store, "read-shipment", customer_began.wait), "read-policy", policy)
    run = (await investigate(store, MAYA)).run
    assert run.outcome == "delivered"
    assert run.nodes[0].node == "operations"


@pytest.mark.parametrize(
    ("tool", "silent", "decided", "evidence"),
    [
        ("read-account", "customer", "For Premier: Give $55.80", "failed weight check"),
        ("read-shipment", "operations, policy", "No remedy", "tier is Plus"),
        ("read-policy", "policy", "No remedy", "failed weight check"),
    ],
)
async def test_a_failed_specialist_leaves_a_partial_brief(tool, silent, decided, evidence):
    async def fail():
        raise OSError("the database is locked")

    chat = await complain(held_up(larkfield(), tool, fail), MAYA)
    assert (chat.last.action, chat.last.reason) == ("handoff", "tool_failed")
    brief = brief_in(chat)
    assert f"no report from: {silent}." in brief.decision[0].text
    assert decided in text_of(brief.decision) and evidence in text_of(brief.evidence)
    assert "$" not in brief.reply + chat.last.said
    assert not any(chat.store.service.tools[point.tool].changes for point in brief.actions)


async def test_past_the_deadline_the_chat_is_handed_off_with_what_was_found():
    store = with_deadline(held_up(larkfield(), "read-account", asyncio.Event().wait), 0.05)
    chat = await complain(store, MAYA)
    assert "ran out of time" in chat.view.handoff.note
    assert "no report from: customer" in brief_in(chat).decision[0].text


async def test_a_wrong_order_and_a_wrong_address_get_the_same_answer():
    store, answers = larkfield(), []
    for wrong in {"order_id": "LH-20398"}, {"order_id": "LH-99999"}, {"email": "x@example.com"}:
        chat = await complain(store, MAYA | wrong)
        assert chat.last.slots == ["order_id", "email"]
        assert brief_in(chat).evidence == ()
        answers.append(chat.last.said.replace((MAYA | wrong)["order_id"], ""))
    assert len(set(answers)) == 1
