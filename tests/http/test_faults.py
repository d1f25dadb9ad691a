"""Clients that misbehave, and a disk that fills, against a real server."""

import json
import random
import socket
from itertools import count

import pytest
from sqlalchemy import event, text
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from handrail.desk.floods import FRAMES_A_MINUTE
from support.chat_socket import arrivals, message
from support.fuzzing import mangled
from support.widget import PERSON, outdoor_with
from support.widget_desk import events, staffed, take_over

SOCKETS = 3
FRAMES = [
    {"kind": "message", "text": "hi", "client_id": "a", "seen": 2, "filled": {"a": "b"}},
    {"kind": "message", "text": "a", "client_id": "b", "seen": 2}
    | {"press": {"question": 2, "value": "refund"}},
    {"kind": "email", "email": "ana@example.com"},
    {"kind": "rating", "score": 3, "comment": "fine"},
    {"kind": "context", "values": {"page": "/boots"}},
    {"kind": "identify", "user": "a.b.c"},
    {"kind": "saw", "seq": 1},
]
ODD = [None, True, -1, 2**63, 1e400, "", "\0", "a\0b", "\ud800", "é" * 3000, [], {"\0": "\0"}]


@pytest.fixture(scope="module")
def server(tmp_path_factory, module_database):
    data = tmp_path_factory.mktemp("data")
    stores = [
        outdoor_with(data, widget={"messages_per_minute": 10_000}),
        outdoor_with(data, "strict", widget={"sockets_per_network": SOCKETS}),
    ]
    with staffed(data, stores) as server:
        yield server


@pytest.fixture
def arrive(server):
    with arrivals(server) as arrive:
        yield arrive


def said(server, customer):
    stored = events(server, customer.id)
    return [each.text for each in stored if each.kind == "customer-said"]


def test_a_flood_of_sockets_shuts_out_only_its_own_network(arrive):
    first, *_ = [arrive(store="strict", address="192.0.2.1") for _ in range(SOCKETS)]
    with pytest.raises(ConnectionClosed) as closed:
        arrive(store="strict", address="192.0.2.1")
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1013
    assert "accepted" in arrive(store="strict", address="192.0.2.2").say("hello")
    assert "accepted" in first.say("hello")


@pytest.mark.parametrize("frame", ['{"kind": "typing"}', "nonsense"])
def test_a_flood_of_frames_closes_its_socket(arrive, frame):
    flooder = arrive(store="strict", address=f"198.51.100.{len(frame)}")
    with pytest.raises(ConnectionClosed):
        for _ in range(SOCKETS * FRAMES_A_MINUTE):
            flooder.send(frame)
    assert flooder.socket.close_code == 1013
    assert "accepted" in arrive(store="strict", address="192.0.2.3").say("hello")


def test_a_client_that_never_reads_costs_little_and_holds_up_nobody(server, arrive):
    ana = arrive()
    ana.say(PERSON)
    ana.await_status("waiting")
    reply, plain = take_over(server, ana.id), socket.socket()
    plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    plain.connect(("127.0.0.1", server.port))
    url, options = server.socket_url("/chat/outdoor/socket"), {"compression": None, "max_queue": 1}
    with connect(url, sock=plain, origin=server.url, **options) as deaf:
        [ours] = [
            each.transport
            for each in list(server._server.server_state.connections)
            if each.transport.get_extra_info("peername") == plain.getsockname()
        ]
        ours.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
        deaf.send(json.dumps({"kind": "hello", "token": ana.token, "seen": 0}))
        deaf.recv(10)
        for number in range(40):
            reply(f"Reply {number}. " + "&" * 1900)  # 9.5 KB of HTML
            ana.read_until(lambda: f"Reply {number}." in ana.updates[-1]["content"])  # noqa: B023
        assert 0 < ours.get_write_buffer_size() < 150_000
        heard = ""
        while "Reply 39." not in heard:
            heard += deaf.recv(10)
    assert [heard.count(f"Reply {number}.") for number in range(40)] == [1] * 40


@pytest.mark.parametrize("module_database", ["sqlite"], indirect=True)
def test_a_full_disk_is_refused_clearly_and_acknowledges_nothing(server, arrive):
    ana, db, pages = arrive(), server.desk.db, 1
    ana.say(PERSON)
    ana.await_status("waiting")

    def cap(connection):  # SQLite then fails with the very error of a full disk.
        connection.execute(text(f"PRAGMA max_page_count = {pages}")).close()

    event.listen(db._engine, "begin", cap)
    kept = [PERSON]
    try:
        for number in count():
            frame = message(words := f"{number} " + "word " * 350 + "end")
            if "refused" in (answer := ana.send(frame)):
                break
            kept.append(words)
            assert number < 200
        assert "not be saved" in answer["refused"]
        assert said(server, ana) == kept
    finally:
        pages = 2**30
    assert "accepted" in ana.send(frame)
    assert said(server, ana) == [*kept, words]


def test_any_frame_is_answered_and_the_chat_goes_on(server, arrive, caplog):
    chance, ana = random.Random(1), arrive()
    for number in range(150):
        frame = chance.choice(FRAMES) | {"client_id": f"id{number}"}
        if number % 3:
            odd = {chance.choice(list(frame)): chance.choice(ODD)}
            answer = ana.send(json.dumps(frame | odd))
        else:
            answer = ana.send(mangled(chance, json.dumps(frame)))
        assert answer.keys() in ({"accepted"}, {"refused"})
    for frame in FRAMES:
        assert ana.send(json.dumps(frame).replace('"}', '\\u0000x"}').replace("hi", "h\\u0000i"))
    assert "accepted" in ana.say("still here")
    server.run(server.desk.workers.idle())
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
