from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from handrail.desk import invitations
from handrail.desk.staff import find_staff
from support.team import module_team

team = module_team


def account(team, email):
    return team.server.run(find_staff(team.server.desk.db, email))


def test_an_invitation_makes_one_account_with_the_access_that_the_admin_chose(team):
    token = team.admin.invite(" Noor@Example.com ", reach="some", store="twin")
    assert token not in team.admin.get("/admin/staff").text
    files = [file for file in team.server.data.iterdir() if file.is_file()]
    stored = b"".join(file.read_bytes() for file in files)
    assert b"noor@example.com" in stored and token.encode() not in stored

    guests = [team.visitor() for _ in range(4)]
    wishes = {"name": "<b>Noor</b>", "role": "admin", "reach": "all", "email": "x@example.com"}
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda guest: guest.join(token, **wishes), guests))
    assert sum(guest.is_signed_in() for guest in guests) == 1
    noor = account(team, "noor@example.com")
    assert (noor.role, noor.stores) == ("staff", ["twin"])
    assert "&lt;b&gt;Noor" in team.admin.get("/admin/staff").text
    assert team.visitor().join(token).status_code == 410


def test_an_address_may_be_pasted_with_its_name(team):
    page = team.admin.send_form("/admin/staff", email="Uma Rao <Uma@example.com>", reach="all")
    assert "Send this link to uma@example.com<" in page.text
    team.visitor().join(team.admin.invite('"Rao, Uma" <uma@example.com>'))
    assert account(team, "uma@example.com")


def test_a_mistake_does_not_use_the_invitation_up(team):
    token, guest = team.admin.invite("ola@example.com"), team.visitor()
    short = guest.join(token, "short", name="Ola N.")
    assert "10 to 256" in short.text and 'value="Ola N."' in short.text
    assert "passwords differ" in guest.join(token, again="something else").text
    assert guest.join(token, csrf="old").status_code == 403
    assert guest.join(token).status_code == 303


@pytest.mark.parametrize("how", ["withdrawn", "replaced", "expired", "demoted", "disabled"])
def test_an_invitation_stops_working(team, how, monkeypatch):
    inviter, email = team.member(role="admin"), f"{how}@example.com"
    if how == "expired":
        monkeypatch.setattr(invitations, "INVITATION_LASTS", timedelta(0))
    token = inviter.invite(email)
    match how:
        case "withdrawn":
            assert inviter.send_form("/admin/staff/withdraw", email=email).status_code == 303
            assert inviter.send_form("/admin/staff/withdraw", email=email).status_code == 409
        case "replaced":
            inviter.invite(email)
        case "demoted":
            team.admin.change(inviter, role="staff", reach="all")
        case "disabled":
            team.admin.change(inviter, change="disable")
    response = team.visitor().join(token)
    assert response.status_code == 410 and "Ask for a new one" in response.text
    assert account(team, email) is None


@pytest.mark.parametrize(
    ("email", "reach", "why"),
    [
        ("KIM@example.com", "all", "already has an account"),
        ("pat", "all", "not an email address"),
        ("pat@example.com", "some", "at least one store"),
    ],
)
def test_a_bad_invitation_is_refused_and_the_form_keeps_what_was_typed(team, email, reach, why):
    response = team.admin.send_form("/admin/staff", email=email, reach=reach)
    assert response.status_code == 400 and why in response.text
    assert f'value="{email}"' in response.text and f'value="{reach}" checked' in response.text
