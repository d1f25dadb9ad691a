import json

import pytest
from click.testing import CliRunner

from handrail.cli import main

CATALOGUES = {
    "size": "tiny\tsize(TINY)",
    "style": "folded\tstyle(FOLDED)",
    "topping": "fig\ttopping(FIGS)\n\nblue cheese\ttopping(BLUE_CHEESE)",
    "container": "jug\tcontainerType(JUG)",
    "drink_volume": "two pint\tvolume(2, PINT)",
    "drinks": "cider\tdrinkType(CIDER)",
}
FIGS = "(COMPLEX_TOPPING (QUANTITY EXTRA ) (TOPPING FIGS ) )"
CASES = [
    (
        "two tiny pies, extra figs, not folded",
        f"(PIZZAORDER (NUMBER 2 ) (SIZE TINY ) {FIGS} (NOT (STYLE FOLDED ) ) )",
    ),
    (
        "a two pint jug of cider",
        "(DRINKORDER (CONTAINERTYPE JUG ) (DRINKTYPE CIDER ) (NUMBER 1 ) (VOLUME 2 PINT ) )",
    ),
    ("a pizza without blue cheese", "(PIZZAORDER (NUMBER 1 ) (TOPPING BLUE_CHEESE ) )"),
]


@pytest.fixture
def measure(tmp_path):
    for name, text in CATALOGUES.items():
        (tmp_path / f"{name}.txt").write_text(text)

    def run(cases):
        file = tmp_path / "cases.jsonl"
        file.write_text(
            "\n".join(json.dumps({"text": t, "exr": f"(ORDER {x} )"}) for t, x in cases)
        )
        options = ["--menu", str(tmp_path), "--cases", str(file), "--json"]
        return CliRunner().invoke(main, ["eval", "orders", *options])

    return run


def test_an_order_counts_only_if_all_of_it_is_right(measure):
    right = json.loads(measure(CASES).stdout)["figures"]["right"]
    assert (right["count"], right["total"]) == (2, 3)


def test_a_broken_parse_is_reported_by_line(measure):
    result = measure([*CASES, ("a pizza", "(PIZZAORDER (NUMBER one )")])
    assert result.exit_code == 1
    assert "line 4: its exr is not an order" in result.output
