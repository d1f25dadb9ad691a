"""Signing in and out."""

import re
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk import logins
from handrail.desk.refusals import Refused
from handrail.desk.staff import has_staff
from handrail.http.access import door
from handrail.http.access.identity import LOGIN_COOKIE, from_our_page, signed_in
from handrail.http.lookups import desk_of
from handrail.http.templates import page


def ask_to_sign_in(request: Request) -> Response:
    wanted = str(request.url.replace(scheme="", netloc=""))
    # Signing in ends in a GET, which a form's address may not answer.
    returns = request.method == "GET" and wanted != "/inbox"
    query = f"?{urlencode({'next': wanted})}" if returns else ""
    return RedirectResponse(f"/inbox/sign-in{query}", 303)


async def show_form(request: Request) -> Response:
    if await signed_in(request):
        return RedirectResponse(_destination(request), 303)
    return await _form(request)


async def sign_in(request: Request) -> Response:
    form, client = await request.form(max_files=0), door.client_of(request)
    email, password = str(form.get("email", "")), str(form.get("password", ""))
    if not door.is_our_form(request, form):
        return await _form(request, 403, email, door.EXPIRED)
    try:
        token = await logins.sign_in(desk_of(request).db, email, password, client)
    except Refused as refusal:
        return door.refusing(await _form(request, 400, email, str(refusal)), refusal)
    return await door.let_in(request, token, client, _destination(request))


async def sign_out(request: Request) -> Response:
    response = RedirectResponse("/inbox/sign-in", 303)
    if login := await signed_in(request):
        async with request.form(max_files=0) as form:
            if not from_our_page(request, form.get("csrf"), login.csrf):
                return page(request, "inbox/expired.html", 403)
        await logins.sign_out(desk_of(request).db, request.cookies[LOGIN_COOKIE])
        response.delete_cookie(LOGIN_COOKIE)
    return response


async def _form(
    request: Request, status: int = 200, email: str = "", problem: str = ""
) -> Response:
    no_staff = not await has_staff(desk_of(request).db)
    return door.form_page(
        request, "inbox/sign-in.html", status, email=email, problem=problem, no_staff=no_staff
    )


def _destination(request: Request) -> str:
    wanted = request.query_params.get("next", "")
    return wanted if re.fullmatch(r"/(inbox|admin)(/[\w-]+)*(\?[!-~]*)?", wanted) else "/inbox"


routes = [
    Route("/inbox/sign-in", show_form),
    Route("/inbox/sign-in", sign_in, methods=["POST"], max_body_size=door.FORM_LIMIT),
    Route("/inbox/sign-out", sign_out, methods=["POST"], max_body_size=door.FORM_LIMIT),
]
