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
    run("publish", "--note", "Shorter")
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
    assert "Say what changed" in run("publish", "--note", " ").output
    edit(outdoor_copy / "store.toml", "window_days = 30", "window_days = -1")
    refused = run("publish", "--note", "Broken")
    assert refused.exit_code == 1 and "plugins.refunds.window_days" in refused.output
    assert active(run) == [(1, "First", ["production", "development"])]
