import asyncio

import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.desk.desk import open_desk
from handrail.testing import ScriptedReader
from support.desk import BROKEN_BOOTS, SCRIPT, Customer, outdoor

HUNCHES = {
    "send it back": {"intent": {"refund": 0.85}},
    "about my \x1b[2J parcel": {"intent": {"refund": 0.8}},
    "it looks odd": {"reason": {"damaged": 0.85}},
    "fine": {"confirm": {"yes": 0.8}},
    "fine if it is quick": {"confirm": {"yes": 0.8}},
}


def run(data, *arguments):
    return CliRunner().invoke(main, ["gates", "--data", str(data), *arguments])


@pytest.fixture
async def gates(tmp_path):
    """Runs the command beside an open desk."""
    chats = [
        ["send it back", "Return an item", "1234567890 ana@example.com", "it looks odd", "No"],
        ["about my \x1b[2J parcel", "Track an order"],
        [BROKEN_BOOTS, "fine if it is quick"],
        [BROKEN_BOOTS, "fine", "Yes, go ahead"],
    ]
    async with open_desk(tmp_path, [outdoor(tmp_path, ScriptedReader(SCRIPT | HUNCHES))]) as desk:
        for number, texts in enumerate(chats):
            for text in texts:
                await Customer(desk, str(number)).say(text)

        async def gates(*arguments):
            result = await asyncio.to_thread(run, tmp_path, *arguments)
            assert result.exit_code == 0, result.output
            return " ".join(result.output.split())

        yield gates


async def test_each_level_has_its_counts(gates):
    shown = await gates("--store", "outdoor")
    confirm = shown.partition("The confirm gate: 2 readings")[2]
    # Act, skip, unsure, flips, right and wrong. The yes with a condition passes at no level.
    assert "0.7 1 0 1 1 1 0 0.8 (used) 0 0 2 0 0 0" in confirm
    assert "in 4 conversations" in shown
    assert "in 1 conversation." in await gates("--last", "1")
    assert "No readings are stored" in await gates("--store", "another")


async def test_the_messages_that_would_flip_come_with_what_followed(gates):
    shown = await gates("--gate", "intent=0.7", "--gate", "value=0.7")
    assert 'unsure -> act next: "Return an item", the guess was right' in shown
    assert 'next: "Track an order", the guess was wrong' in shown
    assert 'reason: damaged at 0.80, unsure -> act next: "No", the guess was wrong' in shown
    assert '"about my [2J parcel"' in shown
    assert "parcel" not in await gates("--gate", "intent=0.8")


def test_a_missing_folder_is_explained_and_not_made(tmp_path):
    result = run(tmp_path / "nothing")
    assert result.exit_code == 1
    assert "No conversations are stored" in result.stderr
    assert not (tmp_path / "nothing").exists()


@pytest.mark.parametrize("gate", ["intent", "intent=90", "intent=nan", "mood=0.5"])
def test_a_bad_gate_is_explained(tmp_path, gate):
    assert "such as intent=0.8" in run(tmp_path, "--gate", gate).stderr
