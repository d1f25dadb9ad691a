import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from handrail.desk import photos
from handrail.desk.developing import develop
from support.chat_socket import arrivals
from support.inbox import StaffClient
from support.widget import PERSON, outdoor_with, picture
from support.widget_desk import events, hire, staffed


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    store = outdoor_with(data, widget={"photo_megabytes": 1, "photos_per_chat": 3})
    with staffed(data, [store, outdoor_with(data, "twin")]) as server:
        yield server


@pytest.fixture
def arrive(server):
    with arrivals(server) as arrive:
        yield arrive


@pytest.fixture(scope="module")
def nobody(server):
    with StaffClient(server) as client:
        yield client


@pytest.fixture(scope="module")
def kim(server):
    with StaffClient(server) as client:
        client.sign_in(server.kim.email)
        yield client


def upload(client, customer, content=None, client_id="1"):
    headers = {**customer.headers, "X-Client-Id": client_id, "Content-Type": "image/jpeg"}
    return client.post("/chat/outdoor/photos", content=content or picture(), headers=headers).json()


def test_the_agent_acknowledges_a_photo_and_its_question_stands(server, arrive, nobody):
    customer = arrive()
    assert upload(nobody, customer) == {}
    customer.read_until(lambda: "Thanks for the photo" in customer.html)
    assert customer.updates[-1]["question"] == 2
    customer.say(PERSON)
    customer.await_status("waiting")
    assert upload(nobody, customer, client_id="2") == {}
    replies = [event.text for event in events(server, customer.id, "agent-said")]
    assert sum("photo" in reply for reply in replies) == 1


def test_attachments_are_served_only_to_their_conversation_and_its_staff(
    server, arrive, nobody, kim
):
    customer = arrive()
    upload(nobody, customer)
    [sent] = events(server, customer.id, "photo-sent")
    own, staffs = f"/chat/outdoor/photos/{sent.photo}", f"/inbox/photos/{sent.photo}"
    for response in nobody.get(own, headers=customer.headers), kim.get(staffs):
        assert response.content == develop(picture()).jpeg
        assert response.headers["content-type"] == "image/jpeg"
        assert response.headers["cache-control"] == "no-store"

    with StaffClient(server) as elsewhere:
        elsewhere.sign_in(hire(server, "lee", stores=["twin"]).email)
        assert elsewhere.get("/inbox").status_code == 200
        refused = [
            elsewhere.get(staffs),
            nobody.get(staffs),
            nobody.get(own),
            nobody.get(own, params={"token": customer.token}),
            nobody.get(own, headers=arrive(visitor=customer.visitor).headers),
            nobody.get(f"/chat/twin/photos/{sent.photo}", headers=customer.headers),
        ]
    assert [response.status_code for response in refused] == [404] * 6

    server.run(server.desk.db.write(lambda s: server.desk.photos.erase(s, customer.id)))
    assert kim.get(staffs).status_code == 404


def test_a_path_or_address_from_the_client_is_never_read(server, arrive, nobody, tmp_path):
    (file := tmp_path / "photo.jpg").write_bytes(picture())
    customer = arrive()
    for named in str(file), file.as_uri(), f"{server.url}/static/icon.svg":
        assert "not a photo" in upload(nobody, customer, named.encode())["refused"]
    assert events(server, customer.id) == []


def test_only_the_owner_of_a_chat_sends_a_photo_from_the_inbox(server, arrive, nobody, kim):
    customer = arrive()
    customer.say(PERSON)
    customer.await_status("waiting")

    def send(client, csrf=kim.csrf):
        headers = {"X-CSRF": csrf, "X-Client-Id": "1"}
        path = f"/inbox/conversations/{customer.id}/photos"
        return client.post(path, content=picture(), headers=headers).json()

    assert "Claim" in send(kim)["refused"]
    server.run(server.desk.handoffs.claim(customer.id, server.kim))
    assert "refused" in send(nobody)
    assert "refused" in send(kim, csrf="stale")
    assert send(kim) == {}
    [sent] = events(server, customer.id, "photo-sent")
    customer.read_until(lambda: sent.photo in customer.html)
    assert nobody.get(f"/chat/outdoor/photos/{sent.photo}", headers=customer.headers).is_success

    server.run(server.desk.handoffs.resolve(customer.id, server.kim))
    assert "This chat has ended" in upload(nobody, customer)["refused"]


def test_size_and_number_are_limited(arrive, nobody):
    customer = arrive()
    assert "The limit is 1 MB" in upload(nobody, customer, picture().ljust(10**6 + 1))["refused"]
    assert [upload(nobody, customer, picture().ljust(10**6), each) for each in "123"] == [{}] * 3
    assert "The limit is 3" in upload(nobody, customer, client_id="4")["refused"]
    assert upload(nobody, customer, client_id="3") == {}


def test_the_chat_goes_on_while_a_photo_is_developed_and_a_retry_stores_it_once(
    server, arrive, nobody, monkeypatch
):
    reached, released = threading.Event(), threading.Event()

    def slowly(content):
        reached.set()
        assert released.wait(20)
        return develop(content)

    monkeypatch.setattr(photos, "develop", slowly)
    customer = arrive()
    with ThreadPoolExecutor() as pool:
        attempts = [pool.submit(upload, nobody, customer) for _ in range(3)]
        assert reached.wait(10)
        assert "accepted" in customer.say("meanwhile")
        released.set()
    assert [attempt.result() for attempt in attempts] == [{}] * 3
    assert len(events(server, customer.id, "photo-sent")) == 1
