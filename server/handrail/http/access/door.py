"""What the forms that come before a login have in common: signing in, and joining."""

import secrets
from typing import Any

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from handrail.desk import logins
from handrail.desk.refusals import Refused
from handrail.desk.throttle import BROWSER_KNOWN_FOR, Client, Throttled
from handrail.http.access.identity import LOGIN_COOKIE, from_our_page, set_cookie
from handrail.http.callers import network_behind
from handrail.http.lookups import desk_of
from handrail.http.templates import page

FORM_LIMIT = 16 * 1024
FORM_COOKIE = "handrail_sign_in"
"""These forms' CSRF token, for which there is no login to hold it yet."""
BROWSER_COOKIE = "handrail_browser"
"""Outlasts a login, and tells a browser that has signed in before from a stranger's."""
EXPIRED = "That form had expired. Try again, with cookies allowed for this site."


def form_page(request: Request, template: str, status: int, **values: Any) -> Response:
    csrf = request.cookies.get(FORM_COOKIE) or secrets.token_urlsafe()
    response = page(request, template, status, csrf=csrf, **values)
    set_cookie(request, response, FORM_COOKIE, csrf)
    return response


def is_our_form(request: Request, form: FormData) -> bool:
    return from_our_page(request, form.get("csrf"), request.cookies.get(FORM_COOKIE))


def client_of(request: Request) -> Client:
    network = network_behind(request)
    return Client(network, request.cookies.get(BROWSER_COOKIE) or secrets.token_urlsafe())


def refusing(response: Response, refusal: Refused) -> Response:
    if isinstance(refusal, Throttled):
        response.status_code, response.headers["Retry-After"] = 429, str(refusal.seconds)
    return response


async def let_in(request: Request, token: str, client: Client, destination: str) -> Response:
    if replaced := request.cookies.get(LOGIN_COOKIE):
        await logins.sign_out(desk_of(request).db, replaced)
    response = RedirectResponse(destination, 303)
    set_cookie(request, response, LOGIN_COOKIE, token)
    set_cookie(
        request, response, BROWSER_COOKIE, client.browser, lasts=BROWSER_KNOWN_FOR, path="/inbox"
    )
    return response
