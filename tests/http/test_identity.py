"""The shop's token and the page's context, over a real socket."""

import time
from dataclasses import replace

import jwt
import pytest

from handrail.desk.conversations import conversation_id
from support.chat_socket import arrivals
from support.desk import with_tool
from support.privacy import left_in_files
from support.server import LiveServer
from support.widget import outdoor_with
from support.widget_desk import events

SECRET = "s" * 64
SESSION = "a-secret-session"
TRACK = "Track an order"


def token(email="ana@example.com", secret=SECRET, algorithm="HS256", **claims):
    claims = {"email": email, "exp": int(time.time()) + 600} | claims
    return jwt.encode({k: v for k, v in claims.items() if v is not None}, secret, algorithm)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data, calls, heard = tmp_path_factory.mktemp("data"), [], []
    store = outdoor_with(data, identity={"public_context": ["basket"], "guesses_per_network": 2})

    def send_reset(call):
        calls.append(call)
        raise ValueError(f"refused {call.context['session']} and {call.user_token}")

    async def read(transcript, questions, read=store.reader.read):
        heard.extend(transcript)
        return await read(transcript, questions)

    store = with_tool(store, "send-reset", run=send_reset, acts_as_user=True)
    lines = {**store.service.lines, "handoff.tool_failed": "Basket: {{ page_basket }}"}
    store = replace(store, token_secret=SECRET, service=replace(store.service, lines=lines))
    store.reader.read = read
    with LiveServer(data, [store]) as server:
        server.folder, server.calls, server.heard = data, calls, heard
        yield server


@pytest.fixture
def arrive(server):
    with arrivals(server) as arrive:
        yield arrive


def told(customer, *texts):
    for text in texts:
        seen = customer.updates[-1]["seq"]
        customer.say(text)
        customer.await_question(seen)
    return customer.html


def test_a_signed_in_chat_opens_only_for_its_own_customer(arrive):
    ana = arrive(user=token("Ana@Example.com"))
    assert "Hiking boots" in told(ana, TRACK)
    for user in ("", token("sam@example.com"), token(secret="x" * 64)):
        assert "Hiking boots" not in arrive(ana.token, user=user).html
    assert "Hiking boots" in arrive(ana.token, user=token(exp=1)).html
    assert "not of this chat" in ana.ask("identify", user=token("sam@example.com"))["refused"]


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (token(secret="x" * 64), "not signed with"),
        (token(secret=None, algorithm="none"), "alg"),
        (token(algorithm="HS512"), "alg"),
        (token(exp=None), "exp"),
        (token(exp="soon"), "exp a number"),
        (token(exp=1), "expired"),
        (token(email=None), "email"),
        (token(email=["ana@example.com"]), "one address"),
        ("not a token", "will not do"),
        ("é" * 10, "JWT"),
    ],
    ids=lambda value: value[:16],
)
def test_a_token_that_will_not_do_verifies_nobody(arrive, bad, why):
    customer = arrive(user=bad)
    assert why in customer.ask("identify", user=bad)["refused"]
    assert "order number and email" in told(customer, TRACK)


def test_sensitive_context_and_the_token_reach_tools_alone(server, arrive, caplog):
    ana = arrive(user=(signed := token()))
    ana.ask("context", values={"basket": "2 items", "session": SESSION})
    told(ana, "hmm")
    ana.say("Reset my password")
    ana.await_status("waiting")
    [call] = server.calls
    assert (call.context["session"], call.user_token) == (SESSION, signed)
    assert call.verified_email == "ana@example.com"
    assert "Basket: 2 items" in ana.html
    assert "basket: 2 items" in repr(server.heard)
    assert SESSION not in repr(server.heard)
    assert "refused [hidden] and [hidden]" in caplog.text
    assert signed not in caplog.text
    assert left_in_files(server.folder, [SESSION, signed, "2 items"]) == ["2 items"]
    chat = conversation_id("outdoor ana@example.com", ana.token)
    assert len(events(server, chat, "verified")) == 1


def test_guessing_from_one_network_stops_neither_others_nor_the_signed_in(arrive):
    for number in range(2):
        told(arrive(address="203.0.113.9"), TRACK, f"999999999{number} a{number}@example.com")
    right = "4440002222 sam@example.com"
    assert "six-digit code" in told(arrive(address="203.0.113.9"), TRACK, right)
    assert "NP40021187" in told(arrive(address="203.0.113.10"), TRACK, right)
    sam = arrive(address="203.0.113.9", user=token("sam@example.com"))
    assert "NP40021187" in told(sam, TRACK, "4440002222")
