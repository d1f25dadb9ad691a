import pytest

from handrail.dialogue.names import find_names

NAMES = ["Rain Jacket", "Jacket", "Tent", "Backpack", "Trail 20", "Trail 30"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("two rain-jackets and a TENT", ["Rain Jacket", "Tent"]),
        ("my back pack, or the bakcpack", ["Backpack", "Backpack"]),
        ("a jacket", ["Jacket"]),
        ("this is a test, I went", []),
        ("trail 30, not trail 40", ["Trail 30"]),
    ],
)
def test_names_are_found_as_people_type_them(text, found):
    assert [each.value for each in find_names(NAMES, text)] == found
