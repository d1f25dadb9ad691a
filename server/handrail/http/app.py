"""Puts the routes together around one desk."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Mount, Route

from handrail.desk.desk import open_desk
from handrail.desk.stores import Store
from handrail.http import (
    admin,
    articles,
    builder,
    inbox,
    monitoring,
    photos,
    staff_tools,
    storefront,
    widget,
    workflow_api,
)
from handrail.http.access import account, joining, sign_in
from handrail.http.templates import STATIC_FOLDER, VersionedFiles, page


def create_app(data: Path, stores: Sequence[Store], *, demo: bool = False) -> Starlette:
    """The stores' readers must be prepared. With `demo`, anyone can look inside their sandboxes."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with open_desk(data, stores) as app.state.desk:
            yield

    async def home(request: Request) -> Response:
        return RedirectResponse("/demo" if demo else "/inbox")

    return Starlette(
        routes=[
            Route("/", home),
            *monitoring.routes,
            *widget.routes,
            *photos.routes,
            *articles.routes,
            *sign_in.routes,
            *joining.routes,
            *account.routes,
            *inbox.routes,
            *staff_tools.routes,
            *admin.routes,
            *builder.routes,
            *workflow_api.routes(),
            *(storefront.routes if demo else ()),
            Mount("/static", VersionedFiles(directory=STATIC_FOLDER)),
        ],
        middleware=[Middleware(monitoring.CountSockets), Middleware(GZipMiddleware)],
        exception_handlers={404: _not_found},
        lifespan=lifespan,
    )


async def _not_found(request: Request, error: Exception) -> Response:
    return page(request, "not_found.html", 404)
