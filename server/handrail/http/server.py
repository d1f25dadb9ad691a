"""Runs the app on uvicorn."""

import resource
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

from handrail.http.frames import SOCKET_LIMIT
from handrail.http.prefix import UnderPrefix

LOOPBACK = ("127.0.0.1", "::1")


def listen(host: str, port: int) -> socket.socket:
    """Take the port, or with 0 a free one. Raises `OSError`."""
    # Each chat is an open file, and the usual soft limit is 1,024.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # macOS calls it unlimited, and refuses that.
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Accepted sockets inherit this; without it a second small frame waits for the first's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Sockets(WebSocketsSansIOProtocol):
    def handle_connect(self, event: Request) -> None:
        # Customers' frames are small, and zlib's buffers would be half of what an open chat weighs.
        if "/chat/" in event.path:
            self.conn.available_extensions = None
        super().handle_connect(event)


class Server(uvicorn.Server):
    """Calls `on_ready` once the desk is open and connections are being answered.

    Links in mail and alerts start with `public_url`, or else with the address that it listens on.
    """

    def __init__(
        self,
        app: Starlette,
        on_ready: Callable[[], None],
        public_url: str = "",
        proxies: Sequence[str] = (),
    ) -> None:
        prefix = urlsplit(public_url).path
        config = uvicorn.Config(
            UnderPrefix(app, prefix) if prefix else app,
            forwarded_allow_ips=list(proxies or LOOPBACK),
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            ws=_Sockets,
            ws_max_size=SOCKET_LIMIT,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self.app, self.on_ready, self.public_url = app, on_ready, public_url

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started and sockets:
            self.app.state.desk.outbox.public_url = self.public_url or address_of(sockets[0])
        self.on_ready()
