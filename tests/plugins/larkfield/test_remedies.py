"""Remedies are recorded, once, whoever asks."""

import asyncio
from datetime import UTC, datetime

import pytest

from handrail.desk import customer_view
from handrail.desk.desk import open_desk
from handrail.desk.rehearsal import Rehearsal
from handrail.service.cards import stacked_on
from support.larkfield import MAYA, NOOR, REFUND, complain, larkfield
from support.staff_calls import ROBIN, Chat
from support.tool_calls import call_tool

YES = "Yes, go ahead"
THEO = {"order_id": "LH-20421", "email": "theo@example.com"}


@pytest.fixture
def store(tmp_path):
    return larkfield(tmp_path)


async def done(store, order):
    return (await store.back_ends[0].case(order)).done


async def rows(store, sql):
    return [tuple(row) for row in await store.back_ends[0].fulfilment.rows(sql)]


async def test_a_remedy_is_kept_through_a_restart_and_cannot_be_had_again(store, tmp_path):
    first, second = await complain(store, MAYA), await complain(store, MAYA)
    assert await done(store, MAYA) == set()
    await first.send(YES)
    assert "already been done" in (await second.send(YES)).said

    store = larkfield(tmp_path)
    remedy = {"give-credit", "refund-shipping", "reship", "recall-parcel", "book-call"}
    assert await done(store, MAYA) == remedy
    left = "SELECT units FROM stock WHERE warehouse = 'Dallas' AND item LIKE 'stoneware%'"
    assert await rows(store, left) == [(5,)]
    window = "\n".join(card.as_text() for card in await store.back_ends[0].on_display())
    assert "Give credit, LH-20417: $55.80" in window and "Reship, LH-20417" in window
    again = (await complain(store, MAYA, REFUND)).last
    assert "already done all" in again.said and again.changes == []


async def test_the_widget_gets_progress_and_a_read_back_that_states_each_value_once(store):
    chat = await complain(store, MAYA)
    parts = customer_view.shown(enumerate(chat.log))
    assert [part.kind for part in parts[-5:]] == [*["progress"] * 3, "agent", "read-back"]
    *others, last = parts[-1].cards
    drawn = "\n".join(card.as_text() for card in (*(stacked_on(x, last) for x in others), last))
    assert [drawn.count(value) for value in ("$55.80", "$9.95", *MAYA.values())] == [1, 1, 1, 1]


async def test_a_wave_gets_one_incident_however_many_ask_and_whatever_they_answer(store):
    await asyncio.gather(*(complain(store, order) for order in (MAYA, THEO, MAYA, NOOR)))
    assert await rows(store, "SELECT wave, held FROM incidents") == [("W-0929-B", 5)]


@pytest.mark.parametrize(
    ("choice", "given"),
    [("Full refund", {"refund-order"}), ("Send a new one", {"reship", "refund-shipping"})],
)
async def test_asking_for_a_refund_gives_a_choice_and_never_both(store, choice, given):
    chat = await complain(store, THEO, REFUND)
    assert chat.last.slots == ["choice"]
    offered = {name: chat.view.values[name].value for name in chat.view.values}
    await chat.send(choice)
    await chat.send(YES)
    for tool in "refund-order", "reship", "refund-shipping":
        values = {name: offered[name] for name in store.service.tools[tool].needs}
        assert (await call_tool(store.service, tool, values)).receipt.status == "denied"
    assert await done(store, THEO) == {"give-credit", "recall-parcel", *given}


async def test_shipping_is_not_refunded_again_within_a_full_refund(store):
    await call_tool(store.service, "refund-shipping", THEO | {"shipping": "12.95"})
    assert "full refund of $149.00" in (await complain(store, THEO, REFUND)).last.said


async def test_declining_a_full_refund_leaves_the_reship_and_then_nothing(store):
    chat = await complain(store, THEO, REFUND)
    await chat.send("Full refund")
    assert "reship" in [change["tool"] for change in (await chat.send("No")).changes]
    assert (await chat.send("No")).action == "wrap-up"
    assert await done(store, THEO) == set()


@pytest.mark.parametrize(
    ("tool", "values"),
    [
        ("give-credit", MAYA | {"credit": "75.00"}),
        ("give-credit", MAYA | {"credit": "55.80", "email": NOOR["email"]}),
        ("refund-order", NOOR | {"full_refund": "136.95"}),
        ("book-call", NOOR),
    ],
)
async def test_what_is_not_owed_is_denied(store, tool, values):
    assert (await call_tool(store.service, tool, values)).receipt.status == "denied"


async def test_an_interrupted_change_is_found_by_its_key(store):
    values = store.service, "give-goodwill", NOOR | {"goodwill": "10.00"}
    for key in "made", "made", "another":
        result = await call_tool(*values, key=key, interrupted_since=datetime.now(UTC))
        assert (result.receipt.status == "ok") == (key == "made")


async def test_a_resend_to_a_new_address_needs_a_verified_customer(store):
    bea = {"order_id": "LH-20352", "email": "bea@example.com"}
    assert (await complain(store, bea)).last.slots == ["emailed_code"]
    chat = Rehearsal(store)
    chat.sign_in(bea["email"])
    for text in (
        "My order is late",
        bea["order_id"],
        "Street: 4 Elm St\nCity and state: Troy, NY\nZIP code: 12180",
        YES,
    ):
        await chat.send(text)
    assert await rows(store, "SELECT detail FROM actions") == [
        ("8.95, to 4 Elm St, Troy, NY, 12180",)
    ]


async def test_staff_investigate_list_the_wave_and_act_from_any_chat(store, tmp_path):
    async with open_desk(tmp_path, [store]) as desk:
        chat = await Chat(desk, store="larkfield").with_staff()
        found = await chat.submit(ROBIN, "investigate", **MAYA)
        assert "$55.80" in found.result.run.brief.reply
        held = (await chat.submit(ROBIN, "list-held-orders", **MAYA)).result.card
        assert [row[0] for row in held.cells] == [f"LH-2042{n}" for n in (1, 2, 3, 4)]
        assert (await chat.run(ROBIN, "give-credit", **MAYA)).receipt.status == "ok"
        seen = " ".join(x.as_text() for x in customer_view.shown(enumerate(await chat.events())))
    assert "$55.80" in seen and "LH-2042" not in seen and "W-0929" not in seen
    assert (await call_tool(store.service, "list-held-orders", MAYA)).card is None
