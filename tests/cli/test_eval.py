import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.desk.store_builder import StoreBuilder
from handrail.dialogue.questions import ReaderError
from handrail.measuring.report import Figure
from handrail.testing import ScriptedReader

SCRIPT = {
    "sure": {"intent": "refund"},
    "sure and wrong": {"intent": "track"},
    "leaning": {"intent": {"refund": 0.7}},
    "angry": {"intent": "refund", "escalation": "frustration"},
    "okay": {"confirm": "yes", "more": "done"},
    "okay, if it is free": {"confirm": "yes"},
    "fine": {"confirm": {"yes": 0.7}},
    "one thing": {"more": "more"},
}
OPENINGS = "text,label\nsure,refund\nsure and wrong,refund\nleaning,Refund\nangry,refund\nsure,\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return CliRunner().invoke(main, ["eval", *arguments.split()])

    return run


@pytest.fixture
def scripted(monkeypatch):
    reader = ScriptedReader(SCRIPT)
    monkeypatch.setattr(StoreBuilder, "build_reader", lambda builder: reader)
    return reader


def counts(result, part=None):
    assert result.exit_code == 0, result.output
    report = json.loads(result.stdout)
    figures = report["parts"][part] if part else report["figures"]
    return {name: (figure["count"], figure["total"]) for name, figure in figures.items()}


def predicted(folder):
    lines = map(json.loads, (folder / "out").read_text().splitlines())
    return [(line["label"], line["outcome"]) for line in lines]


def test_intervals_are_wilsons():
    assert Figure("", "", 81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Figure("", "", 0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)


def test_intents_count_what_a_chat_would_do(run, scripted, tmp_path):
    result = run("intents --store outdoor --cases c --json --predictions out", c=OPENINGS)
    assert counts(result) == {
        "right": (3, 4),
        "acted": (2, 4),
        "acts_right": (1, 3),
        "out_of_scope_acted": (1, 1),
    }
    assert [outcome for _, outcome in predicted(tmp_path)] == [
        "act",
        "act",
        "unsure",
        "skip",
        "act",
    ]
    assert {"gate": 0.9, "coverage": 0.5, "accuracy": 1 / 3} in json.loads(result.stdout)["curve"]


def test_a_stores_gates_are_used(run, scripted, outdoor_copy):
    with (outdoor_copy / "store.toml").open("a") as file:
        file.write("\n[gates]\nintent = 0.5\n")
    assert counts(run("intents --store outdoor --cases c --json", c=OPENINGS))["acted"] == (3, 4)


def test_the_report_has_intervals_confusions_and_plots(run, scripted, tmp_path):
    result = run("intents --store outdoor --cases c --plot plot.svg", c=OPENINGS)
    assert "75.0% 3 of 4 30.1% to 95.4%" in " ".join(result.stdout.split())
    assert "refund -> track" in result.stdout
    assert "X is the gate at 0.9" in result.stdout
    assert "5/5" in result.stderr
    assert "The gate at 0.9" in ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()


def test_the_local_reader_learns_each_pair_and_the_cases_are_pooled(run, tmp_path):
    result = run(
        "intents --examples a --cases x --examples b --cases y --json --predictions out",
        a="text;label\nany tea;Tea\ntea price;tea\nbike repair;bikes\nflat tyre;bikes",
        x="text,label\nhow much is your tea,TEA\nmy bicycle tyre is flat,bikes\nhm,cakes",
        b="text,label\nbuy a guitar,music\npiano lessons,music\ndog food,pets\ncat litter,pets",
        y='{"text": "food for my puppy", "label": "pets"}',
    )
    assert counts(result)["right"] == (3, 4)
    assert counts(result, "y")["right"] == (1, 1)
    assert predicted(tmp_path)[0][0] == "Tea"
    assert "x, line 4: unknown intent 'cakes'" in result.stderr


def test_only_a_yes_that_a_chat_would_take_is_acted_on(run, scripted, tmp_path):
    cases = 'text,label,source\nokay,yes,a\n"okay, if it is free",unclear,b\nfine,yes,b\nNo,no,b'
    result = run("read-backs --cases c --json --predictions out", c=cases)
    assert predicted(tmp_path) == [
        ("yes", "act"),
        ("unclear", "unsure"),
        ("yes", "unsure"),
        ("no", "act"),
    ]
    assert counts(result) == {"yes_acted": (1, 2), "false_yes": (0, 2), "right": (4, 4)}
    assert counts(result, "From b")["yes_acted"] == (0, 1)


def test_anything_else_counts_goodbyes(run, scripted):
    result = run(
        "anything-else --cases c --json", c="text,label\nokay,done\nokay,more\none thing,more"
    )
    assert counts(result) == {"right": (2, 3), "more_right": (1, 2), "done_right": (1, 1)}


def test_dates_are_right_only_as_a_whole_set(run):
    cases = "text,dates\ntoday or Monday,2026-06-10 2026-06-15\ntoday or Monday,2026-06-10\nhi,"
    assert counts(run("dates --cases c --today 2026-06-10 --json", c=cases))["right"] == (2, 3)


def test_a_reader_that_fails_gives_no_figures(run, scripted):
    async def fail(transcript, questions):
        raise ReaderError("It is down.")

    scripted.read = fail
    result = run("intents --store outdoor --cases c", c=OPENINGS)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "It is down." in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("intents --cases c", "Give --examples"),
        ("intents --examples c --cases c --cases c", "one --examples for each"),
        ("read-backs --cases c", "c, line 2: its label is 'refund'"),
        ("read-backs --cases c --predictions c", "one of the inputs"),
        ("read-backs --cases c --predictions no/out", "folder is missing"),
        ("read-backs --cases c --plot a.png", ".svg"),
    ],
)
def test_a_mistake_is_explained(run, tmp_path, arguments, message):
    result = run(arguments, c=OPENINGS)
    assert result.exit_code and message in result.stderr
    assert (tmp_path / "c").read_text() == OPENINGS
