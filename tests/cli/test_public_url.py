import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.http.server import Server


@pytest.mark.parametrize("url", ["help.example.com", "https://a.example/?x", "ftp://a.example"])
def test_a_public_url_is_a_scheme_a_host_and_a_plain_path(url):
    result = CliRunner().invoke(main, ["serve", "outdoor", "--public-url", url])
    assert result.exit_code == 2 and "https://help.example.com" in result.output


def test_links_and_the_tag_start_with_the_public_url(tmp_path, monkeypatch):
    starts = []

    async def stop_at_once(server):
        starts.append(server.app.state.desk.outbox.public_url)

    monkeypatch.setattr(Server, "main_loop", stop_at_once)
    monkeypatch.setattr("handrail.desk.stores.Store.prepare_reader", lambda store: None)
    options = ["--port", "0", "--data", str(tmp_path), "--public-url", "https://A.example/Help/"]
    result = CliRunner().invoke(main, ["serve", "outdoor", *options])
    assert starts == ["https://a.example/Help"]
    assert 'src="https://a.example/Help/widget.js?store=outdoor"' in result.output
