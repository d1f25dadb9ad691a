"""The page where staff see their own access, and change their password."""

from typing import Any

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk import logins
from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.http.access import door
from handrail.http.access.guards import FORM_LIMIT, staff_only
from handrail.http.access.identity import LOGIN_COOKIE
from handrail.http.lookups import desk_of
from handrail.http.templates import page

CHANGED = "Your password is changed, and you are signed out everywhere else."


@staff_only
async def account(request: Request, login: SignedIn) -> Response:
    if request.method != "POST":
        return _page(request, login, 200, done=CHANGED if "changed" in request.query_params else "")
    db, form, token = desk_of(request).db, await request.form(), request.cookies[LOGIN_COOKIE]
    try:
        old, new = str(form.get("current", "")), new_password_in(form)
        await logins.change_password(db, login.staff, token, old, new, door.client_of(request))
    except Refused as refusal:
        return door.refusing(_page(request, login, 400, problem=str(refusal)), refusal)
    return RedirectResponse("/inbox/account?changed", 303)


def new_password_in(form: FormData) -> str:
    if form.get("password") != form.get("again"):
        raise Refused("The two new passwords differ. Type the same one in both boxes.")
    return str(form.get("password", ""))


def _page(request: Request, login: SignedIn, status: int, **notice: Any) -> Response:
    stores = desk_of(request).stores
    return page(request, "admin/account.html", status, login=login, stores=stores, **notice)


routes = [Route("/inbox/account", account, methods=["GET", "POST"], max_body_size=FORM_LIMIT)]
