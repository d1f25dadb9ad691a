"""The far ends that the outbox sends to, on loopback, and a desk whose clock a test moves."""

import asyncio
import base64
import json
import ssl
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from email import message_from_bytes, policy

import trustme
from aiosmtpd.smtp import SMTP, AuthResult
from anyio.from_thread import start_blocking_portal

from handrail.desk.desk import Timing, open_desk
from handrail.storage.tables import now
from support.desk import PATIENCE, PERSON, Customer, outdoor, sql

PUBLIC_URL = "https://help.example.com"
SECRET = "whsec_" + base64.b64encode(b"a signing key for these tests only").decode()
SECRET_PATH = "/services/T0/B0/s3cr3t"
PASSWORD = "the mail password"
AUTHORITY = trustme.CA()


def server_tls():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    AUTHORITY.issue_cert("localhost").configure_cert(context)
    return context


@dataclass
class Post:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """Takes HTTP posts. It gives each of `answers`, a status and headers, and after that 200."""

    def __init__(self, tls=None):
        self.posts, self.answers, self.connections = [], [], 0
        self.reached, self.may_answer, self._tls = asyncio.Event(), asyncio.Event(), tls
        self.may_answer.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._take, "127.0.0.1", 0, ssl=self._tls)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}{SECRET_PATH}"
        return self

    async def __aexit__(self, *error):
        self.may_answer.set()
        self._server.close()
        await self._server.wait_closed()

    @contextmanager
    def in_a_thread(self):
        with start_blocking_portal() as portal, portal.wrap_async_context_manager(self):
            yield self

    async def _take(self, reader, writer):
        self.connections += 1
        try:
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {k.lower(): v for k, v in (line.split(": ", 1) for line in lines)}
            body = await reader.readexactly(int(headers["content-length"]))
            self.posts.append(Post(first.split()[1], headers, body))
            self.reached.set()
            await self.may_answer.wait()
            status, *extra = self.answers.pop(0) if self.answers else [200]
            answer = [f"HTTP/1.1 {status} X", "content-length: 0", *extra, "", ""]
            writer.write("\r\n".join(answer).encode())
        except asyncio.IncompleteReadError:
            pass
        finally:
            writer.close()


class MailHost:
    """aiosmtpd. With TLS of either kind, it takes nothing without the login."""

    def __init__(self, security="none"):
        self.security, self.mails, self.envelopes, self.refusals = security, [], [], []

    async def __aenter__(self):
        tls = server_tls()
        starts = self.security == "starttls"

        def check(server, session, envelope, mechanism, login):
            right = (login.login, login.password) == (b"shop", PASSWORD.encode())
            session.logged_in = right
            return AuthResult(success=right, handled=False)

        def protocol():
            return SMTP(
                self,
                hostname="localhost",
                tls_context=tls if starts else None,
                require_starttls=starts,
                authenticator=check,
                auth_require_tls=starts,
            )

        self._server = await asyncio.get_running_loop().create_server(
            protocol, "127.0.0.1", 0, ssl=tls if self.security == "tls" else None
        )
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *error):
        self._server.close()
        await self._server.wait_closed()

    def settings(self, folder, security=None):
        security = security or self.security
        AUTHORITY.cert_pem.write_to_path(folder / "ca.pem")
        login = 'username = "shop"\npassword_env = "MAIL_PASSWORD"\nca_file = "ca.pem"\n'
        return (
            f'[email]\nhost = "localhost"\nport = {self.port}\nsecurity = "{security}"\n'
            'sender = "chat@northpeak.example"\nreply_to = "help@northpeak.example"\n'
        ) + (login if security != "none" else "")

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.security != "none" and not getattr(session, "logged_in", False):
            return "530 Log in first"
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append(list(envelope.rcpt_tos))
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def add_settings(folder, settings):
    file = folder / "store.toml"
    file.write_text(f"{file.read_text('utf-8')}\n{settings}\n", "utf-8")


def webhook(receiver, name="webhook", more=""):
    table = f'[alerts.{name}]\nnotifier = "webhook"\nurl = "{receiver.url}"\n'
    return f"{table}allow_internal = true\n{more}\n"


class Shop:
    """A desk on which time passes only when the test says so."""

    def __init__(self, desk, data):
        self.desk, self.data, self.ahead = desk, data, timedelta()
        self.store = desk.stores["outdoor"]
        desk.outbox.public_url = PUBLIC_URL
        desk.outbox.clock = desk.waiting.clock = lambda: now() + self.ahead

    async def after(self, **time):
        self.ahead += timedelta(**time)
        for _ in range(2):  # One look does one thing.
            await self.desk.waiting.tick()
        await self.desk.outbox.tick()
        await self.desk.outbox.idle(PATIENCE)

    async def waiting_customer(self, token="ana"):
        customer = Customer(self.desk, token)
        await customer.say(PERSON)
        return customer

    def deliveries(self, columns="status"):
        return sql(self.data, f"SELECT {columns} FROM deliveries ORDER BY created")


@asynccontextmanager
async def open_shop(folder, settings="", change=lambda store: store):
    add_settings(folder, settings)
    data = folder.parent / "data"
    store = change(outdoor(data, folder=folder))
    async with open_desk(data, [store], Timing(tick=3600)) as desk:
        yield Shop(desk, data)
