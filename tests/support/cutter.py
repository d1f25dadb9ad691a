"""A proxy on loopback that cuts websockets off, at any byte and in either direction."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


@contextmanager
def cutter(port, cuts):
    """Gives its origin. Each websocket takes a `(side, size)` from `cuts`, while they last.

    It is dropped once that side, "browser" or "desk", has sent that many bytes.
    """

    class Relay(BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as desk:
                ends = {self.request: ("browser", desk), desk: ("desk", self.request)}
                watched, left = None, 0
                while True:
                    [source, *_], _, _ = select.select(list(ends), [], [])
                    side, target = ends[source]
                    if not (data := source.recv(65536)):
                        return
                    if data.startswith(b"HTTP/1.1 101") and cuts:
                        watched, left = cuts.pop()
                    if side == watched and (left := left - len(data)) <= 0:
                        target.sendall(data[: len(data) + left])
                        return
                    target.sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()
