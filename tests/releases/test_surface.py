import json
from copy import deepcopy

import pytest

from releases.folders import SURFACE
from releases.surface import breaches, surface


@pytest.fixture(scope="module")
def today():
    return surface()


def test_all_that_was_offered_still_is_and_nothing_more_is_required(release, today):
    recorded = json.loads((release / SURFACE).read_text("utf-8"))
    assert list(breaches(recorded, today)) == [], "See docs/compatibility.md"


def test_a_loss_and_a_new_requirement_are_breaches_and_an_addition_is_not(today):
    later = deepcopy(today)
    del later["command handrail backup"], later["event noted v1"]
    later["handrail.Tool()"]["has"].remove("description in place 2")
    later["handrail.Slot()"]["requires"].append("hint")
    later["handrail.Slot()"]["has"].append("colour=")
    later["event rated v2"] = later.pop("event rated v1")
    assert list(breaches(today, later)) == [
        "command handrail backup is gone",
        "event noted v1 is gone",
        "handrail.Slot() now requires hint",
        "handrail.Tool() lost description in place 2",
    ]
