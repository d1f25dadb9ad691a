"""Choosing a reader in store.toml, and checking it."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from handrail.cli import main
from support.hosted import KEY, Reply
from support.store_files import problems_of


def check(folder, *options):
    return CliRunner().invoke(main, ["check", str(folder), *options])


@pytest.mark.parametrize("reader", ["claude", "cascade"])
def test_a_missing_key_is_one_message_at_start_up(shop, monkeypatch, tmp_path, reader):
    monkeypatch.setenv("TEST_KEY", " ")
    serve = ["serve", str(shop.choose(reader)), "--port", "0", "--data", str(tmp_path)]
    result = CliRunner().invoke(main, serve)
    assert result.exit_code == 1
    assert result.stderr == (
        f"Error: {shop.folder / 'store.toml'}: readers.claude: the reader cannot start. "
        "Put your API key in the environment variable TEST_KEY.\n"
    )


@pytest.mark.parametrize("table", [{"key_env": KEY}, {"api_key": KEY}, {"key_env": "SPLIT_KEY"}])
def test_a_key_in_the_wrong_place_or_shape_is_not_repeated(shop, monkeypatch, table):
    monkeypatch.setenv("SPLIT_KEY", f"{KEY}\nmore")
    (problem,) = problems_of(shop.choose("claude", claude=table))
    assert "readers.claude" in problem and KEY not in problem


@pytest.mark.parametrize(
    ("reader", "tables", "words"),
    [
        ("cascade", {"cascade": {"first": "cascade"}}, "circle: cascade > cascade"),
        (
            "recorded",
            {"recorded": {"reader": "cascade"}, "cascade": {"second": "recorded"}},
            "circle: recorded > cascade > recorded",
        ),
        ("cascade", {"cascade": {"second": "local"}}, "two different readers"),
        ("cascade", {"cascade": {"second": "claud"}}, "readers.cascade: unknown plugin 'claud'"),
        ("cascade", {"cascade": {"second": "orders"}}, "orders is not a reader"),
        ("claude", {"cluade": {"daily_cap": 1}}, "Did you mean 'claude'?"),
        ("claude", {"claude": {"model": "claude-next"}}, "Set input_price and output_price"),
        ("claude", {"claude": {"daily_cap": "$5"}}, 'daily_cap = "5.00"'),
        ("local", {"jev": {"timeout": 0}}, "readers.jev.timeout"),
    ],
)
def test_a_mistake_is_reported_with_its_place(shop, reader, tables, words):
    (problem,) = problems_of(shop.choose(reader, **tables))
    assert words in problem


def test_an_sdk_loads_only_for_a_store_that_uses_it():
    source = (
        "import sys; from handrail.cli import main; main(['plugins'], standalone_mode=False);"
        "main(['check', 'outdoor'], standalone_mode=False);"
        "sys.exit(bool({'anthropic', 'typesafe_sdk'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", source], capture_output=True).returncode == 0


def test_check_asks_the_service_only_when_told_to(shop, far_end, hosted):
    assert (check(shop.choose(hosted)).exit_code, far_end.requests) == (0, [])
    right = ["refund", "refund-status", "track", "yes", "no", "request"]
    far_end.usual = Reply(stated={f"q{n}": {label: 1.0} for n, label in enumerate(right, 1)})
    result = check(shop.folder, "--reader")
    assert result.exit_code == 0, result.output
    assert "request, confidence 1.00: act" in result.stdout
    cost = {"claude": "0.000202", "jev": "0.000042"}[hosted]
    assert f" ms, 1,204 tokens, ${cost}" in result.stdout


def test_check_fails_a_reader_that_is_sure_and_wrong(shop):
    result = check(shop.choose("claude"), "--reader")
    assert result.exit_code == 1
    assert "none (expected request)" in result.stdout


def test_check_finds_a_bad_key_that_a_cascade_would_hide(shop, far_end):
    far_end.usual = Reply(401)
    result = check(shop.choose("cascade", cascade={"first": "doubtful"}), "--reader")
    assert result.exit_code == 1
    assert "Reader claude\n  Failed: The claude reader got HTTP 401" in result.stdout
    assert KEY not in result.output
