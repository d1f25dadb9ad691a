"""The guards on the routes that run tools and decide on approvals."""

import pytest

from handrail.desk.staff import add_staff
from support.inbox import PASSWORD, ROBIN, SAM, SLEEPING_BAG, Customer, StaffClient, staffed_server
from support.staff_calls import LEE, paid

GOODWILL = {f"box.{name}": text for name, text in {**LEE, "payout": "5"}.items()}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with staffed_server(tmp_path_factory.mktemp("desk")) as server:
        yield server


@pytest.fixture
def sam(server):
    with StaffClient(server) as client:
        client.sign_in(SAM)
        yield client


@pytest.fixture
def lee(server, sam):
    """Sam has the chat, with a refund to approve and goodwill to confirm."""
    lee = Customer(server, SLEEPING_BAG, *LEE.values())
    lee.press("Yes, go ahead")
    server.run(server.desk.handoffs.claim(lee.id, server.staff[SAM]))
    submit = f"{lee.path}/tools/goodwill-credit/{lee.view.seq}"
    sam.post(submit, data={"csrf": sam.csrf, **GOODWILL})
    approval = f"{lee.path}/approvals/{lee.view.approvals[0].call.key}"
    lee.posts = [
        f"{lee.path}/tools/goodwill-credit/{lee.view.seq}",
        f"{lee.path}/read-backs/{lee.view.proposal.seq}",
        f"{approval}/approve",
        f"{approval}/refuse",
    ]
    return lee


def statuses(client, lee, csrf, **options):
    before, form = lee.view.seq, {"csrf": csrf, **GOODWILL}
    found = {client.post(path, data=form, **options).status_code for path in lee.posts}
    assert lee.view.seq == before
    return found


def test_nothing_happens_without_a_login_its_token_and_our_origin(server, sam, lee):
    with StaffClient(server) as nobody:
        assert "sign-in" in nobody.get(f"{lee.path}/tools").headers["location"]
        assert statuses(nobody, lee, sam.csrf) == {303}
    assert statuses(sam, lee, "old") == {403}
    assert statuses(sam, lee, sam.csrf, headers={"Origin": "https://shop.example"}) == {403}
    assert {sam.get(path).status_code for path in lee.posts} == {405}


def test_a_colleague_cannot_act_in_a_chat_that_is_not_theirs(server, lee):
    with StaffClient(server) as robin:
        robin.sign_in(ROBIN)
        # A form comes back with what was typed, so that nothing is lost.
        assert statuses(robin, lee, robin.csrf) == {200, 409}
        for path in lee.posts[:1] + lee.posts[2:]:
            assert "Sam" in robin.post(path, data={"csrf": robin.csrf, **GOODWILL}).text


def test_to_staff_of_another_store_the_chat_does_not_exist(server, lee):
    server.run(add_staff(server.desk.db, "kim@example.com", "Kim", PASSWORD, stores=["pizzeria"]))
    with StaffClient(server) as kim:
        kim.sign_in("kim@example.com")
        assert statuses(kim, lee, kim.csrf) == {409}
        for path in ("/tools", "/tools/refund"):
            assert "no such conversation" in kim.get(lee.path + path).text


def test_bad_requests_are_refused_and_a_decision_counts_once(server, sam, lee):
    form = {"csrf": sam.csrf}
    assert "no such tool" in sam.get(f"{lee.path}/tools/nothing").text
    assert sam.post(lee.posts[0], data={**form, "box.payout": "9" * 20_000}).status_code == 413
    assert "out of date" in sam.post(f"{lee.path}/read-backs/1", data=form).text
    assert [sam.post(path, data=form).status_code for path in lee.posts[:1:-1]] == [204, 409]
    assert server.run(paid(server.desk.stores["outdoor"])) == []
