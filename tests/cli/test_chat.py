import json

from click.testing import CliRunner

from handrail.cli import main


def chat(*arguments, lines):
    result = CliRunner().invoke(main, ["chat", "outdoor", *arguments], input="\n".join(lines))
    assert result.exit_code == 0, result.output
    return result


def speak_json(*lines):
    sent = [line if isinstance(line, str) else json.dumps(line) for line in lines]
    return [json.loads(line) for line in chat("--json", lines=sent).stdout.splitlines()]


def refund(name):
    texts = ["Return an item", "1234567890 ana@example.com", "Damaged or faulty", "yes"]
    return [{"chat": name, "text": text} for text in texts]


def test_each_json_chat_has_its_own_copy_of_the_shop():
    turns = speak_json(*refund("a"), *refund(2))
    assert [turn["chat"] for turn in turns] == ["a"] * 4 + [2] * 4
    for asked, _, read_back, done in (turns[:4], turns[4:]):
        assert (asked["action"], asked["slots"]) == ("ask", ["order_id", "email"])
        assert done["calls"] == [read_back["changes"][0] | {"ok": True, "changes": True}]
        assert done["calls"][0]["values"]["amount"] == "120.00"


def test_a_bad_json_line_gets_an_error_and_the_chat_goes_on():
    bad = ["{oops", {"chat": "a"}, {"chat": "a", "text": " "}, {"chat": "a", "text": "x" * 2001}]
    *errors, turn = speak_json(*bad, refund("a")[0])
    assert [set(error) for error in errors] == [{"chat", "error"}] * 4
    assert "2,000" in errors[-1]["error"]
    assert turn["action"] == "ask"


def test_the_terminal_shows_buttons_readings_and_the_handoff():
    shown = chat("--gates", lines=["", "could I speak with a human being", "unheard"]).output
    assert "[Track an order]" in shown
    assert "The message is empty." in shown
    assert "yes_no gate 0.60: act (local)" in shown
    assert shown.endswith("(handed off: request)\n")
