"""Another application runs a workflow."""

import shutil
from dataclasses import replace

import pytest

from handrail.desk.audit import Filters
from handrail.desk.stores import find_store
from support.cases import BROKEN, KEY, with_a_case
from support.inbox import StaffClient
from support.server import LiveServer
from support.staff_calls import ANA
from support.store_files import problems_of

PATH = "/api/stores/outdoor/workflows/flow"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    data = tmp_path_factory.mktemp("desk")
    store, busy = with_a_case(data), replace(with_a_case(data, runs_per_minute=1), id="busy")
    stores = [store, busy, replace(store, id="keyless", api_key="")]
    with LiveServer(data, stores) as server, StaffClient(server) as client:
        client.headers["Authorization"] = f"Bearer {KEY}"
        yield client


def test_it_gives_the_value_brief_and_receipts_and_is_audited(client):
    body = client.post(PATH, json=ANA | {"order_id": int(ANA["order_id"])}).json()
    (receipt,) = body["receipts"]
    assert (body["outcome"], body["value"], receipt["tool"]) == ("delivered", 7, "look-up-order")
    assert body["brief"]["evidence"][0]["receipt"] == receipt["id"]
    (entry,) = client.server.run(
        client.server.desk.audit.page(Filters(words=body["receipt"]["id"]))
    )
    assert (entry.action, entry.store, entry.outcome) == ("Ran the workflow flow", "outdoor", "ok")


def test_a_failed_run_gives_the_brief_so_far(client):
    body = client.post(PATH, json={"order_id": BROKEN, "email": "sam@example.com"}).json()
    assert (body["outcome"], body["value"]) == ("failed", None)
    assert body["brief"]["evidence"] and "out of reach" in body["note"]


@pytest.mark.parametrize("header", ["", "Bearer", f"Bearer {KEY}x", f"Basic {KEY}", b"Bearer \xe9"])
@pytest.mark.parametrize("store", ["outdoor", "keyless", "unknown"])
def test_it_takes_the_stores_own_key(client, store, header):
    sent = {"json": ANA, "headers": {"Authorization": header}}
    assert client.post(PATH.replace("outdoor", store), **sent).status_code == 401


def test_only_what_is_listed_runs(client):
    assert client.post(PATH.removesuffix("flow") + "look-up-order", json=ANA).status_code == 404


def test_bad_values_and_a_claimed_identity_are_named(client):
    answer = client.post(PATH, json={"order_id": "12", "verified_email": "ana@example.com"})
    assert answer.status_code == 422
    assert answer.json()["fields"].keys() == {"order_id", "email", "verified_email"}


@pytest.mark.parametrize("body", [b"", b"[]", b'{"email": {}}', b"[" * 9000, b'{"a": "\\ud800"}'])
def test_a_body_that_is_no_flat_object_is_refused(client, body):
    assert client.post(PATH, content=body).status_code == 400


def test_size_and_rate_are_limited(client):
    assert client.post(PATH, json={"email": "a" * 16_000}).status_code == 413
    first, second = (client.post(PATH.replace("outdoor", "busy"), json=ANA) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 429)


def test_a_store_that_lists_no_real_workflow_or_has_a_short_key_does_not_start(
    tmp_path, monkeypatch
):
    folder = shutil.copytree(find_store("outdoor"), tmp_path / "shop")
    with (folder / "store.toml").open("a") as file:
        file.write('\n[api]\nkey_env = "SHOP_KEY"\nworkflows = ["refund"]\n')
    monkeypatch.setenv("SHOP_KEY", "short")
    listed, key = problems_of(folder)
    assert "api.workflows" in listed and "32 or more" in key
