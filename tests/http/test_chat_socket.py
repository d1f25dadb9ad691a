import json
import re
import shutil

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from handrail.desk.conversations import MESSAGE_LIMIT, conversation_id
from handrail.desk.stores import find_store, load_store
from handrail.http.frames import FRAME_LIMIT, SOCKET_LIMIT
from handrail.testing import ScriptedReader
from support.chat_socket import arrivals, message
from support.server import LiveServer


@pytest.fixture(scope="module")
def server(tmp_path_factory, module_database):
    data = tmp_path_factory.mktemp("data")
    twin = shutil.copytree(find_store("outdoor"), data / "twin")
    stores = [load_store(name, data, reader=ScriptedReader({})) for name in ("outdoor", twin)]
    with LiveServer(data, stores) as server:
        yield server


@pytest.fixture
def arrive(server):
    with arrivals(server) as arrive:
        yield arrive


def stored(server, customer):
    entries = server.desk.conversations.entries(conversation_id("outdoor", customer.token))
    return [entry.event for entry in server.run(entries)]


def messages(server, customer):
    return [event for event in stored(server, customer) if event.kind == "customer-said"]


def test_the_greeting_comes_once_and_stores_nothing(server, arrive):
    customer = arrive()
    [greeting] = re.findall(r'<p class="bubble.*</p>', customer.html)
    assert stored(server, customer) == []
    customer.say("hmm")
    customer.await_question(after=2)
    assert customer.html.count(greeting) == 1


@pytest.mark.parametrize(
    ("frame", "why"),
    [
        ("", "empty"),
        (b"\x00\xff", "binary"),
        ("x" * (FRAME_LIMIT + 1), "The limit is 32 KB"),
        ("{not json", "could not be read"),
        ("[" * 5000, "could not be read"),
        ('{"kind": "message", "text": 5}', "could not be read"),
        ('{"kind": "message", "text": "\\ud800", "client_id": "a", "seen": 2}', "could not be"),
        ('{"kind": "message", "text": "no seen", "client_id": "a"}', "could not be read"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_bad_frame_is_refused_and_the_chat_goes_on(server, arrive, frame, why):
    customer = arrive()
    assert why in customer.send(frame)["refused"]
    assert customer.say("still here", client_id="next") == {"accepted": "next"}
    assert [message.text for message in messages(server, customer)] == ["still here"]


def test_a_frame_too_large_to_hold_closes_only_its_socket(arrive):
    customer = arrive()
    with pytest.raises(ConnectionClosed, match="1009"):
        customer.send("x" * (SOCKET_LIMIT + 1))
    assert "accepted" in arrive(customer.token).say("still here")


def test_a_message_must_hold_something_and_fit_the_limit(arrive):
    customer = arrive()
    assert "refused" in customer.say(" \n ")
    assert str(MESSAGE_LIMIT) in customer.say("x" * (MESSAGE_LIMIT + 1))["refused"].replace(",", "")
    assert "accepted" in customer.say("🥾" * MESSAGE_LIMIT)


def test_a_resent_message_is_accepted_and_stored_once(server, arrive):
    customer = arrive()
    customer.say("hmm", client_id="same")
    assert arrive(customer.token).say("hmm", client_id="same") == {"accepted": "same"}
    assert len(messages(server, customer)) == 1


def test_first_messages_from_two_tabs_open_one_conversation_and_keep_their_order(server, arrive):
    one = arrive()
    other = arrive(one.token)
    for number in range(4):
        for name, tab in ("a", one), ("b", other):
            tab.socket.send(message(f"{name}{number}"))
    for tab in one, other:
        tab.read_until(lambda tab=tab: len(tab.answers) == 4)
    texts = [each.text for each in messages(server, one)]
    assert sorted(texts, key=lambda text: text[0]) == [a + b for a in "ab" for b in "0123"]
    assert [event.kind for event in stored(server, one)].count("opened") == 1


def test_a_reconnect_restores_status_and_buttons_and_does_not_greet_again(arrive):
    first = arrive()
    first.say("hmm")
    resumed = arrive(first.token, seen=2)
    resumed.read_until(lambda: "data-question" in resumed.html)
    assert "Automated agent" in resumed.region("who")
    assert f'data-question="{resumed.updates[-1]["question"]}"' in resumed.html
    assert "automated assistant" in first.html
    assert "automated assistant" not in resumed.html


def test_typing_someones_email_opens_none_of_their_history(arrive):
    arrive().say("I am ana@example.com and this is private")
    stranger = arrive()
    stranger.say("ana@example.com")
    stranger.await_question(after=2)
    assert "private" not in stranger.html


def test_a_button_is_drawn_and_obeyed_only_while_its_question_is_pending(server, arrive):
    customer = arrive()
    assert 'value="track"' in customer.html
    customer.say("Reset my password", press={"question": 2, "value": "password"})
    customer.await_question(after=2)
    assert 'value="track"' not in arrive(customer.token).html
    customer.say("Track an order", press={"question": 2, "value": "track"})
    server.run(server.desk.workers.idle())
    started = [event for event in stored(server, customer) if event.kind == "request-started"]
    assert [event.intent for event in started] == ["password"]


def test_a_message_cannot_have_seen_what_was_never_sent(server, arrive):
    customer = arrive()
    customer.say("yes", seen=999)
    assert messages(server, customer)[0].seen == 2


def test_resuming_sends_what_was_missed_and_no_more(arrive):
    first = arrive()
    first.say("one")
    first.await_question(after=2)
    seen = first.updates[-1]["seq"]
    first.say("two")
    resumed = arrive(first.token, seen)
    assert ">two<" in resumed.html
    assert ">one<" not in resumed.html
    assert 'hx-swap="beforeend"' in resumed.html


def test_a_client_ahead_of_the_log_gets_it_whole(arrive):
    first = arrive()
    first.say("one")
    resumed = arrive(first.token, seen=10**30)
    assert ">one<" in resumed.html
    assert 'hx-swap="innerHTML"' in resumed.html


def test_a_chat_belongs_to_one_token_in_one_store(arrive):
    customer = arrive()
    customer.say("mine alone")
    assert "mine alone" in arrive(customer.token).html
    assert "mine alone" not in arrive().html
    assert "mine alone" not in arrive(customer.token, store="twin").html


def test_a_guessable_token_is_refused(server):
    address = server.socket_url("/chat/outdoor/socket")
    with connect(address, origin=server.url, proxy=None) as socket:
        socket.send(json.dumps({"kind": "hello", "token": "1234", "seen": 0}))
        assert list(json.loads(socket.recv(timeout=10))) == ["turned_away"]


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1", "https://shop.example"])
def test_only_the_chat_page_may_open_the_socket(server, origin):
    address = server.socket_url("/chat/outdoor/socket")
    with pytest.raises(InvalidStatus, match="403"), connect(address, origin=origin, proxy=None):
        pass


def test_an_unknown_store_has_no_socket(server):
    address = server.socket_url("/chat/nowhere/socket")
    with pytest.raises(InvalidStatus, match="403"), connect(address, origin=server.url, proxy=None):
        pass
