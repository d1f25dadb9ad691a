import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "workflows.md"


def test_the_offline_example_prints_what_the_page_shows(capsys):
    code, shown = re.findall(r"^```.+?\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S)[:2]
    exec(code, {"__name__": __name__})
    assert capsys.readouterr().out == shown
