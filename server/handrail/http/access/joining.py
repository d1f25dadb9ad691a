"""Accepting an invitation. Its token is in the link's fragment, and reaches us only in a form."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from handrail.desk import invitations, logins, staff
from handrail.desk.refusals import Refused
from handrail.http.access import door
from handrail.http.access.account import new_password_in
from handrail.http.lookups import desk_of
from handrail.storage.access import Invitation

PATH = "/inbox/join"


async def arrive(request: Request) -> Response:
    return _page(request, 200)


async def join(request: Request) -> Response:
    """With the token alone, show the invitation. With a password too, accept it."""
    db, form = desk_of(request).db, await request.form(max_files=0)
    if not door.is_our_form(request, form):
        problem = "That form had expired. Open your link again, with cookies allowed for this site."
        return _page(request, 403, problem)
    token, name = str(form.get("token", "")).strip(), str(form.get("name", ""))
    try:
        invitation = await invitations.find(db, token)
    except Refused as refusal:
        return _page(request, 410, str(refusal))
    if "password" not in form:
        return _page(request, 200, "", invitation, token)
    client = door.client_of(request)
    try:
        account = await invitations.accept(db, token, name, new_password_in(form))
        login = await logins.start_login(db, account, client)
    except Refused as refusal:
        return _page(request, 400, str(refusal), invitation, token, name)
    return await door.let_in(request, login, client, "/inbox")


def _page(
    request: Request,
    status: int,
    problem: str = "",
    invitation: Invitation | None = None,
    token: str = "",
    name: str = "",
) -> Response:
    values = {"problem": problem, "invitation": invitation, "token": token, "typed_name": name}
    return door.form_page(request, "inbox/join.html", status, limits=staff, **values)


routes = [Route(PATH, arrive), Route(PATH, join, methods=["POST"], max_body_size=door.FORM_LIMIT)]
