"""Who is asking, and whether one of our own pages made them ask."""

import secrets
from datetime import timedelta

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from handrail.desk import logins
from handrail.http.lookups import desk_of
from handrail.http.origins import same_origin

LOGIN_COOKIE = "handrail_login"


async def signed_in(connection: HTTPConnection) -> logins.SignedIn | None:
    token = connection.cookies.get(LOGIN_COOKIE)
    return await logins.signed_in(desk_of(connection).db, token) if token else None


def from_our_page(connection: HTTPConnection, sent: object, csrf: str | None) -> bool:
    """Whether the origin is ours, and the CSRF token that was sent is the one expected."""
    if not (csrf and isinstance(sent, str) and same_origin(connection)):
        return False
    return secrets.compare_digest(sent.encode(), csrf.encode())


def set_cookie(
    request: Request,
    response: Response,
    name: str,
    value: str,
    *,
    lasts: timedelta = logins.LOGIN_LASTS,
    path: str = "/",
) -> None:
    response.set_cookie(
        name,
        value,
        max_age=int(lasts.total_seconds()),
        path=path,
        # Behind a proxy that ends TLS, only the origin may tell that the browser used HTTPS.
        secure=request.headers.get("origin", str(request.url)).startswith("https:"),
        httponly=True,
        samesite="lax",
    )
