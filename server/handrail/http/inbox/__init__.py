"""The staff inbox."""

from starlette.routing import BaseRoute, Route, WebSocketRoute

from handrail.http.inbox import customers, live, pages, replies, returns

routes: list[BaseRoute] = [
    Route("/inbox", pages.inbox),
    Route("/inbox/conversations/{conversation}", pages.inbox),
    *customers.routes,
    *replies.routes,
    *returns.routes,
    WebSocketRoute("/inbox/socket", live.serve),
    WebSocketRoute("/inbox/conversations/{conversation}/socket", live.serve),
]
