"""The far end of both hosted readers, on loopback, for the real SDKs to call."""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from handrail.desk.stores import load_store
from handrail.dialogue.stock import stock_question

KEY = "sk-test-0123456789abcdef"
INPUT_TOKENS, OUTPUT_TOKENS = 1001, 203
QUESTIONS = [stock_question("confirm", "go on then"), stock_question("yes_no", "go on then")]


@dataclass
class Request:
    path: str
    headers: object
    body: dict
    port: int

    @property
    def to_claude(self):
        return self.path == "/v1/messages"

    @property
    def data(self):
        body = self.body
        return json.loads(body["messages"][0]["content"]) if self.to_claude else body["state"]

    @property
    def instructions(self):
        return self.body["system"] if self.to_claude else json.dumps(self.body["questions"])

    @property
    def questions(self):
        """The labels offered and the passage to judge, by name."""
        passages = self.data["passages"]
        if not self.to_claude:
            return {
                name: (list(q["criteria"]), passages[re.search(r"s\.(p\d+)", q["instructions"])[1]])
                for name, q in self.body["questions"].items()
            }
        groups = map(json.loads, self.instructions.partition("Questions:\n")[2].split("\n"))
        return {
            each["question"]: (list(group["options"]), passages[each["passage"]])
            for group in groups
            for each in group["questions"]
        }


@dataclass
class Reply:
    """By default, a sound answer."""

    status: int = 200
    headers: dict = field(default_factory=dict)
    body: str | None = None
    stated: dict | None = None
    text: str | None = None
    stop: str = "end_turn"
    thinks: bool = False
    hangs: bool = False
    hangs_up: bool = False


class FarEnd(ThreadingHTTPServer):
    """Gives `replies` in turn, then `usual`. It is sure of the first of `picks` that is offered."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.replies, self.usual, self.picks = [], [], Reply(), []
        self.over = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def stop(self):
        self.over.set()
        self.shutdown()
        self.server_close()

    def body_for(self, request, reply):
        if reply.status != 200:
            said = f"Not now, {request.headers['Authorization']}"
            return {"type": "error", "error": {"type": "api_error", "message": said}}
        stated = reply.stated or {
            name: {next(p for p in [*self.picks, "none", labels[-1]] if p in labels): 1.0}
            for name, (labels, _) in request.questions.items()
        }
        usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
        content = _from_claude(stated, reply) if request.to_claude else _from_jev(stated)
        return {"model": request.body["model"], "usage": usage} | content


def _from_claude(stated, reply):
    answers = [
        {"question": name, "estimates": [{"option": o, "probability": p} for o, p in each.items()]}
        for name, each in stated.items()
    ]
    text = json.dumps({"answers": answers}) if reply.text is None else reply.text
    content = [{"type": "thinking", "thinking": "Hmm.", "signature": "x"}] * reply.thinks
    content += [{"type": "text", "text": text}] if text else []
    message = {"id": "msg_1", "type": "message", "role": "assistant"}
    return message | {"content": content, "stop_reason": reply.stop}


def _from_jev(stated):
    choice = {"type": "choice", "confidence": 0.123}
    answers = {
        name: choice | {"choice": max(each, key=each.get), "probabilities": each}
        for name, each in stated.items()
    }
    return {"answers": answers}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        far_end = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, self.headers, body, self.client_address[1])
        far_end.requests.append(request)
        reply = far_end.replies.pop(0) if far_end.replies else far_end.usual
        if reply.hangs:
            far_end.over.wait()
        if reply.hangs or reply.hangs_up:
            self.close_connection = True
            return
        content = (reply.body or json.dumps(far_end.body_for(request, reply))).encode()
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(content)}
        for name, value in (headers | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *anything):
        pass


class Shop:
    """A copy of the outdoor store whose hosted readers call the far end."""

    def __init__(self, folder, far_end):
        self.folder, self._url = folder, far_end.url
        self._file = folder / "store.toml"
        self._original = self._file.read_text("utf-8")

    def choose(self, reader, more="", **tables):
        text = f'reader = "{reader}"\n{self._original}\n{more}\n'
        for name in {"claude", "jev", *tables}:
            hosted = {"base_url": self._url, "key_env": "TEST_KEY"}
            table = (hosted if name in ("claude", "jev") else {}) | tables.get(name, {})
            text += f"[readers.{name}]\n"
            text += "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
        self._file.write_text(text, "utf-8")
        return self.folder

    def reader(self, name, data=None, **settings):
        return load_store(self.choose(name, **{name: settings}), data).reader
