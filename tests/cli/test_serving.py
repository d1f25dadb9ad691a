import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx2
import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.cli.demo import _new_password
from handrail.desk.staff import authenticate
from handrail.http.server import listen
from handrail.storage.database import open_database


@contextmanager
def running(*arguments):
    """Yields what the command printed, then checks that Ctrl+C ends it cleanly."""
    program = [sys.executable, "-c", "from handrail.cli import main; main()", *map(str, arguments)]
    with subprocess.Popen(program, stdout=subprocess.PIPE, text=True) as process:
        try:
            banner = ""
            while "Ctrl+C" not in banner:
                line = process.stdout.readline()
                assert line, f"it ended early, after: {banner}"
                banner += line
            yield banner
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 0
        finally:
            process.kill()


def get(address):
    return httpx2.get(address, trust_env=False, follow_redirects=True)


async def test_demo_prints_a_working_address_and_a_new_login(tmp_path):
    async with open_database(tmp_path) as db:
        earlier = await _new_password(db)
    with running("demo", "--port", 0, "--data", tmp_path) as banner:
        [origin] = re.findall(r"(http://127\.0\.0\.1:\d+)/demo/outdoor", banner)
        assert "1234567890" in get(f"{origin}/demo/outdoor").text
        assert get(origin).url.path.startswith("/demo/")
    email, password = re.findall(r"(?:Email|Password): +(\S+)", banner)
    async with open_database(tmp_path) as db:
        assert await authenticate(db, email, password)
        assert not await authenticate(db, email, earlier)


def test_serve_prints_a_working_tag_and_shows_no_storefront(tmp_path):
    with running("serve", "outdoor", "--port", 0, "--data", tmp_path) as banner:
        [(loader, origin)] = re.findall(r'src="((http://127\.0\.0\.1:\d+)/\S+)"', banner)
        assert "Chat with us" in get(loader).text
        assert get(f"{origin}/demo/outdoor").status_code == 404


def refusal(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 1
    return result.output


@pytest.mark.parametrize("command", [["demo"], ["serve", "outdoor"]])
def test_a_taken_port_is_one_clear_message(tmp_path, command):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(*command, "--port", port, "--data", tmp_path)


def test_two_stores_cannot_share_an_id(tmp_path):
    assert "both be" in refusal("serve", "outdoor", "outdoor", "--port", 0, "--data", tmp_path)


def test_a_data_folder_that_cannot_be_made_is_one_clear_message(tmp_path):
    (tmp_path / "file").touch()
    assert "--data" in refusal("serve", "outdoor", "--port", 0, "--data", tmp_path / "file/data")
