"""Staff of one store see nothing of another. Each test shows that its own staff do."""

import json
import re

import pytest

from handrail.http.inbox import live
from support.staff_calls import Chat
from support.team import module_team, until_closed
from support.widget import picture

team = module_team


@pytest.fixture(scope="module")
def chat(team):
    chat = Chat(team.server.desk)
    chat.key = team.server.run(chat.ask_above_the_ceiling())
    chat.path = f"/inbox/conversations/{chat.id}"
    return chat


@pytest.fixture(scope="module")
def insider(team):
    return team.member(stores=["outdoor"])


@pytest.fixture(scope="module")
def outsider(team):
    return team.member(stores=["twin"])


@pytest.mark.parametrize("query", ["", "q=sleeping", "q=7770003333", "q=lee@example.com"])
def test_by_queue_or_search(chat, insider, outsider, query):
    assert chat.id in insider.get(f"/inbox?{query}").text
    assert chat.id not in outsider.get(f"/inbox?{query}").text


def test_by_page(chat, insider, outsider):
    assert "7770003333" in insider.get(chat.path).text
    response = outsider.get(chat.path)
    assert response.status_code == 404 and "7770003333" not in response.text


def test_by_socket(team, chat, insider, outsider):
    with outsider.socket(chat.path) as socket:
        assert until_closed(socket) == ([], live.OUT_OF_DATE)
    with insider.socket() as socket:
        assert chat.id in socket.recv(10)
    with outsider.socket() as socket:
        seen = socket.recv(10)
        own = Chat(team.server.desk, "own", "twin")
        team.server.run(Chat(team.server.desk, "later").say("a person please"))
        team.server.run(own.say("talk to a person"))
        while own.id not in seen:
            seen += socket.recv(10)
    assert set(re.findall(r"/inbox/conversations/([\w-]+)", seen)) == {own.id}


def test_by_tool_or_approval(team, chat, insider, outsider):
    before = team.server.run(chat.view()).seq
    for path in ("/tools", "/tools/partial-refund"):
        assert insider.get(chat.path + path).status_code == 200
        assert outsider.get(chat.path + path).status_code == 409
    for path in (f"/tools/partial-refund/{before}", f"/approvals/{chat.key}/approve"):
        assert outsider.send_form(chat.path + path).status_code == 409
    assert team.server.run(chat.view()).seq == before
    assert insider.send_form(f"{chat.path}/approvals/{chat.key}/refuse").status_code == 204


def test_by_photo_or_transfer(team, insider, outsider):
    chat = team.server.run(Chat(team.server.desk, "photo").with_staff(insider.staff))
    path = f"/inbox/conversations/{chat.id}"

    def upload(client, csrf):
        headers = {"X-CSRF": csrf, "X-Client-Id": "1"}
        return client.post(f"{path}/photos", content=picture(), headers=headers).status_code

    assert upload(outsider, outsider.csrf) == upload(insider, "old") == 400
    assert upload(insider, insider.csrf) == 200
    photo = re.search(r"/inbox/photos/[\w-]+", insider.get(path).text)[0]
    clients = (insider, outsider, team.visitor())
    assert [client.get(photo).status_code for client in clients] == [200, 404, 404]

    with insider.socket(path) as socket:
        transfer = {"action": "transfer", "client_id": "1", "colleague": outsider.staff.id}
        socket.send(json.dumps(transfer))
        while "answers" not in (frame := json.loads(socket.recv(10))):
            pass
    assert frame["refused"]
    assert team.server.run(chat.view()).owner.staff == insider.staff.id
