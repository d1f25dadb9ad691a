import shutil

import httpx2
import pytest

from handrail.desk.config.widget import WidgetSettings
from handrail.desk.stores import find_store, load_store
from handrail.testing import ScriptedReader
from support.server import LiveServer


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    odd = shutil.copytree(find_store("outdoor"), data / "odd")
    (odd / "store.toml").write_text(
        'name = "<b>Tom\'s \\"Shop\\""\nwidget.accent = "#ffee00"\n'
        'widget.origins = ["HTTPS://Shop.Example:443/cart?x=1", "http://localhost:3000/"]\n'
        "[plugins.sandbox]\n[plugins.orders]\n"
    )
    stores = [load_store(name, data, reader=ScriptedReader({})) for name in ("outdoor", odd)]
    with (
        LiveServer(data, stores) as server,
        httpx2.Client(base_url=server.url, trust_env=False) as client,
    ):
        yield client


def test_the_loader_is_at_most_3_kb_on_the_wire(client):
    response = client.get("/widget.js?store=outdoor", headers={"Accept-Encoding": "gzip"})
    assert "Chat with us" in response.text
    assert response.num_bytes_downloaded <= 3000


def test_each_store_has_its_own_colours(client):
    assert "background: #ffee00; color: #000000" in client.get("/widget.js?store=odd").text
    assert "--accent: #ffee00" in client.get("/chat/odd/theme.css").text
    assert "#ffee00" not in client.get("/chat/outdoor/theme.css").text


@pytest.mark.parametrize("query", ["", "?store=nowhere"])
def test_a_loader_without_a_store_says_what_to_do(client, query):
    assert "Use /widget.js?store=ID" in client.get(f"/widget.js{query}").text


def test_a_stores_name_stays_text(client):
    for path in "/widget.js?store=odd", "/chat/odd":
        text = client.get(path).text
        assert "Tom" in text
        assert "<b>" not in text


def test_the_chat_page_allows_no_inline_script_and_sets_no_cookie(client):
    headers = client.get("/chat/outdoor").headers
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert "set-cookie" not in headers


@pytest.mark.parametrize("path", ["/demo", "/demo/outdoor", "/demo/outdoor/showroom", "/chat/x"])
def test_a_real_desk_serves_no_demo_and_no_unknown_store(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert "Nothing is here" in response.text


@pytest.mark.parametrize(
    ("path", "allowed"),
    [
        ("/chat/odd", "'self' https://shop.example http://localhost:3000"),
        ("/chat/outdoor", "'self'"),
        ("/chat/odd/return", "'none'"),
    ],
)
def test_only_the_stores_origins_may_frame_its_chat(client, path, allowed):
    policy = client.get(path).headers["content-security-policy"]
    assert policy.endswith(f"; frame-ancestors {allowed}")


@pytest.mark.parametrize("typed", ["shop.example", "*", "https://*.a.example", "https://a;b", ""])
def test_an_origin_that_is_unclear_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match=r"as in https://www\.example\.com"):
        WidgetSettings(origins=[typed])


def test_a_script_without_a_version_in_its_address_is_never_kept_stale(client):
    assert client.get("/static/chat/log.js").headers["cache-control"] == "no-cache"
    assert "max-age" in client.get("/static/chat/chat.js?v=1").headers["cache-control"]
