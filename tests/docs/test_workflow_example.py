import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["workflows.md", "agents.md"])
def test_the_offline_example_prints_what_the_page_shows(page, capsys):
    code, shown = re.findall(r"^```.+?\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.M | re.S)[
        :2
    ]
    exec(code, {"__name__": __name__})
    assert capsys.readouterr().out == shown
