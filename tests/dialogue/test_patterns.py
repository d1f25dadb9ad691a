import pytest

from handrail.dialogue.patterns import find
from handrail.dialogue.phrasing import position

TEN = r"\d{10}"


@pytest.mark.parametrize(
    ("pattern", "text", "values"),
    [
        (TEN, "#123 456 7890", ["1234567890"]),
        (TEN, "order no. 123-456-7890.", ["1234567890"]),
        (TEN, "order1234567890", ["1234567890"]),
        (TEN, "1 2 3 4 5 6 7 8 9 0", ["1234567890"]),
        (TEN, "\uff11\uff12\uff13\uff14\uff15\uff16\uff17\uff18\uff19\uff10", ["1234567890"]),
        (TEN, "1234567890 2 weeks ago, not 5550001111", ["1234567890", "5550001111"]),
        (TEN, "12345678901 or 4111 1111 11 111111", []),
        (TEN, "1234567890@example.com", []),
        (r"LH-\d{5}", "lh 20417, LH20398 and lh-20001", ["LH-20417", "LH-20398", "LH-20001"]),
        (r"#\d{4}", "order 1001", ["#1001"]),
        ("email", "ANA@Example.com.", ["ana@example.com"]),
        ("email", "<a.b+c@x.co.uk>, or 'd@y.org'", ["a.b+c@x.co.uk", "d@y.org"]),
        ("email", "ana@example or @ home", []),
        ("email", "ana at example dot com, bought at example.com", ["ana@example.com"]),
        ("email", "it came @ 5.30", []),
        ("phone", "call (303) 555-0142", ["+13035550142"]),
        ("amount", "$1,200.50 or 12,5 or 1,200", ["1200.50", "12.5", "1200"]),
        ("postcode", "Denver 80202", ["80202"]),
    ],
)
def test_values_are_found_as_people_type_them(pattern, text, values):
    assert [found.value for found in find(pattern, text, "en_US")] == values


def test_postcodes_and_separators_follow_the_locale():
    assert [f.value for f in find("postcode", "sw1a1aa", "en_GB")] == ["SW1A 1AA"]
    assert [f.value for f in find("amount", "1.200", "de_DE")] == ["1200"]


@pytest.mark.parametrize(
    ("text", "index"),
    [
        ("the second one", 1),
        ("I'll take the last one please", 2),
        ("3", 2),
        ("the fourth", None),
        ("not the first one", None),
        ("wait a second", None),
    ],
)
def test_positions(text, index):
    assert position(text, 3) == index
