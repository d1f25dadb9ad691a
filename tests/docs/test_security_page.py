import re
from pathlib import Path

TESTS = Path(__file__).parents[1]
DOCS = TESTS.parent / "docs"


def rows(page, heading):
    section = (DOCS / page).read_text().partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return dict(re.findall(r"^\| (.+?) \| (.+) \|$", section, re.M)[1:])


def test_every_promise_names_tests_that_exist():
    promises = rows("security.md", "Promises and their tests")
    assert promises.keys() > rows("architecture.md", "Promises").keys() > set()
    for promise, cell in promises.items():
        named = re.findall(r"`(\S+)::(\w+)`", cell)
        assert named, promise
        for file, test in named:
            assert f"def {test}(" in (TESTS / file).read_text(), promise
