import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from handrail.desk.stores import find_store, load_store
from handrail.dialogue.questions import ReaderError
from handrail.reading.local import LocalReader
from handrail.reading.local.model_files import find_model

START = """
import sys
from handrail.dialogue.questions import ReaderError
from handrail.reading.local import LocalReader
try:
    LocalReader().prepare([])
except ReaderError as error:
    sys.exit(str(error))
"""


@pytest.fixture
def hub(tmp_path):
    """A model hub on loopback, and a way to start a fresh reader against it."""
    state = SimpleNamespace(files={file.name: file for file in find_model(None)}, requests=0)

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            state.requests += 1
            file = state.files.get(self.path.rpartition("/")[2])
            body = file.read_bytes() if file else b""
            self.send_response(200 if file else 403)
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", f'"{len(body)}"')
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith(("HF_", "HANDRAIL_"))},
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path / "hub"),
            "HANDRAIL_CACHE": str(tmp_path / "cache"),
        }
        state.start = lambda: subprocess.run(
            [sys.executable, "-c", START], env=environment, capture_output=True, text=True
        )
        yield state
        server.shutdown()


def test_the_model_is_downloaded_once_with_progress_on_stderr(hub):
    first = hub.start()
    assert (first.returncode, first.stdout) == (0, "")
    assert "100%" in first.stderr
    hub.requests = 0
    second = hub.start()
    assert (second.returncode, second.stderr, hub.requests) == (0, "", 0)


def test_a_refused_download_gives_one_message_that_says_what_to_do(hub):
    hub.files.clear()
    _, message = hub.start().stderr.splitlines()
    assert "could not be downloaded" in message
    assert "HANDRAIL_MODEL_FOLDER" in message


def test_a_store_names_its_model_folder_relative_to_itself(tmp_path):
    store = shutil.copytree(find_store("outdoor"), tmp_path / "shop")
    with (store / "store.toml").open("a") as settings:
        settings.write('\n[readers.local]\nmodel_folder = "model"\n')
    (store / "model").mkdir()
    reader = load_store(store, None).reader
    with pytest.raises(ReaderError, match=r"lacks .*shop.model.onnx"):
        reader.prepare([])
    for file in find_model(None):
        shutil.copy(file, store / "model")
    reader.prepare([])


def test_a_broken_model_in_the_named_folder_is_reported(tmp_path, monkeypatch):
    for name in ("model_quantized.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("<html>Not found</html>")
    monkeypatch.setenv("HANDRAIL_MODEL_FOLDER", str(tmp_path))
    with pytest.raises(ReaderError, match="could not be loaded"):
        LocalReader().prepare([])
