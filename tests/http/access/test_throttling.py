from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from handrail.desk import throttle
from handrail.storage.tables import now
from support.inbox import PASSWORD
from support.team import module_team

team = module_team
WRONG = "not the password"


def guess(client, email, times):
    return [client.sign_in(email, WRONG).status_code for _ in range(times)]


def test_after_five_wrong_passwords_even_the_right_one_waits(team, monkeypatch):
    email, client = team.member().staff.email, team.visitor("192.0.2.1")
    assert guess(client, email, 4) + guess(client, email.upper(), 1) == [400] * 5
    response = client.sign_in(email)
    assert response.status_code == 429 and "Too many wrong passwords" in response.text
    wait = int(response.headers["Retry-After"])
    assert 600 < wait <= 900
    monkeypatch.setattr(throttle, "now", lambda: now() + timedelta(seconds=wait))
    assert client.sign_in(email).status_code == 303


def test_tries_made_at_once_from_one_ipv6_network_at_an_unknown_email_all_count(team):
    clients = [team.visitor(f"2001:db8::{n + 1}") for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        codes = pool.map(lambda client: guess(client, "nobody@example.com", 1)[0], clients)
    assert sorted(codes) == [400] * 5 + [429] * 3


def test_one_address_cannot_try_account_after_account(team):
    client = team.visitor("192.0.2.2")
    assert [guess(client, f"{n}@example.com", 1)[0] for n in range(31)] == [400] * 30 + [429]


def test_strangers_cannot_lock_the_owner_out(team):
    owner = team.member()
    email = owner.staff.email
    owner.send_form("/inbox/sign-out")
    for n in range(4):
        assert guess(team.visitor(f"198.51.100.{n}"), email, 6) == [400] * 5 + [429]
    same_address = team.visitor()
    assert guess(same_address, email, 2) == [400, 429]
    assert owner.sign_in(email).status_code == 303
    assert team.visitor("192.0.2.3").sign_in(email).status_code == 303
    assert same_address.sign_in(email).status_code == 429


def test_a_browser_known_to_one_account_is_a_stranger_to_another(team):
    insider, email = team.member(), team.member().staff.email
    insider.send_form("/inbox/sign-out")
    insider.headers["X-Forwarded-For"] = "192.0.2.4"
    guess(team.visitor("192.0.2.4"), email, 5)
    assert guess(insider, email, 1) == [429]


def test_the_browser_that_changed_the_password_is_still_known(team):
    owner, new = team.member(), "a brand new password"
    owner.send_form("/inbox/account", current=PASSWORD, password=new, again=new)
    owner.send_form("/inbox/sign-out")
    assert guess(team.visitor(), owner.staff.email, 6)[-1] == 429
    assert owner.sign_in(owner.staff.email, new).status_code == 303


def test_guessing_the_current_password_from_a_login_is_throttled(team):
    member, form = team.member(), {"current": WRONG, "password": PASSWORD, "again": PASSWORD}
    tries = [member.send_form("/inbox/account", **form) for _ in range(6)]
    assert [each.status_code for each in tries] == [400] * 5 + [429]
    assert "Retry-After" in tries[-1].headers
