import asyncio
import os
import pty
import subprocess
import sys

import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.desk import logins, roles
from handrail.desk.refusals import Refused
from handrail.desk.throttle import Throttled
from handrail.storage.database import open_database

EMAIL, PASSWORD = "robin@example.com", " spaces count too "


@pytest.fixture
def staff(tmp_path):
    def run(*arguments, stdin=""):
        return CliRunner().invoke(main, ["staff", *arguments, "--data", str(tmp_path)], stdin)

    return run


@pytest.fixture
def on_database(tmp_path):
    async def run(function, *arguments):
        async with open_database(tmp_path) as db:
            return await function(db, *arguments)

    return lambda *call: asyncio.run(run(*call))


def test_adding_an_account_and_changing_its_password(staff, on_database):
    added = staff("add", EMAIL, "--name", "Robin H.", stdin=f"{PASSWORD}\r\n")
    assert added.exit_code == 0 and f"Added Robin H. <{EMAIL}>" in added.output
    token = on_database(logins.sign_in, EMAIL, PASSWORD)

    again = staff("add", EMAIL, stdin="another password\n")
    assert again.exit_code == 1 and "handrail staff password" in again.output
    assert staff("password", EMAIL, stdin="short\n").exit_code == 1
    assert on_database(logins.signed_in, token)

    assert staff("password", EMAIL.upper(), stdin="another password").exit_code == 0
    assert on_database(logins.signed_in, token) is None
    assert on_database(logins.sign_in, EMAIL, "another password")


def test_roles_and_stores_and_the_way_back_in(staff, on_database, monkeypatch):
    sam = "sam@example.com"
    assert "first account is an admin" in staff("add", EMAIL, "--store", "outdoor").output
    staff("add", EMAIL, stdin=PASSWORD)
    assert "sees every store" in staff("add", sam, "--role", "Admin", "--store", "outdoor").output
    staff("add", sam, "--store", "stores/outdoor/", "--store", "pizzeria", stdin=PASSWORD)
    on_database(roles.set_disabled, sam, True, "Command line")
    assert staff("list").output.splitlines() == [
        f"Robin <{EMAIL}>: admin, every store",
        f"Sam <{sam}>: staff, outdoor and pizzeria, disabled",
    ]
    monkeypatch.setattr("handrail.desk.throttle.TRIES_AT_ONE_ACCOUNT", 1)
    for refusal in (Refused, Throttled):
        with pytest.raises(refusal):
            on_database(logins.sign_in, sam, PASSWORD)

    assert staff("recover", sam, stdin="another password").exit_code == 0
    token = on_database(logins.sign_in, sam, "another password")
    assert on_database(logins.signed_in, token).staff.role == "admin"


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["add", EMAIL], "A password needs 10"),
        (["add", "robin"], "not an email address"),
        (["password", EMAIL], "handrail staff add"),
        (["recover", EMAIL], "handrail staff add"),
    ],
)
def test_a_mistake_gets_one_clear_message(staff, arguments, why):
    result = staff(*arguments)
    assert result.exit_code == 1 and why in result.output and "Traceback" not in result.output


def test_at_a_terminal_the_password_is_asked_for_twice_and_not_shown(tmp_path, on_database):
    keyboard, terminal = pty.openpty()
    program = [sys.executable, "-c", "from handrail.cli import main; main()"]
    command = [*program, "staff", "add", EMAIL, "--data", tmp_path]
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
    with subprocess.Popen(command, start_new_session=True, **streams) as process:
        os.close(terminal)
        screen = b""
        for prompt in (b"characters): ", b"confirmation: ", b"Added"):
            while prompt not in screen:
                screen += os.read(keyboard, 1024)
            if prompt != b"Added":
                os.write(keyboard, b"typed in secret\n")
    os.close(keyboard)
    assert process.returncode == 0 and b"secret" not in screen
    assert on_database(logins.sign_in, EMAIL, "typed in secret")
