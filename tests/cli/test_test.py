import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.desk.scripts.expectations import KEYWORDS
from handrail.desk.stores import example_stores

GUIDE = (Path(__file__).parents[2] / "docs" / "testing.md").read_text("utf-8")
TO_READ_BACK = """chat: Boots
customer: Return an item
customer: 1234567890 ana@example.com
customer: Damaged or faulty
"""


@pytest.fixture
def run(outdoor_copy):
    shutil.rmtree(outdoor_copy / "tests")

    def run(script, encoding="utf-8"):
        if script is not None:
            (outdoor_copy / "tests").mkdir()
            (outdoor_copy / "tests" / "a.txt").write_text(script, encoding)
        return CliRunner().invoke(main, ["test", str(outdoor_copy)])

    return run


@pytest.mark.parametrize("store", example_stores())
def test_every_example_store_passes_its_own_scripts(store):
    result = CliRunner().invoke(main, ["test", store])
    assert result.exit_code == 0, result.output
    assert result.output.count("ok  ") >= 3


def test_the_guides_script_passes_as_windows_saves_it_and_every_keyword_is_there(run):
    result = run(re.search(r"```text\n(.*?)```", GUIDE, re.S)[1].replace("\n", "\r\n"), "utf-16")
    assert "1 passed, 0 failed" in result.output
    assert [keyword for keyword in KEYWORDS if f"| `{keyword}: " not in GUIDE] == []


def test_every_keyword_can_fail_and_the_transcript_is_shown(run):
    untrue = [
        "says: store credit",
        "does not say: BOOTS",
        "offers: Yes",
        "asks: email",
        "checks: email",
        "reads back: refund amount=12.00",
        "calls: refund",
        "fails: look-up-order",
        "intent: track",
        "action: done",
        "hands off: approval",
    ]
    second = "customer: yes\ncalls: refund\ndoes not call: refund"
    result = run(TO_READ_BACK + "\n".join(untrue) + "\n" + TO_READ_BACK + second)
    assert result.exit_code == 1
    for number, line in enumerate(untrue, 5):
        assert f"a.txt, line {number}: expected {line}" in result.output
    assert "expected does not call: refund" in result.output
    assert "says: Shall I go ahead?" in result.output
    assert "0 passed, 2 failed" in result.output


def test_a_change_that_was_not_expected_fails(run):
    result = run(TO_READ_BACK + "customer: yes\nsays: 120.00")
    assert result.exit_code == 1
    assert "line 5: no 'calls:' line expects the change refund" in result.output


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "no scripted conversations"),
        ("# To do", "it holds no chat"),
        (TO_READ_BACK, "line 1: this chat expects nothing"),
        ("customer: hi\nsays: a", "line 1: it is in no chat"),
        ("chat: a\nsays: hi", "line 2: nothing has been said yet"),
        (TO_READ_BACK + "hello", "line 5: no keyword"),
        (TO_READ_BACK + "say: a", "line 5: unknown keyword 'say'. Did you mean 'says'?"),
        (TO_READ_BACK + "says:", "line 5: 'says:' is empty"),
        (TO_READ_BACK + "does not call: refnud", "line 5: unknown tool 'refnud'"),
        (TO_READ_BACK + "calls: refund item=hiking boots", "line 5: 'calls:' takes one tool"),
        (TO_READ_BACK + 'calls: refund item="hiking', "line 5: cannot read"),
    ],
)
def test_a_bad_script_is_reported_by_line(run, script, message):
    result = run(script)
    assert result.exit_code == 1
    assert message in result.stderr
