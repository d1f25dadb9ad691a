"""`serve --workers`, with real processes."""

import json
import os
import secrets
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from click.testing import CliRunner
from websockets.asyncio.client import connect

from handrail.cli import main
from handrail.desk.conversations import conversation_id
from support.chat_socket import message
from support.postgres import postgres_only
from support.processes import children_of, frame_with, inbox_socket, staff_login
from support.store_files import edit

SERVE = [Path(sys.executable).with_name("handrail"), "serve", "--port=0", "--workers=2"]
READER = """
    from handrail import Provider, hookimpl
    from handrail.testing import ScriptedReader

    @hookimpl
    def handrail_reader():
        return Provider(lambda setup: ScriptedReader())
"""


@contextmanager
def paused(worker):
    """So that the other one takes the next connection."""
    os.kill(worker, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(worker, signal.SIGCONT)


def is_running(pid):
    return Path(f"/proc/{pid}").exists()


async def chat_socket(url, token):
    address = f"{url.replace('http', 'ws', 1)}/chat/outdoor/socket"
    socket = await connect(address, origin=url, proxy=None, open_timeout=120)
    await socket.send(json.dumps({"kind": "hello", "token": token, "seen": 0}))
    return socket


def test_several_workers_are_refused_on_sqlite(tmp_path):
    result = CliRunner().invoke(main, ["serve", "outdoor", "--workers=2", f"--data={tmp_path}"])
    assert result.exit_code == 1 and "need PostgreSQL" in result.output


@postgres_only
def test_a_worker_that_cannot_start_says_why_once(database, tmp_path):
    done = subprocess.run([*SERVE, "nowhere", "--data", tmp_path], capture_output=True, text=True)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert done.stderr.count("Error:") == 1 and "nowhere" in done.stderr


@postgres_only
async def test_workers_share_a_chat_and_the_dead_are_replaced(
    database, tmp_path, outdoor_copy, install_plugin, monkeypatch
):
    install_plugin("light", READER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    edit(outdoor_copy / "store.toml", "currency", 'reader = "light"\ncurrency')
    login, token = await staff_login(tmp_path), secrets.token_hex(24)
    command = [*SERVE, outdoor_copy, "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:  # noqa: ASYNC220
        try:
            url = next(line for line in server.stdout if "running at" in line).split()[-1]
            one, two = children_of(server.pid)
            with paused(two):
                ana = await chat_socket(url, token)
            await ana.send(message("hello"))
            await frame_with(ana, "accepted")
            with paused(one):
                kim = await inbox_socket(url, login, conversation_id("outdoor", token))
            async with ana, kim:
                for action in ("claim", "reply"):
                    await kim.send(json.dumps({"action": action, "client_id": "a", "text": "Ahoy"}))
                await frame_with(ana, "Ahoy")
                await ana.send(message("Ahoy yourself"))
                await frame_with(kim, "Ahoy yourself")
            os.kill(one, signal.SIGKILL)
            os.kill(two, signal.SIGKILL)
            async with await chat_socket(url, token) as ana:
                await frame_with(ana, "Ahoy yourself")
            last = children_of(server.pid)
        finally:
            server.terminate()
        assert "running at" not in server.stdout.read()
    assert server.returncode == 0
    assert last and not any(map(is_running, last))
