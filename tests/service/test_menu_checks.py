from dataclasses import replace
from decimal import Decimal

import pytest

from handrail import MenuItem, Modifier, ModifierKind, Repeat, Result, Say, Tool, Use, Verdict
from handrail.service.combining import combine
from handrail.service.problems import DefinitionError
from support.cafe import MENU, cafe


def problems(service):
    with pytest.raises(DefinitionError) as raised:
        combine({"cafe": service}, store="Cafe")
    return str(raised.value)


@pytest.mark.parametrize(
    ("item", "problem"),
    [
        (MenuItem("mocha", Decimal(4), takes=["sise"]), "unknown kind 'sise'. Did you mean 'size'"),
        (MenuItem("mocha", Decimal(-4)), "-4 is not a price in USD"),
        (MenuItem("mocha", Decimal("4.005")), "4.005 is not a price"),
        (MenuItem("mocha", 4.5), "4.5 is not a price"),
        (MenuItem("mocha", Decimal(4), section="DRINKS"), "also spelled"),
        (MenuItem(" ", Decimal(4)), "blank"),
        (MenuItem("mocha", Decimal(4), synonyms=["Lattes"]), "mean both 'latte' and 'mocha'"),
        (MenuItem("salmon", Decimal(4)), "mean both 'salmon' and 'salmon'"),
    ],
)
def test_a_wrong_item(item, problem):
    assert problem in problems(cafe(replace(MENU, items=[*MENU.items, item])))


def test_wrong_kinds_are_all_reported_at_once():
    kinds = [*MENU.kinds, ModifierKind("syrup", []), ModifierKind("size", [Modifier("tall")])]
    found = problems(cafe(replace(MENU, kinds=kinds, most_records=0)))
    for problem in ("no modifiers", "no item takes it", "blank or repeated", "limit is under 1"):
        assert problem in found


def test_a_change_in_a_repeat_step():
    charge = Tool(
        "charge", "Charge.", run=lambda _: Result(), needs=["total"], changes=True,
        read_back="thanks", claims="total", authorize=lambda _: Verdict.allow(),
    )  # fmt: skip
    service = cafe(after_each=[Use("charge")], tools=[charge])
    assert "the change charge is in a repeat step" in problems(service)


@pytest.mark.parametrize(
    ("changed", "problem"),
    [
        ({"procedure": [Repeat("total")]}, "needs 'total' to be a menu slot"),
        ({"procedure": [Repeat("order", total="order")]}, "needs 'order' to be a system slot"),
        ({"procedure": [Say("thanks")]}, "no step fills it"),
        ({"aside": True}, "an aside may not"),
    ],
)
def test_a_wrong_repeat_step(changed, problem):
    service = cafe()
    assert problem in problems(replace(service, intents=[replace(service.intents[0], **changed)]))
