"""Walks the app's own routes, so that a page added without a guard fails here."""

import re

import pytest
from starlette.routing import Route

from support.team import module_team

team = module_team
OPEN = {"/admin", "/inbox/sign-in", "/inbox/sign-out", "/inbox/join"}


def requests(team, prefix, methods=("GET", "POST")):
    found = [
        (method, re.sub(r"\{.*?\}", "1", route.path))
        for route in team.server.app.routes
        if isinstance(route, Route) and route.path.startswith(prefix)
        # Photos answer a script, and are tested with the stores.
        if route.path not in OPEN and "/photos" not in route.path
        for method in methods
        if method in route.methods
    ]
    assert len(found) > 4
    return found


def test_every_page_needs_a_login_and_only_a_page_is_returned_to(team):
    stranger = team.visitor()
    for method, path in requests(team, ("/admin", "/inbox")):
        location = stranger.request(method, path).headers.get("location", "")
        assert location.startswith("/inbox/sign-in"), path
        assert ("next=" in location) == (method == "GET" and path != "/inbox")
    assert stranger.get("/admin").headers["location"] == "/admin/staff"


def test_every_admin_page_turns_other_staff_away(team):
    staff = team.member()
    for method, path in requests(team, "/admin"):
        response = staff.request(method, path, data={"csrf": staff.csrf})
        assert response.status_code == 403 and "for admins" in response.text, path


@pytest.mark.parametrize("fault", ["no token", "another's token", "another origin", "no origin"])
def test_every_form_needs_the_token_and_our_origin(team, fault):
    admin = team.admin
    csrf = {"no token": "", "another's token": team.member().csrf}.get(fault, admin.csrf)
    origin = {"another origin": "https://shop.example", "no origin": ""}.get(fault, team.server.url)
    for _, path in requests(team, ("/admin", "/inbox"), ["POST"]):
        response = admin.post(path, data={"csrf": csrf}, headers={"Origin": origin})
        assert response.status_code == 403 and "form had expired" in response.text, path


def test_an_account_that_does_not_exist_is_not_found(team):
    assert team.admin.get(f"/admin/staff/{10**30}").status_code == 404
