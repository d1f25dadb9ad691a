"""The far end of an outside service, on loopback, which can be made to misbehave."""

import json
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

LOSE_THE_REPLY = "lose the reply"


@dataclass
class Received:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class FarEnd:
    """Subclass it with `answer`, `moves_money` and `refunded`, and use it in a `with`.

    Each of `faults` meets one request that would move money. A status is answered with nothing
    done. With `LOSE_THE_REPLY` the request is carried out, and the connection is dropped.
    """

    def __init__(self):
        self.faults, self.received, self._errors = [], [], []
        self._lock = threading.Lock()

    def answer(self, request):
        """A status and what to send as JSON, and optionally headers."""
        raise NotImplementedError

    def moves_money(self, request):
        raise NotImplementedError

    def refunded(self):
        """The amount of each refund that it has made, such as "120.00"."""
        raise NotImplementedError

    def fail(self, status):
        """The answer to give for a fault, for a service that has a shape of its own for them."""
        return status, {"message": "Please try later"}, {"Retry-After": "0"}

    def __enter__(self):
        handlers = dict.fromkeys(["do_GET", "do_POST", "do_PUT"], lambda http: self._take(http))
        handler = type("Handler", (BaseHTTPRequestHandler,), handlers | {"log_message": _quiet})
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()
        if self._errors:
            raise self._errors[0]  # The product would take a failed assertion for a lost reply.

    def _take(self, http):
        url, body = urlsplit(http.path), http.rfile.read(int(http.headers["Content-Length"] or 0))
        request = Received(http.command, url.path, dict(parse_qsl(url.query)), http.headers, body)
        with self._lock:
            self.received.append(request)
            try:
                fault = self.faults.pop(0) if self.faults and self.moves_money(request) else None
                answer = self.fail(fault) if isinstance(fault, int) else self.answer(request)
            except Exception as error:
                self._errors.append(error)
                return
        if fault != LOSE_THE_REPLY:
            _send(http, *answer)


def _send(http, status, content, headers=None):
    body = content if isinstance(content, bytes) else json.dumps(content).encode()
    http.send_response(status)
    usual = {"Content-Type": "application/json", "Content-Length": len(body)}
    for name, value in (usual | (headers or {})).items():
        http.send_header(name, str(value))
    http.end_headers()
    http.wfile.write(body)


def _quiet(*arguments):
    pass
