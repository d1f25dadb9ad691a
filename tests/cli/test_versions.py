import json

import pytest
from click.testing import CliRunner

from handrail.cli import main
from support.store_files import edit


@pytest.fixture
def run(outdoor_copy, tmp_path):
    def run(command, *arguments):
        where = [str(outdoor_copy), "--data", str(tmp_path / "data")]
        return CliRunner().invoke(main, [command, *where, *arguments])

    return run


def active(run):
    rows = map(json.loads, run("versions", "--json").stdout.splitlines())
    return [(row["number"], row["note"], row["active"]) for row in rows]


def test_a_store_is_published_rolled_back_and_exported(run, outdoor_copy):
    file = outdoor_copy / "store.toml"
    first = file.read_text()
    run("publish", "--note", "First")
    edit(file, "window_days = 30", "window_days = 14")
    run("publish", "--note", "Shorter", "--no-replay")
    assert run("export").stdout == file.read_text() != first
    run("rollback", "1", "--environment", "development")
    assert active(run) == [(1, "First", ["development"]), (2, "Shorter", ["production"])]
    run("rollback", "1")
    run("export", "--write")
    assert file.read_text() == first


def test_what_cannot_be_done_says_why_and_changes_nothing(run, outdoor_copy):
    assert "Nothing has been published" in run("versions").output
    run("publish", "--note", "First")
    assert "no version 7" in run("rollback", "7").output
    assert "Say what changed" in run("publish", "--note", " ", "--no-replay").output
    edit(outdoor_copy / "store.toml", "window_days = 30", "window_days = -1")
    refused = run("publish", "--note", "Broken")
    assert refused.exit_code == 1 and "plugins.refunds.window_days" in refused.output
    assert active(run) == [(1, "First", ["production", "development"])]


def test_publishing_first_prints_what_would_go_differently(run, outdoor_copy):
    for script in (outdoor_copy / "tests").iterdir():
        script.unlink()
    said = ("Return an item", "1234567890 ana@example.com", "Another reason")
    lines = ["chat: A return", *(f"customer: {text}" for text in said), "action: confirm"]
    (outdoor_copy / "tests/return.txt").write_text("\n".join(lines))
    run("publish", "--note", "First")
    edit(outdoor_copy / "store.toml", "window_days = 30", "window_days = 7")
    printed = run("publish", "--note", "Shorter").stdout
    assert "1 would go differently" in printed and "A return, at message 3" in printed
    assert printed.endswith("Published version 2 of outdoor to production.\n")
    assert "Replayed" not in run("publish", "--note", "Again", "--no-replay").stdout
