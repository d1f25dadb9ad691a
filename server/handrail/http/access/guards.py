"""Guards for the pages that staff and admins use beside the inbox."""

from collections.abc import Awaitable, Callable
from functools import wraps

from starlette.requests import Request
from starlette.responses import Response

from handrail.desk.logins import SignedIn
from handrail.http.access.identity import from_our_page, signed_in
from handrail.http.access.sign_in import ask_to_sign_in
from handrail.http.templates import page

FORM_LIMIT = 64 * 1024
MOST_FILES = 100
Endpoint = Callable[[Request], Awaitable[Response]]
Handler = Callable[[Request, SignedIn], Awaitable[Response]]


def staff_only(handler: Handler) -> Endpoint:
    """A POST must also hold the login's `csrf`. The handler gets it by `await request.form()`."""
    return _guard(handler, for_admins=False)


def admin_only(handler: Handler) -> Endpoint:
    """Like `staff_only`, and other staff are turned away."""
    return _guard(handler, for_admins=True)


def admin_upload(handler: Handler) -> Endpoint:
    """Like `admin_only`, for a form with files."""
    return _guard(handler, for_admins=True, files=MOST_FILES)


def refusal(request: Request, login: SignedIn, status: int, title: str, why: str) -> Response:
    return page(request, "admin/refusal.html", status, login=login, title=title, why=why)


def _guard(handler: Handler, *, for_admins: bool, files: int = 0) -> Endpoint:
    @wraps(handler)
    async def endpoint(request: Request) -> Response:
        login = await signed_in(request)
        if login is None:
            return ask_to_sign_in(request)
        if for_admins and login.staff.role != "admin":
            why = "Ask an admin to do this, or to make you one."
            return refusal(request, login, 403, "This page is for admins", why)
        if request.method == "POST":
            form = await request.form(max_files=files)
            if not from_our_page(request, form.get("csrf"), login.csrf):
                why = "Nothing was changed. Go back, reload the page and try again."
                return refusal(request, login, 403, "That form had expired", why)
        return await handler(request, login)

    return endpoint
