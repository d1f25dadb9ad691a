"""The staff inbox."""

from starlette.routing import BaseRoute, Route, WebSocketRoute

from handrail.http.inbox import live, pages, replies, sign_in

FORM_LIMIT = 16 * 1024

routes: list[BaseRoute] = [
    Route("/inbox", pages.inbox),
    Route("/inbox/conversations/{conversation}", pages.inbox),
    Route("/inbox/sign-in", sign_in.show_form),
    Route("/inbox/sign-in", sign_in.sign_in, methods=["POST"], max_body_size=FORM_LIMIT),
    Route("/inbox/sign-out", sign_in.sign_out, methods=["POST"], max_body_size=FORM_LIMIT),
    *replies.routes,
    WebSocketRoute("/inbox/socket", live.serve),
    WebSocketRoute("/inbox/conversations/{conversation}/socket", live.serve),
]
