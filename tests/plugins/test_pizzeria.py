import shutil
from decimal import Decimal

import pytest

from handrail import Call, Money
from handrail.desk.rehearsal import rehearse
from handrail.desk.stores import find_store, load_store
from handrail.service.problems import DefinitionError
from handrail.testing import ScriptedReader

COLAS = [{"item": "cola", "quantity": 2, "modifiers": []}]
VALUES = {"order": COLAS, "total": "5.00", "phone": "+12125550142"}


def open_shop(data, folder="pizzeria"):
    store = load_store(folder, data, ScriptedReader())
    return store.service.tools["place-order"], store.back_ends[0]


async def test_a_key_places_one_order_which_is_found_after_a_restart(tmp_path):
    tool, _ = open_shop(tmp_path)
    call = Call(VALUES, "key", "chat")
    assert await tool.recover(call) is None
    placed = await tool.run(call)
    tool, kitchen = open_shop(tmp_path)
    assert await tool.recover(call) == await tool.run(call) == placed
    [ticket] = await kitchen.latest()
    assert (ticket.phone, ticket.total) == ("+12125550142", Money(Decimal(5), "USD"))
    assert "555" not in "".join(card.as_text() for card in await kitchen.on_display())
    with pytest.raises(ValueError, match="another order"):
        await tool.run(Call(VALUES | {"phone": "+12125550199"}, "key", "chat"))


@pytest.mark.parametrize(
    "wrong",
    [
        {"total": "4.00"},
        {"order": [], "total": "0.00"},
        {"order": [{"item": "caviar"}]},
        {"order": [{"item": "pizza"}], "total": "9.00"},
        {"order": [{"item": "cola", "quantity": 21}], "total": "52.50"},
    ],
)
def test_an_order_that_does_not_fit_the_menu_is_denied(wrong):
    tool, _ = open_shop(None)
    assert tool.authorize(Call(VALUES, "key", "chat")).outcome == "allow"
    assert tool.authorize(Call(VALUES | wrong, "key", "chat")).outcome == "deny"


async def test_a_yes_with_an_edit_places_nothing_until_the_new_order_is_agreed():
    chat = rehearse("pizzeria", ScriptedReader())
    await chat.send("two colas, that's all")
    await chat.send("212 555 0142")
    corrected = await chat.send("yes and a tiramisu")
    assert (corrected.calls, corrected.changes[0]["values"]["total"]) == ([], "11.00")
    await chat.send("Yes, go ahead")
    [ticket] = await chat.store.back_ends[0].latest()
    assert [price for _, price in ticket.lines] == ["$5.00", "$6.00"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("price = 6.50", 'price = "6,50"', "items 'house salad' price: Write a price as a plain"),
        ("price = 6.50", "prise = 6.50", "items 'house salad' prise: There is no such key"),
        ("price = 6.50", "price = 6,50", "not valid TOML"),
        ('["knots"]', '"knots"', "items 'garlic knots' synonyms: Write it as a list"),
        ('name = "tiramisu"', "", "items #8 name: It is missing"),
        ('["knots"]', '["coke"]', "would mean both 'garlic knots' and 'cola'"),
    ],
)
def test_a_wrong_menu_file_is_explained(tmp_path, old, new, problem):
    folder = shutil.copytree(find_store("pizzeria"), tmp_path / "shop")
    menu = folder / "menu.toml"
    menu.write_text(menu.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(DefinitionError, match=problem):
        open_shop(None, folder)
