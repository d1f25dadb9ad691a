"""Signing in and out."""

import re
import secrets
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk import logins
from handrail.desk.refusals import Refused
from handrail.desk.staff import has_staff
from handrail.http.access.identity import (
    LOGIN_COOKIE,
    desk_of,
    from_our_page,
    set_cookie,
    signed_in,
)
from handrail.http.templates import page

FORM_LIMIT = 16 * 1024
FORM_COOKIE = "handrail_sign_in"
"""The sign-in form's CSRF token, for which there is no login to hold it yet."""


def ask_to_sign_in(request: Request) -> Response:
    query = "" if request.url.path == "/inbox" else f"?{urlencode({'next': request.url.path})}"
    return RedirectResponse(f"/inbox/sign-in{query}", 303)


async def show_form(request: Request) -> Response:
    if await signed_in(request):
        return RedirectResponse(_destination(request), 303)
    return await _form(request)


async def sign_in(request: Request) -> Response:
    db = desk_of(request).db
    async with request.form(max_files=0) as form:
        email, password = str(form.get("email", "")), str(form.get("password", ""))
        if not from_our_page(request, form.get("csrf"), request.cookies.get(FORM_COOKIE)):
            problem = "That form had expired. Try again, with cookies allowed for this site."
            return await _form(request, 403, email, problem)
    try:
        token = await logins.sign_in(db, email, password)
    except Refused as refusal:
        return await _form(request, 400, email, str(refusal))
    if replaced := request.cookies.get(LOGIN_COOKIE):
        await logins.sign_out(db, replaced)
    response = RedirectResponse(_destination(request), 303)
    set_cookie(request, response, LOGIN_COOKIE, token)
    return response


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
    csrf = request.cookies.get(FORM_COOKIE) or secrets.token_urlsafe()
    no_staff = not await has_staff(desk_of(request).db)
    values = {"csrf": csrf, "email": email, "problem": problem, "no_staff": no_staff}
    response = page(request, "inbox/sign-in.html", status, form=values)
    set_cookie(request, response, FORM_COOKIE, csrf)
    return response


def _destination(request: Request) -> str:
    wanted = request.query_params.get("next", "")
    return wanted if re.fullmatch(r"/(inbox|admin)(/[\w-]+)*", wanted) else "/inbox"


routes = [
    Route("/inbox/sign-in", show_form),
    Route("/inbox/sign-in", sign_in, methods=["POST"], max_body_size=FORM_LIMIT),
    Route("/inbox/sign-out", sign_out, methods=["POST"], max_body_size=FORM_LIMIT),
]
