"""Renders the Jinja templates, with escaping on and a strict content security policy."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse

from handrail.service.links import image_policy, within

STATIC_FOLDER = Path(str(files("handrail_web") / "static"))
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"


@cache
def static(name: str) -> str:
    """A file's address, which changes with its content so that no browser keeps an old copy."""
    return f"/static/{name}?v={sha256((STATIC_FOLDER / name).read_bytes()).hexdigest()[:8]}"


environment = Environment(
    loader=PackageLoader("handrail_web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.globals["static"] = static
environment.tests["within"] = within


def render(name: str, /, **values: object) -> str:
    return environment.get_template(name).render(values)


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
    headers = {
        "Content-Security-Policy": policy,
        "Cache-Control": "no-store",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return HTMLResponse(render(name, request=request, **values), status_code, headers)
