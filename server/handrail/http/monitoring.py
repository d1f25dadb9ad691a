"""Routes for probes and for Prometheus."""

import asyncio
import os
import secrets

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from handrail.desk import metrics
from handrail.http.lookups import desk_of
from handrail.http.templates import PRIVATE
from handrail.storage.backlogs import probe
from handrail.storage.database import StorageError

TOKEN_VARIABLE = "HANDRAIL_METRICS_TOKEN"
READY_SECONDS = 3


async def health(request: Request) -> Response:
    """It leaves the database alone, since a restart would not mend that."""
    return PlainTextResponse("ok\n", headers=PRIVATE)


async def readiness(request: Request) -> Response:
    try:
        async with asyncio.timeout(READY_SECONDS):
            await desk_of(request).db.read(probe)
    except (StorageError, TimeoutError):
        return PlainTextResponse("The database is not answering.\n", 503, PRIVATE)
    return PlainTextResponse("ok\n", headers=PRIVATE)


async def scrape(request: Request) -> Response:
    if not (token := os.environ.get(TOKEN_VARIABLE, "").strip()):
        raise HTTPException(404)
    sent = request.headers.get("authorization", "")
    if not secrets.compare_digest(sent.encode(), f"Bearer {token}".encode()):
        advice = f"Send {TOKEN_VARIABLE} as a bearer token.\n"
        return PlainTextResponse(advice, 401, {"WWW-Authenticate": "Bearer"})
    desk = desk_of(request)
    text = await metrics.exposition(desk.db, desk.stores)
    return Response(text, headers=PRIVATE, media_type=CONTENT_TYPE_PLAIN_0_0_4)


class CountSockets:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self.app(scope, receive, send)
            return
        side = "customer" if scope["path"].startswith("/chat/") else "staff"
        with metrics.SOCKETS.labels(side).track_inprogress():
            await self.app(scope, receive, send)


routes = [Route("/healthz", health), Route("/readyz", readiness), Route("/metrics", scrape)]
