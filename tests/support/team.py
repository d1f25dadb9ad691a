"""A desk with two stores and an admin, for tests of who may do what."""

import re
import uuid
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from support.inbox import PASSWORD, StaffClient, csrf_in
from support.staff_calls import shop
from support.widget import outdoor_with
from support.widget_desk import hire, staffed


class Client(StaffClient):
    def send_form(self, path, **fields):
        return self.post(path, data={"csrf": self.csrf, **fields})

    def is_signed_in(self):
        return self.get("/inbox/account").status_code == 200

    def invite(self, email, **access):
        """Gives the token."""
        page = self.send_form("/admin/staff", email=email, **access or {"reach": "all"}).text
        return re.search(rf'value="{self.server.url}/inbox/join#([\w-]+)"', page)[1]

    def join(self, token, password=PASSWORD, **fields):
        csrf = csrf_in(self.get("/inbox/join").text)
        form = {"csrf": csrf, "token": token, "password": password, "again": password}
        return self.post("/inbox/join", data=form | fields)

    def change(self, other, **fields):
        return self.send_form(f"/admin/staff/{other.staff.id}", **fields)


class Team:
    def __init__(self, server, stack):
        self.server, self.stack = server, stack

    def visitor(self, address=None):
        """Not signed in. The address is what a proxy on this machine would report."""
        client = self.stack.enter_context(Client(self.server))
        if address:
            client.headers["X-Forwarded-For"] = address
        return client

    def signed_in(self, staff):
        client = self.visitor()
        client.staff = staff
        assert client.sign_in(staff.email).status_code == 303 and client.csrf
        return client

    def member(self, **access):
        return self.signed_in(hire(self.server, f"m{uuid.uuid4().hex[:8]}", **access))


@pytest.fixture(scope="module")
def module_team(tmp_path_factory):
    data = tmp_path_factory.mktemp("desk")
    with staffed(data, [shop(data), outdoor_with(data, "twin")]) as server, ExitStack() as stack:
        team = Team(server, stack)
        team.admin = team.signed_in(server.kim)
        yield team


def until_closed(socket):
    """The frames that still came, and the close code."""
    frames = []
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            frames.append(socket.recv(10))
    return frames, closed.value.rcvd.code
