"""Claude behind an agent, through the real SDK."""

import json
from decimal import Decimal

import pytest

from handrail import Agent
from handrail.desk.stores import load_store
from handrail.dialogue.events import CallStarted
from handrail.dialogue.view import OpenCall
from handrail.running.agents.exchange import AgentsWithin
from handrail.running.calls import reach_of
from handrail.running.identity import Page
from handrail.service.problems import DefinitionError
from handrail.testing import ScriptedReader
from support.hosted import KEY, Reply

SAM = {"order_id": "4440002222", "email": "sam@example.com"}
THOUGHT = {"type": "thinking", "thinking": "Hmm.", "signature": "x"}
USE = {"type": "tool_use", "id": "toolu_1", "name": "look-up-order", "input": SAM}
YES = {"type": "text", "text": '{"answer": true}'}


def message(stop, *content):
    usage = {"input_tokens": 1000, "output_tokens": 200}
    return Reply(body=json.dumps({"content": content, "stop_reason": stop, "usage": usage}))


@pytest.fixture
def load(outdoor_copy, far_end):
    def load(more=""):
        with (outdoor_copy / "store.toml").open("a", encoding="utf-8") as file:
            file.write(f'\n[model]\nbase_url = "{far_end.url}"\nkey_env = "TEST_KEY"\n{more}\n')
        return load_store(outdoor_copy, None, ScriptedReader())

    return load


def talk(store, **options):
    call = OpenCall(CallStarted(step="0", tool="test", values={}, key="test"), False)
    agents = AgentsWithin(reach_of(store.service, "chat", call, Page()))
    return agents.talk_to(Agent("helper", "Help.", **options))


async def test_a_tool_is_used_and_the_reply_goes_back_unedited(load, far_end):
    far_end.replies += [message("tool_use", THOUGHT, USE), message("end_turn", THOUGHT, YES)]
    exchange = talk(load(), model="claude-sonnet-5-6")
    assert await exchange.confirm("Has it shipped?")
    body = far_end.requests[1].body
    _, said, results = body["messages"]
    assert said == {"role": "assistant", "content": [THOUGHT, USE]}
    [result] = results["content"]
    assert result["tool_use_id"] == "toolu_1" and "shipped" in result["content"]
    assert body["model"] == "claude-sonnet-5-6" and "tool_choice" not in body
    assert body["output_config"]["format"]["schema"]["additionalProperties"] is False
    assert (exchange.tokens, exchange.cost) == (2400, Decimal("0.008"))


@pytest.mark.parametrize(
    ("replies", "settings", "why"),
    [
        ([message("refusal", YES)], "", "the model refused"),
        ([message("max_tokens", USE)], "", "cut off"),
        ([message("end_turn")], "", "empty"),
        ([Reply(body="<html>")], "", "not a message"),
        ([Reply(429, {"Retry-After": "600"})], "", "HTTP 429"),
        ([Reply(529)] * 3, "", "HTTP 529"),
        ([Reply(401)], "", "check the key in TEST_KEY"),
        ([Reply(hangs=True)], "timeout = 0.2", "no reply in"),
        ([], 'daily_cap = "0.0001"', "daily cap"),
    ],
)
async def test_a_failure_is_a_stop_with_its_reason(load, far_end, replies, settings, why):
    far_end.replies += replies
    exchange = talk(load(settings))
    outcome = await exchange.order("Has it shipped?", bool)
    assert outcome.kind == "stop" and why in outcome.text and KEY not in outcome.text
    assert len(far_end.requests) <= len(replies) and not exchange.calls


async def test_a_busy_service_is_asked_again(load, far_end):
    far_end.replies += [Reply(429), Reply(529), message("end_turn", YES)]
    assert await talk(load()).confirm("Has it shipped?")


def test_a_missing_key_is_a_sentence_and_not_an_error(load, monkeypatch):
    monkeypatch.delenv("TEST_KEY")
    assert load().lacks_model.endswith("Put your API key in the environment variable TEST_KEY.")


@pytest.mark.parametrize(
    ("line", "why"), [('provider = "sandbox"', "offers no model"), ('modle = "x"', "model.modle")]
)
def test_a_wrong_table_is_reported(load, line, why):
    with pytest.raises(DefinitionError, match=why):
        load(line)
