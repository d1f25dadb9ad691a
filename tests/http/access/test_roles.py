import asyncio

import pytest

from handrail.desk import roles
from handrail.desk.refusals import Refused
from handrail.desk.staff import find_staff
from handrail.http.inbox import live
from support.inbox import PASSWORD
from support.team import module_team, until_closed

team = module_team
NEW = "a brand new password"


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(live, "LOGIN_CHECK_SECONDS", 0.05)


def stored(team, client):
    return team.server.run(find_staff(team.server.desk.db, client.staff.email))


@pytest.mark.parametrize("change", [{"change": "disable"}, {"role": "staff", "reach": "all"}])
def test_the_last_admin_stays_and_a_disabled_one_does_not_count(team, change):
    team.admin.change(team.member(role="admin"), change="disable")
    response = team.admin.change(team.admin, **change)
    assert response.status_code == 400 and "Kim is the only admin" in response.text
    assert team.admin.get("/admin/staff").status_code == 200


def test_of_two_admins_who_disable_each_other_at_once_one_stays(team):
    pair, db = [team.member(role="admin") for _ in range(2)], team.server.desk.db

    async def both():
        turns = (pair, pair[::-1])
        tries = [roles.set_disabled(db, a.staff.email, True, b.staff) for a, b in turns]
        return await asyncio.gather(*tries, return_exceptions=True)

    assert sum(isinstance(each, Refused) for each in team.server.run(both())) == 1
    [left] = [each for each in pair if each.is_signed_in()]
    assert left.change(left, change="disable").status_code == 303


@pytest.mark.parametrize(
    ("role", "change"),
    [
        ("admin", {"role": "staff", "reach": "all"}),
        ("staff", {"role": "staff", "reach": "some", "store": "twin"}),
        ("staff", {"change": "disable"}),
    ],
)
def test_taking_access_away_ends_logins_and_open_sockets(team, role, change):
    member = team.member(role=role)
    with member.socket() as socket:
        socket.recv(10)
        assert team.admin.change(member, **change).status_code == 303
        assert until_closed(socket)[1] == live.SIGNED_OUT
    assert not member.is_signed_in() and team.admin.is_signed_in()


def test_adding_a_store_keeps_the_login_and_reloads_the_page(team):
    member = team.member(stores=["twin", "elsewhere"])
    assert "elsewhere (not hosted here)" in team.admin.get(f"/admin/staff/{member.staff.id}").text
    with member.socket() as socket:
        socket.recv(10)
        team.admin.change(member, store=["twin", "outdoor", "elsewhere", "made-up"])
        assert until_closed(socket)[1] == live.ACCESS_CHANGED
    assert member.is_signed_in()
    assert "Choose at least one store" in team.admin.change(member, reach="some").text
    assert stored(team, member).stores == ["elsewhere", "outdoor", "twin"]


def test_a_disabled_account_signs_in_only_once_it_is_enabled(team):
    member = team.member()
    team.admin.change(member, change="disable")
    assert member.sign_in(member.staff.email).status_code == 400
    team.admin.change(member, change="enable")
    assert not member.is_signed_in()
    assert member.sign_in(member.staff.email).status_code == 303


def test_a_new_password_ends_the_other_logins_and_their_sockets(team):
    here = team.member()
    there = team.signed_in(here.staff)
    with there.socket() as socket:
        socket.recv(10)
        done = here.send_form("/inbox/account", current=PASSWORD, password=NEW, again=NEW)
        assert until_closed(socket)[1] == live.SIGNED_OUT
    assert "password is changed" in here.get(done.headers["location"]).text
    assert there.sign_in(here.staff.email).status_code == 400
    assert there.sign_in(here.staff.email, NEW).status_code == 303


@pytest.mark.parametrize(
    ("current", "password", "again", "why"),
    [
        ("a guess", NEW, NEW, "not your current password"),
        (PASSWORD, NEW, NEW + "!", "passwords differ"),
        (PASSWORD, "short", "short", "10 to 256 characters"),
    ],
)
def test_a_refused_password_changes_nothing(team, current, password, again, why):
    member = team.member()
    response = member.send_form("/inbox/account", current=current, password=password, again=again)
    assert response.status_code == 400 and why in response.text
    assert stored(team, member).password_hash == member.staff.password_hash
