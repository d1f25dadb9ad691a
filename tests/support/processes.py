"""Real `handrail serve` processes that start quickly, and a member of staff to use them."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path

from websockets.asyncio.client import connect

from handrail.desk import logins
from handrail.desk.staff import add_staff
from handrail.http.access.identity import LOGIN_COOKIE
from handrail.storage.database import open_database

PASSWORD = "a long password"


def children_of(pid):
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (folder / "stat").read_text().rpartition(")")[2].split()[1] == str(pid):
                found.append(int(folder.name))
    return found


async def staff_login(data):
    async with open_database(data) as db:
        await add_staff(db, "kim@example.com", "Kim", PASSWORD)
        token = await logins.sign_in(db, "kim@example.com", PASSWORD)
        return token, (await logins.signed_in(db, token)).csrf


def inbox_socket(url, login, conversation=None, view="waiting"):
    token, csrf = login
    page = f"/inbox/conversations/{conversation}" if conversation else "/inbox"
    return connect(
        f"{url.replace('http', 'ws', 1)}{page}/socket?view={view}",
        origin=url,
        subprotocols=["handrail-inbox", csrf],
        additional_headers={"Cookie": f"{LOGIN_COOKIE}={token}"},
        proxy=None,
        open_timeout=60,
    )


async def frame_with(socket, text):
    async with asyncio.timeout(60):
        while text not in (frame := await socket.recv()):
            pass
    return json.loads(frame)
