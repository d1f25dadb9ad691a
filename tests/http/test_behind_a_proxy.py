import re
from urllib.parse import urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from handrail.http.prefix import prefix, with_prefix
from handrail.http.templates import STATIC_FOLDER, environment
from handrail.service.links import article_page
from support.chat_socket import arrivals
from support.inbox import PERSON, Customer, StaffClient, csrf_in, staffed_server
from support.server import LiveServer
from support.widget import outdoor_with

PREFIX = "/help"
TYPED = '/inbox <a href="/inbox"> is where I got lost'
NOT_ADDRESSES = {"data-key", "data-body"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with staffed_server(tmp_path_factory.mktemp("desk"), prefix=PREFIX) as server:
        yield server


@pytest.fixture(scope="module")
def client(server):
    with StaffClient(server) as client:
        client.sign_in(path=f"{PREFIX}/inbox/sign-in")
        yield client


def addresses_in(html):
    """Any attribute that looks like a path, whether or not the desk knows it for an address."""
    for tag in BeautifulSoup(html, "html.parser").find_all():
        for name, value in tag.attrs.items():
            typed = (tag.name, name) == ("button", "value")  # Such as the preview's /photo.
            if str(value).startswith("/") and name not in NOT_ADDRESSES and not typed:
                yield name, value


def test_no_page_leads_out_of_the_prefix(server, client):
    Customer(server, PERSON, TYPED)
    starts = ["", "/inbox/", "/inbox/join", "/chat/outdoor", "/chat/outdoor/return"]
    waiting, seen = [PREFIX + path for path in starts], set()
    while waiting:
        address = waiting.pop()
        path = urlsplit(address).path
        kind = re.sub(r"(help-articles/\w+/).*", r"\1", path)
        if kind in seen:
            continue
        seen.add(kind)
        response = client.get(address)
        assert response.status_code < 400, address
        found = [("href", response.headers["location"])] if response.is_redirect else []
        if "html" in response.headers.get("content-type", ""):
            found += addresses_in(response.text)
        for name, value in found:
            assert value.startswith(f"{PREFIX}/"), f"{address}: {name}={value}"
            assert not value.startswith(f"{PREFIX}{PREFIX}/"), f"{address}: {name}={value}"
            if name in ("href", "src", "hx-get", "data-replies") and "/replay" not in value:
                waiting.append(urljoin(address, value))
    for part in ("/conversations/", "/tools", "/publish", "/preview", "/help-articles/", "/audit"):
        assert any(part in path for path in seen), part


def test_every_address_that_a_template_or_script_spells_out_takes_the_prefix():
    token = prefix.set(PREFIX)
    try:
        for name in environment.list_templates(["html"]):
            html = with_prefix(environment.loader.get_source(environment, name)[0])
            left = set(re.findall(r"""([\w:-]+)=["']/""", html))
            assert left <= NOT_ADDRESSES, name
    finally:
        prefix.reset(token)
    for file in STATIC_FOLDER.glob("[!v]*/*.js"):
        assert not re.search(r"""["'`]/(inbox|admin|chat|static)\b""", file.read_text()), file


def test_what_a_customer_typed_is_left_alone(server, client):
    page = client.get(PREFIX + Customer(server, PERSON, TYPED).path).text
    assert TYPED in BeautifulSoup(page, "html.parser").get_text()


def test_cookies_and_the_way_back_stay_under_it(server):
    with StaffClient(server) as client:
        form = client.get(f"{PREFIX}/admin/audit?topic=money").headers["location"]
        assert client.sign_in(path=form).headers["location"] == f"{PREFIX}/admin/audit?topic=money"
        assert {cookie.path for cookie in client.cookies.jar} == {PREFIX, f"{PREFIX}/inbox"}
        csrf = csrf_in(client.get(f"{PREFIX}/inbox").text)
        client.post(f"{PREFIX}/inbox/sign-out", data={"csrf": csrf})
        assert "handrail_login" not in client.cookies


def test_links_that_leave_the_page_have_it(server, client):
    home, chat = server.url + PREFIX, PREFIX + Customer(server, PERSON).path
    csrf = csrf_in(client.get(f"{PREFIX}/inbox").text)
    invitation = {"csrf": csrf, "email": "kim@example.com", "role": "admin"}
    assert f"{home}/inbox/join#" in client.post(f"{PREFIX}/admin/staff", data=invitation).text
    link = client.get(f"{chat}/articles", params={"question": "returns"}).json()[0]["link"]
    assert link.startswith(f"{home}/help-articles/") and home + article_page(link) == link


@pytest.mark.parametrize(("proxies", "believed"), [((), True), (["192.0.2.0/24"], False)])
def test_only_a_trusted_proxy_can_name_the_client(tmp_path, proxies, believed):
    store = outdoor_with(tmp_path, widget={"new_chats_per_hour": 1})
    with LiveServer(tmp_path, [store], proxies=proxies) as server, arrivals(server) as arrive:
        assert "accepted" in arrive(address="203.0.113.1").say("hello")
        assert "refused" in arrive(address="203.0.113.9, 203.0.113.1").say("hello")
        assert ("accepted" in arrive(address="203.0.113.2").say("hello")) == believed
