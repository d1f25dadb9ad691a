import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from handrail.http.inbox.live import OUT_OF_DATE
from handrail.storage.database import Database, StorageError
from support.inbox import (
    BOOTS,
    PERSON,
    Customer,
    StaffClient,
    act,
    hire,
    module_client,
    refusal,
    staffed_server,
)

robin = module_client


@pytest.fixture(scope="module")
def server(tmp_path_factory, module_database):
    with staffed_server(tmp_path_factory.mktemp("desk")) as server:
        yield server


def next_frame(socket, having):
    while (frame := json.loads(socket.recv(10))).get(having, False) in (False, None):
        pass
    return frame


def test_of_twenty_claims_at_once_one_wins_and_the_rest_are_told_who(server):
    customer = Customer(server, PERSON)
    with ExitStack() as stack:
        clients = {}
        for letter in "abcdefghijklmnopqrst":
            staff = hire(server, f"kim{letter}@example.com")
            clients[staff.name] = stack.enter_context(StaffClient(server)).signed_in_at_desk(staff)

        def arrive(client):
            return stack.enter_context(client.socket(customer.path, max_queue=None))

        # Together, since each arrival redraws the pages that are already open.
        with ThreadPoolExecutor(20) as pool:
            sockets = dict(zip(clients, pool.map(arrive, clients.values()), strict=True))
        assert [act(socket, "ping") for socket in sockets.values()] == [None] * 20
        for socket in sockets.values():
            socket.send('{"action": "claim", "client_id": "1"}')
        answers = {name: refusal(socket) for name, socket in sockets.items()}
        winner = customer.view.owner.name
        told = f"{winner} has already claimed this conversation."
        assert answers.pop(winner) is None and list(answers.values()) == [told] * 19
        for action in ("reply", "release", "hand-back", "resolve"):
            assert act(sockets[min(answers)], action, "Me too") == told
    assert [entry.event.kind for entry in customer.entries].count("claimed") == 1
    assert customer.replies() == []


def test_a_resent_reply_is_stored_once_even_after_resolving(server, robin):
    customer = Customer(server, PERSON)
    with robin.socket(customer.path) as socket:
        assert "Claim this conversation first" in act(socket, "reply", "Hello")
        for action in ("claim", "reply", "reply", "resolve", "reply"):
            assert act(socket, action, "Hello") is None
    assert customer.replies() == ["Hello"]


def test_bad_frames_are_refused_and_the_socket_goes_on(server, robin):
    customer = Customer(server, PERSON)
    with robin.socket(customer.path) as socket:
        act(socket, "claim")
        for frame, why in [
            ("", "empty"),
            (b"\x00", "binary"),
            ("{", "could not be read"),
            ('{"action": "erase", "client_id": "1"}', "could not be read"),
            ("x" * 40_000, "too large"),
        ]:
            socket.send(frame)
            assert why in refusal(socket)
        assert "empty" in act(socket, "reply", " \n")
        assert "2,000" in act(socket, "reply", "x" * 2001)
        assert act(socket, "reply", "Still here") is None
    assert customer.replies() == ["Still here"]
    with robin.socket() as socket:
        assert act(socket, "claim") == "Open a conversation first."
        assert act(socket, "ping") is None


def test_a_failing_database_is_a_refusal(server, robin, monkeypatch):
    async def fail(*arguments):
        raise StorageError("disk full")

    customer = Customer(server, PERSON)
    with robin.socket(customer.path) as socket:
        with monkeypatch.context() as patch:
            patch.setattr(Database, "write_together", fail)
            assert "could not be saved" in act(socket, "claim")
        assert act(socket, "claim") is None


def test_resuming_at_any_number_gives_each_later_line_once(server, robin):
    customer = Customer(server, BOOTS, "1234567890 ana@example.com")
    read_back = customer.view.pending.seq
    customer.press("No")
    last = customer.view.seq
    everything = [int(n) for n in re.findall(r'id="line-(\d+)"', robin.get(customer.path).text)]
    assert len(everything) > 7
    for after in range(last + 1):
        with robin.socket(customer.path, after) as socket:
            frame = next_frame(socket, "seq")
        earlier, _, added = frame["content"].partition('hx-target="#lines"')
        assert frame["seq"] == last
        assert re.findall(r'id="line-(\d+)"', added) == [str(n) for n in everything if n > after]
        assert ("(pressed)" in earlier) == (after == read_back)


@pytest.mark.parametrize("after", ["999", "-1", "x", "9" * 5000])
def test_a_number_that_is_not_in_the_log_asks_for_a_reload(server, robin, after):
    with robin.socket(Customer(server, PERSON).path, after) as socket:
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(10)
        assert closed.value.rcvd.code == OUT_OF_DATE
