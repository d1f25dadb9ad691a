"""Tries the desk behind a real nginx, with the config in docs/deployment.md, in Chromium.

    .venv/bin/python tests/benchmarks/behind_nginx.py [--nginx PROGRAM]

All of it is on loopback. Clients get addresses of their own from 127.0.0.0/8, as Linux allows.
"""

import argparse
import base64
import hashlib
import json
import random
import re
import secrets
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path

import trustme
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from handrail.desk.stores import find_store  # noqa: E402
from support import inbox, widget  # noqa: E402
from support.chat_socket import Customer  # noqa: E402
from support.chromium import launch  # noqa: E402

HANDRAIL = Path(sys.executable).with_name("handrail")
HOST = "shop.example"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def process(*command, **options):
    with subprocess.Popen(list(map(str, command)), text=True, **options) as running:
        try:
            yield running
        finally:
            running.terminate()


@contextmanager
def desk(folder, port, home):
    options = ["--port", port, "--public-url", home, "--data", folder / "data"]
    with process(HANDRAIL, "serve", folder / "outdoor", *options, stdout=subprocess.PIPE) as server:
        assert any("Ctrl+C" in line for line in server.stdout), "the desk did not start"
        yield


def nginx(program, folder, port, desk_port, certificate):
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace(":8000", f":{desk_port}").replace(f"/etc/ssl/{HOST}", str(folder))
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")
    (folder / "html").mkdir()
    (folder / "html/index.html").write_text('<script async src="/help/widget.js"></script>Shop')
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log access.log; {paths}\n{block} }}"
    )
    return process(program, "-p", folder, "-c", "nginx.conf", "-e", "error.log")


def in_the_browser(port, certificate, restart):
    key = x509.load_pem_x509_certificate(certificate.cert_chain_pems[0].bytes()).public_key()
    pin = hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo))
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
        f"--ignore-certificate-errors-spki-list={base64.b64encode(pin.digest()).decode()}",
        "--no-proxy-server",
    ]
    site = f"https://{HOST}:{port}"
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        browser = launch(playwright, args=flags)
        shop, staff = browser.new_page(), browser.new_page()
        for page in (shop, staff):
            page.set_default_timeout(90_000)
        chat = widget.ask_for_a_person(shop, site)
        inbox.sign_in(staff, f"{site}/help")
        staff.locator('a[href*="/conversations/"]').first.click()
        expect(staff.locator("#reply")).to_be_attached()
        inbox.wait_until_live(staff)
        assert all(x["secure"] and x["path"].startswith("/help") for x in staff.context.cookies())
        print("ok: TLS, the widget, signing in, both sockets and the cookies")

        noise = Image.frombytes("RGB", (900, 900), random.Random(0).randbytes(900 * 900 * 3))
        noise.save(photo := BytesIO(), "PNG")
        widget.add_photo(shop, photo.getvalue())
        staff.wait_for_function("() => document.querySelector('img.photo')?.naturalWidth")
        print(f"ok: a photo of {photo.tell() / 1e6:.1f} MB reaches staff live")

        with restart():
            widget.say(chat, "Is anyone still there?")
        expect(widget.said(chat).filter(has_text="still there")).to_have_count(1)
        expect(staff.locator(".bubble", has_text="still there")).to_have_count(1)
        print("ok: a message typed after SIGTERM arrives once, and both pages resume")

        chat_page = staff.url
        staff.evaluate("""() => {
            const form = document.getElementById("sign-out");
            const body = new URLSearchParams(new FormData(form));
            fetch(form.action, { method: "POST", body });
        }""")
        staff.wait_for_url(f"{site}/help/inbox/sign-in?*")
        assert inbox.sign_in(staff, staff.url).url == chat_page
        print("ok: an ended login leads to the form, and back to the chat")


def starts_a_chat(port, authority, source, forged):
    authority.configure_trust(context := ssl.create_default_context())
    with connect(
        f"wss://{HOST}:{port}/help/chat/outdoor/socket",
        sock=socket.create_connection(("127.0.0.1", port), source_address=(source, 0)),
        ssl=context,
        origin=f"https://{HOST}:{port}",
        additional_headers={"X-Forwarded-For": forged},
    ) as connection:
        connection.send(json.dumps({"kind": "hello", "token": secrets.token_hex(24), "seen": 0}))
        return "accepted" in Customer(connection, "outdoor", "", "").say("hello")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nginx", default="nginx", metavar="PROGRAM")
    program = parser.parse_args().nginx
    port, desk_port, authority = free_port(), free_port(), trustme.CA()
    certificate, home = authority.issue_cert(HOST), f"https://{HOST}:{port}/help"
    with tempfile.TemporaryDirectory() as name, ExitStack() as serving:
        folder = Path(name)
        settings = shutil.copytree(find_store("outdoor"), folder / "outdoor") / "store.toml"
        one_each = "[widget]\nnew_chats_per_hour = 1\n"
        settings.write_text(settings.read_text().replace("[widget]\n", one_each))
        hire = [HANDRAIL, "staff", "add", inbox.ROBIN, "--data", folder / "data"]
        subprocess.run(hire, input=inbox.PASSWORD, text=True, check=True)

        @contextmanager
        def restart():
            serving.close()
            yield
            serving.enter_context(desk(folder, desk_port, home))

        with nginx(program, folder, port, desk_port, certificate):
            serving.enter_context(desk(folder, desk_port, home))
            assert starts_a_chat(port, authority, "127.0.0.2", forged="203.0.113.1")
            assert not starts_a_chat(port, authority, "127.0.0.2", forged="203.0.113.2")
            assert starts_a_chat(port, authority, "127.0.0.3", forged="203.0.113.1")
            print("ok: limits go by the client's true address, whatever it claims")
            in_the_browser(port, certificate, restart)
        asked = set(re.findall(r'"[A-Z]+ (\S+)', (folder / "access.log").read_text()))
        strays = {path for path in asked if not path.startswith("/help")} - {"/", "/favicon.ico"}
        assert not strays, strays
        print(f"ok: none of {len(asked)} addresses asked for leaves the prefix")


if __name__ == "__main__":
    main()
