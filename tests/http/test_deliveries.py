import re

import pytest

from support.destinations import SECRET, SECRET_PATH, Receiver, add_settings, webhook
from support.inbox import SAM, StaffClient, staffed_server


@pytest.fixture
def server(tmp_path, outdoor_copy, monkeypatch):
    monkeypatch.setenv("WEBHOOK_SECRET", SECRET)
    with Receiver().in_a_thread() as receiver:
        add_settings(outdoor_copy, webhook(receiver))
        monkeypatch.chdir(outdoor_copy.parent)  # Where "outdoor" is the copy.
        with staffed_server(tmp_path / "data") as server:
            server.receiver = receiver
            yield server


def test_an_admin_sends_a_test_reads_why_it_failed_and_retries_it(server):
    server.receiver.answers = [[404]]
    test = {"store": "outdoor", "destination": "webhook"}
    with StaffClient(server) as admin, StaffClient(server) as other:
        admin.sign_in()
        other.sign_in(SAM)

        def post(client, path, **form):
            return client.post(path, data={"csrf": client.csrf, **form}, follow_redirects=True)

        assert other.get("/admin/deliveries").status_code == 403
        assert post(other, "/admin/deliveries/test", **test).status_code == 403
        assert post(admin, "/admin/deliveries/test", **test, csrf="old").status_code == 403
        assert post(admin, "/admin/deliveries/test", store="outdoor").status_code == 404
        assert server.receiver.posts == []

        post(admin, "/admin/deliveries/test", **test)
        server.run(server.desk.outbox.idle(10))
        failed = admin.get("/admin/deliveries").text
        assert "It answered 404 Not Found." in failed
        assert SECRET not in failed and SECRET_PATH not in failed

        [retry] = re.findall(r'action="([^"]+/retry)"', failed)
        assert post(other, retry).status_code == 403
        post(admin, retry)
        server.run(server.desk.outbox.idle(10))
        assert "Nothing has failed" in admin.get("/admin/deliveries").text
        assert post(admin, retry).status_code == 409
    assert [post.json["data"]["url"] for post in server.receiver.posts] == [
        f"{server.url}/inbox"
    ] * 2
