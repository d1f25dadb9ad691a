"""Renders the Jinja templates, with escaping on and a strict content security policy."""

import re
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from handrail.desk import passwords
from handrail.http.prefix import with_prefix
from handrail.service.cards import stacked_on
from handrail.service.links import article_page, image_policy, within

STATIC_FOLDER = Path(str(files("handrail_web") / "static"))
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
ADDRESS = re.compile(r"""(https?://[^\s<>"]*[\w/=#&-])""")
"""A web address in a message, without the punctuation after it."""


@cache
def static(name: str) -> str:
    """A file's address, which changes with its content so that no browser keeps an old copy."""
    return f"/static/{name}?v={sha256((STATIC_FOLDER / name).read_bytes()).hexdigest()[:8]}"


class VersionedFiles(StaticFiles):
    """Browsers keep a file that `static` named, and check any other, such as a script's import."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        versioned = scope["query_string"].startswith(b"v=")
        response.headers["Cache-Control"] = "max-age=31536000" if versioned else "no-cache"
        return response


environment = Environment(
    loader=PackageLoader("handrail_web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.globals["static"] = static
environment.globals["SHORTEST_PASSWORD"] = passwords.SHORTEST
environment.filters["split_at_addresses"] = ADDRESS.split
environment.filters["article_page"] = article_page
environment.filters["stacked_on"] = stacked_on
environment.tests["within"] = within


def render(name: str, /, **values: object) -> str:
    return with_prefix(environment.get_template(name).render(values))


def page(
    request: Request,
    name: str,
    /,
    status_code: int = 200,
    *,
    framed_by: str = "'none'",
    image_hosts: Sequence[str] = (),
    **values: object,
) -> HTMLResponse:
    """A whole page. `framed_by` lists the origins that may show it in a frame."""
    policy = f"{POLICY}; {image_policy(image_hosts)} blob:; frame-ancestors {framed_by}"
    headers = {**PRIVATE, "Content-Security-Policy": policy, "Referrer-Policy": "same-origin"}
    return HTMLResponse(render(name, request=request, **values), status_code, headers)
