"""The plugin's own tests, as its author would write them against Handrail 0.1."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from handrail_bikes.diagnosis import DIAGNOSIS, MECHANIC
from handrail_bikes.helpers import Bell
from handrail_bikes.shop import BikeShop

from handrail import Alert, DeliveryError, Observer
from handrail.testing import BackEndContract, ScriptedModel, ScriptedReader, rehearse, run_workflow

STORE = Path(__file__).parents[1] / "stores" / "bikes"
KIM = "7001 kim@example.com"
ORDER = {"order_id": "7001", "email": "kim@example.com"}
YES = "Yes, go ahead"


async def after(chat, *texts):
    for text in texts:
        exchange = await chat.send(text)
    return exchange


class TestBikeShop(BackEndContract):
    @pytest.fixture
    def back_end(self):
        return BikeShop(self.orders, self.products)


async def test_a_part_is_refunded_after_a_yes_and_only_once():
    chat = rehearse(STORE)
    asked = await chat.send("I want my money back")
    assert (asked.action, asked.intent, asked.slots) == ("ask", "refund", ["order_id", "email"])
    offered = await chat.send(KIM)
    assert {"saddle", "wheel"} <= {choice["label"] for choice in offered.choices}
    values = ORDER | {"part": "saddle", "price": "45.00"}
    assert (await chat.send("saddle")).changes == [{"tool": "refund-part", "values": values}]
    done = await chat.send(YES)
    assert [(x["tool"], x["ok"], x["changes"]) for x in done.calls] == [("refund-part", True, True)]
    assert "$45.00 is on its way back." in done.messages
    assert "back already" in (await after(chat, "more money back", "saddle", YES)).said


async def test_a_dear_part_is_left_to_staff():
    exchange = await after(rehearse(STORE), f"money back on {KIM}", "wheel", YES)
    assert (exchange.action, exchange.reason) == ("handoff", "approval")


async def test_a_wrong_order_is_asked_for_again():
    exchange = await after(rehearse(STORE), "money back on 7002 kim@example.com")
    assert exchange.action == "ask" and "can't find that order" in exchange.said


@pytest.mark.parametrize(("brand", "reason"), [("Velox", None), ("Phantom", "outcome_unknown")])
async def test_two_changes_share_a_read_back(brand, reason):
    chat = rehearse(STORE)
    wish = f"repair the brakes of my {brand} FR12345 tomorrow"
    read_back = await after(chat, wish, "Street: 1 Elm Row")
    assert [change["tool"] for change in read_back.changes] == ["book", "collect"]
    done = await chat.send(YES)
    assert done.reason == reason
    for words in ("Repair ticket (Velox)", "6 months", "We will collect it."):
        assert (words in done.said) == (reason is None)


async def test_spares_are_ordered_from_a_menu_around_an_aside():
    chat = rehearse(STORE)
    assert "$15.00" in (await chat.send("what are your prices")).said
    read_back = await after(chat, "spares", "two wide tubes and a lamp", "that's all", "FR12345")
    assert read_back.changes[0]["values"]["total"] == "31.00"
    assert "Your spares are ready." in (await chat.send(YES)).said


async def test_a_fix_is_tried_on_a_scripted_reader():
    reader = ScriptedReader({"it creaks": {"intent": "squeak"}, "no luck": {"fixed": "no"}})
    chat = rehearse(STORE, reader)
    chat.set_context(page="/chains")
    fix = await after(chat, "it creaks", "FR12345")
    assert fix.action == "ask-fixed" and "Put some oil" in fix.said
    assert (await chat.send("no luck")).action == "handoff"


async def test_a_signed_in_customer_is_offered_what_was_remembered():
    chat = rehearse(STORE)
    chat.remember("kim@example.com", frame="FR54321")
    chat.sign_in("kim@example.com")
    exchange = await after(chat, "spares", "a lamp", "that's all")
    assert (exchange.action, exchange.values) == ("check-value", {"frame": "FR54321"})


async def test_the_workflow_runs_in_a_chat_on_the_plugins_model():
    said = (await rehearse(STORE).send(f"a rattle, {KIM}")).said
    assert "Looking at order 7001." in said and "It looks worn." in said


async def test_the_workflow_runs_by_itself():
    seen, model = [], ScriptedModel({"fault": "bent"})
    watch = Observer(lambda each: seen.append((each.node, each.status)))
    ending = await run_workflow(DIAGNOSIS, STORE, ORDER, observers=[watch], model=model)
    assert (ending.value, ending.run.outcome) == ("bent", "delivered")
    assert ending.run.brief.evidence[0].receipt == ending.run.nodes[0].calls[0].receipt.id
    assert ("judge", "done") in seen and model.sent[0].agent == "mechanic"


@pytest.mark.parametrize(("safe", "action"), [(True, "wrap-up"), (False, "handoff")])
async def test_a_tool_asks_an_agent(safe, action):
    chat = rehearse(STORE, model=ScriptedModel(safe))
    assert (await chat.send("is it safe?")).action == action


async def test_the_agent_looks_things_up():
    model = ScriptedModel(ScriptedModel.calls("find-parts", **ORDER), ScriptedModel.stops("Unsure"))
    exchange = model.talk_to(MECHANIC, KIM, store=STORE)
    outcome = await exchange.order("What is wrong?")
    assert (outcome.kind, outcome.text) == ("stop", "Unsure")
    assert [(call.name, call.receipt.status) for call in exchange.calls] == [("find-parts", "ok")]


async def test_the_bell_rings_unless_it_is_broken(tmp_path):
    words = {"type": "test", "title": "Ring", "text": "", "url": "/inbox"}
    alert = Alert(id="1", at=datetime.now(UTC), data={"store": "bikes"}, **words)
    await Bell(tmp_path, broken=False).send(alert)
    assert json.loads((tmp_path / "bell.jsonl").read_text("utf-8"))[-1] == {"store": "bikes"}
    with pytest.raises(DeliveryError):
        await Bell(tmp_path, broken=True).send(alert)
