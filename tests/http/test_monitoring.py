import os

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from handrail.http.monitoring import TOKEN_VARIABLE
from handrail.storage.deliveries import Delivery
from handrail.storage.tables import now
from support.chat_socket import arrivals
from support.desk import PERSON, Customer, outdoor, sql
from support.inbox import StaffClient
from support.server import LiveServer

BEARER = {"Authorization": "Bearer sesame"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("desk")
    with LiveServer(data, [outdoor(data)]) as server:
        yield server


@pytest.fixture
def client(server, monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, "sesame")
    with StaffClient(server) as client:
        yield client


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics", headers=BEARER).text)
    return [sample for family in families for sample in family.samples]


def total(samples, name, **labels):
    named = [each for each in samples if each.name == f"handrail_{name}"]
    return sum(each.value for each in named if labels.items() <= each.labels.items())


def test_metrics_need_the_token_and_are_off_without_one(client, monkeypatch):
    assert client.get("/metrics").status_code == 401
    assert client.get("/metrics", headers={"Authorization": "Bearer x"}).status_code == 401
    monkeypatch.setenv(TOKEN_VARIABLE, "")
    assert client.get("/metrics", headers=BEARER).status_code == 404


def test_metrics_follow_what_happens(server, client):
    before, refunded = scrape(client), Customer(server.desk)
    server.run(refunded.agree_to_refund())
    server.run(refunded.settled())
    mail = Delivery(store="outdoor", destination="email", type="reply", body="{}", created=now())
    server.run(server.desk.db.write(lambda session: session.add(mail)))
    with arrivals(server) as arrive:
        customer = arrive()
        customer.say(PERSON)
        customer.await_status("waiting")
        server.run(server.desk.workers.idle())
        after = scrape(client)

    def rise(name, **labels):
        return total(after, name, **labels) - total(before, name, **labels)

    receipts = [each for each in server.run(refunded.events()) if each.kind == "call-finished"]
    assert rise("tool_calls_total", outcome="ok") == len(receipts) > 0
    assert rise("turn_seconds_count", store="outdoor") >= 3 and rise("turn_seconds_sum") > 0
    assert rise("handoffs_total") == rise("queue_length") == rise("outbox_pending") == 1
    assert rise("open_sockets", side="customer") == 1
    ours = {each.name for each in after if f":{os.getpid()}" in each.labels.get("process", "")}
    assert "handrail_handoffs_total" in ours and "handrail_queue_length" not in ours


def test_without_its_database_it_is_alive_and_not_ready(server, client):
    sql(server.data, "ALTER TABLE conversations RENAME TO mislaid")
    try:
        assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
        names = {sample.name for sample in scrape(client)}
        assert names and "handrail_queue_length" not in names
    finally:
        sql(server.data, "ALTER TABLE mislaid RENAME TO conversations")
    assert client.get("/readyz").status_code == 200


def test_a_stop_tells_clients_to_come_back_and_they_resume(server):
    with arrivals(server) as arrive:
        customer = arrive()
        assert "accepted" in customer.say(PERSON, client_id="first")
        server.restart()
        with pytest.raises(ConnectionClosed) as closed:
            customer.read_until(lambda: False)
        assert closed.value.rcvd.code == 1012
        again = arrive(customer.token)
        assert "accepted" in again.say(PERSON, client_id="first")
        again.await_status("waiting")
        assert again.html.count(PERSON) == 1
