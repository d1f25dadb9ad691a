"""Serves the desk under a path, such as /help.

Routes and templates are written as if for the root. The prefix comes off each request here, and
goes on to each redirect, cookie and rendered address.
"""

import re
from contextvars import ContextVar

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

prefix = ContextVar("prefix", default="")
"""Of the request in hand. It is empty at the root, and has no slash at its end."""
# Templates escape every quote in a person's text, so this can only match their own markup.
_ADDRESS = re.compile(
    r"""\s(?:href|src|action|formaction|hx-get|hx-post|hx-ws:connect
    |data-address|data-href|data-replies|data-save)="(?=/(?!/))""",
    re.VERBOSE,
)


def with_prefix(html: str) -> str:
    """The first slash becomes an entity, so a fragment is passed over once it is in a page."""
    path = prefix.get()
    return _ADDRESS.sub(rf"\g<0>&#47;{path[1:]}", html) if path else html


class UnderPrefix:
    """A request without the prefix is answered too, so a probe need not know it."""

    def __init__(self, app: ASGIApp, path: str) -> None:
        self.app, self.path = app, path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        if f"{scope['path']}/".startswith(f"{self.path}/"):
            scope = {
                **scope,
                "path": scope["path"].removeprefix(self.path) or "/",
                "raw_path": scope["raw_path"].removeprefix(self.path.encode()) or b"/",
            }

        async def send_prefixed(message: Message) -> None:
            if message["type"] == "http.response.start":
                host = Headers(scope=scope).get("host", "")
                message["headers"] = [
                    (name, self._header(name, value.decode("latin-1"), host).encode("latin-1"))
                    for name, value in message["headers"]
                ]
            await send(message)

        token = prefix.set(self.path)
        try:
            await self.app(scope, receive, send_prefixed)
        finally:
            prefix.reset(token)

    def _header(self, name: bytes, value: str, host: str) -> str:
        if name == b"location":
            # Starlette names the host when it redirects to drop a last slash.
            return re.sub(rf"^(https?://{re.escape(host)})?(?=/(?!/))", self.path, value)
        if name == b"set-cookie":
            return re.sub(r"; Path=(?:/(?=;|$))?", f"; Path={self.path}", value)
        return value
