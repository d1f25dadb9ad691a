import pytest
from websockets.exceptions import InvalidStatus

from handrail.desk import logins
from handrail.desk.staff import set_password
from handrail.http.access.identity import LOGIN_COOKIE
from handrail.http.inbox import live
from support.inbox import (
    PASSWORD,
    PERSON,
    ROBIN,
    Customer,
    StaffClient,
    csrf_in,
    hire,
    module_server,
)
from support.server import LiveServer
from support.team import until_closed

OTHER_ORIGIN = "http://127.0.0.1:1"


server = module_server


@pytest.fixture
def client(server):
    with StaffClient(server) as client:
        yield client


def test_a_new_desk_has_no_account_and_says_how_to_add_one(tmp_path):
    with LiveServer(tmp_path, []) as server, StaffClient(server) as client:
        page = client.get("/inbox", follow_redirects=True).text
        assert "no accounts yet" in page and "handrail staff add you@example.com" in page
        hire(server, ROBIN)
        assert "no accounts yet" not in client.get("/inbox/sign-in").text


def test_signing_in_leads_to_the_page_that_was_asked_for(server, client):
    customer = Customer(server, PERSON)
    turned_away = client.get(customer.path)
    assert (turned_away.status_code, turned_away.text) == (303, "")
    response = client.sign_in(path=turned_away.headers["location"])
    assert response.headers["location"] == customer.path
    cookie = response.headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie and "secure" not in cookie
    assert PERSON in client.get(customer.path).text
    elsewhere = client.get("/inbox/sign-in", params={"next": OTHER_ORIGIN})
    assert elsewhere.headers["location"] == "/inbox"
    missing = client.get("/inbox/conversations/nothing")
    assert missing.status_code == 404 and "no conversation at this address" in missing.text


@pytest.mark.parametrize(
    "bookmark", ["/inbox?view=mine&page=2", "/inbox?q=caf%C3%A9+%26+%231", "/admin/audit?q=a"]
)
def test_signing_in_keeps_the_query_of_a_bookmark(client, bookmark):
    form = client.get(bookmark).headers["location"]
    assert client.sign_in(path=form).headers["location"] == bookmark


def test_behind_tls_the_cookie_is_secure(server, client):
    csrf = csrf_in(client.get("/inbox/sign-in").text)
    response = client.post(
        "/inbox/sign-in",
        data={"csrf": csrf, "email": ROBIN, "password": PASSWORD},
        headers={"Origin": server.url.replace("http:", "https:")},
    )
    assert response.status_code == 303 and "secure" in response.headers["set-cookie"].lower()


def test_an_unknown_email_and_a_wrong_password_get_the_same_page(client):
    wrong, unknown = client.sign_in(ROBIN, "not the password"), client.sign_in("zed@example.com")
    assert wrong.status_code == unknown.status_code == 400
    assert wrong.text.replace(ROBIN, "zed@example.com") == unknown.text
    assert LOGIN_COOKIE not in client.cookies


@pytest.mark.parametrize(
    ("token", "origin"), [("", None), ("wröng", None), (None, OTHER_ORIGIN), (None, "null")]
)
def test_forms_need_the_token_and_our_origin(server, client, token, origin):
    def post(path, csrf, **fields):
        data = {"csrf": csrf if token is None else token, **fields}
        return client.post(path, data=data, headers={"Origin": origin or server.url})

    csrf = csrf_in(client.get("/inbox/sign-in").text)
    assert post("/inbox/sign-in", csrf, email=ROBIN, password=PASSWORD).status_code == 403
    assert client.get("/inbox").status_code == 303
    client.sign_in()
    assert post("/inbox/sign-out", client.csrf).status_code == 403
    assert client.get("/inbox").status_code == 200


def test_an_oversized_form_is_refused(client):
    assert client.sign_in(password="x" * 20_000).status_code == 413


def test_a_socket_needs_a_login_the_token_and_our_origin(client):
    with client.socket(csrf="guess") as socket:
        assert until_closed(socket) == ([], live.SIGNED_OUT)
    client.sign_in()
    with client.socket(csrf="guess") as socket:
        assert until_closed(socket) == ([], live.OUT_OF_DATE)
    for changes in ({"origin": OTHER_ORIGIN}, {"origin": None}, {"subprotocols": None}):
        with pytest.raises(InvalidStatus, match="403"), client.socket(**changes):
            pass
    with client.socket() as socket:
        assert "Waiting" in socket.recv(10)


@pytest.mark.parametrize("how", ["sign out", "new password"])
def test_revoking_a_login_closes_its_quiet_socket(server, client, how, monkeypatch):
    monkeypatch.setattr(live, "LOGIN_CHECK_SECONDS", 0.05)
    client.sign_in()
    token = client.cookies[LOGIN_COOKIE]
    with client.socket() as socket:
        socket.recv(10)
        if how == "sign out":
            client.post("/inbox/sign-out", data={"csrf": client.csrf})
        else:
            server.run(set_password(server.desk.db, ROBIN, PASSWORD))
        assert until_closed(socket)[1] == live.SIGNED_OUT
    client.cookies.clear()
    assert client.get("/inbox", headers={"Cookie": f"{LOGIN_COOKIE}={token}"}).status_code == 303


@pytest.mark.parametrize("then", ["act", "listen"])
def test_a_revoked_login_gets_nothing_even_before_the_next_check(server, client, then, monkeypatch):
    monkeypatch.setattr(live, "LOGIN_CHECK_SECONDS", 60)
    customer = Customer(server, PERSON)
    client.sign_in()
    with client.socket(customer.path) as socket:
        socket.recv(10), socket.recv(10)
        server.run(logins.sign_out(server.desk.db, client.cookies[LOGIN_COOKIE]))
        if then == "act":
            socket.send('{"action": "claim", "client_id": "1"}')
        else:
            customer.say("Something private")
        frames, code = until_closed(socket)
    # An update from before the login was revoked may still have been on its way.
    assert code == live.SIGNED_OUT and "Something private" not in "".join(frames)
    assert customer.view.status == "waiting"
