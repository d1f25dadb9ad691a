"""What code alone makes of an order. The sentences are model-written."""

import pytest

from handrail.desk.rehearsal import rehearse
from handrail.testing import ScriptedReader
from support.cafe import cafe, ordered
from support.chats import chat_with

TWO = "a large ham pizza and a small bacon pizza"
PIZZERIA = [
    ("a couple of big pies w/ ham & olives", "2 large pizza (ham, olives)"),
    ("2x SMALL peperoni, mushrom, jalapenos", "2 small pizza (pepperoni, mushrooms, jalapeños)"),
    (
        "a medium with no ham or onions but lots of olives",
        "1 medium pizza (no ham, no onions, extra olives)",
    ),
    ("a small pizza, hold the basil and extra cheese", "1 small pizza (no basil, extra cheese)"),
    (
        "a small pizza, go easy on the sauce, leave the ham off",
        "1 small pizza (light sauce, no ham)",
    ),
    ("a small pizza with no ham, chicken is fine", "1 small pizza (no ham, chicken)"),
    ("a small pizza, and don't forget the olives", "1 small pizza (olives)"),
    ("a small pizza. I hate onions so leave them off", "1 small pizza (no onions)"),
    ("ham and olives on a large pizza", "1 large pizza (ham, olives)"),
    ("a large margherita pizza and coke, tiramisu x2", "1 large margherita; 1 cola; 2 tiramisu"),
    ("two large cokes and one small", "2 cola (large); 1 cola (regular)"),
    ("is it possible to get a small hawaiian", "1 small hawaiian"),
    (
        "two small pizzas, one with ham and the other with bacon",
        "1 small pizza (ham); 1 small pizza (bacon)",
    ),
    ("three small gardens, one without olives", "2 small garden; 1 small garden (no olives)"),
    ("two small ham pizzas and one large with bacon", "2 small pizza (ham); 1 large pizza (bacon)"),
    ("a pizza | a large pepperoni", "1 large pizza (pepperoni)"),
    ("a pizza | also a large pepperoni", "1 pizza; 1 large pizza (pepperoni)"),
    ("a small ham pizza and a coke | no onions on that", "1 small pizza (ham, no onions); 1 cola"),
    ("a large ham pizza | actually I want a medium", "1 medium pizza (ham)"),
    ("a large ham pizza | I said small not large", "1 small pizza (ham)"),
    ("a large ham pizza | bacon instead of ham", "1 large pizza (bacon)"),
    ("a large ham pizza | don't remove the ham", "1 large pizza (ham)"),
    ("a large ham pizza | same again", "2 large pizza (ham)"),
    ("two large ham pizzas | make one of them small", "1 large pizza (ham); 1 small pizza (ham)"),
    (f"{TWO} | make the second one large", "1 large pizza (ham); 1 large pizza (bacon)"),
    (f"{TWO} | change the ham to sausage", "1 large pizza (sausage); 1 small pizza (bacon)"),
    (f"{TWO} | make them medium", "1 medium pizza (ham); 1 medium pizza (bacon)"),
    (f"{TWO} | remove the ham one", "1 small pizza (bacon)"),
    (
        f"{TWO} | no cheese on the first and basil on the second",
        "1 large pizza (ham, no cheese); 1 small pizza (bacon, basil)",
    ),
    ("a coke and a salad | make that three cokes", "3 cola; 1 house salad"),
    ("a coke and a salad | cancel the drink", "1 house salad"),
    ("a coke, a salad, a tiramisu | remove the coke and the salad", "1 tiramisu"),
    ("a coke and a salad | no coke, and a tiramisu", "1 house salad; 1 tiramisu"),
    (f"{TWO} | remove the pizza with ham", "1 small pizza (bacon)"),
    (f"{TWO} | make the one with ham medium", "1 medium pizza (ham); 1 small pizza (bacon)"),
    ("a small pizza | I don't want the pizza to have basil", "1 small pizza (no basil)"),
    ("3 cokes | remove one coke", "2 cola"),
    ("3 cokes | just one coke", "1 cola"),
    ("a coke | scratch that, make it a lemonade", "1 lemonade"),
    ("a coke | a salad | a tiramisu | undo | undo", "1 cola"),
    ("a coke | start over | undo", "1 cola"),
]
CAFE = [
    ("two large oat lattes and a croisant", "2 large latte (oat milk); 1 croissant"),
    ("a flat white with extra vanilla and no foam", "1 flat white (extra vanilla, no foam)"),
    ("a bagel with salmon but no capers", "1 bagel (salmon, no capers)"),
    ("a small oat latte | with soy milk", "1 small latte (soy milk)"),
    ("a small oat latte | swap the latte for a tea", "1 small tea (oat milk)"),
    ("a latte and a bagel | large", "1 large latte; 1 bagel"),
]


@pytest.mark.parametrize(("said", "records"), PIZZERIA)
async def test_pizzeria(said, records):
    chat = rehearse("pizzeria", ScriptedReader())
    for text in ["Place an order", *said.split(" | ")]:
        await chat.send(text)
    assert ordered(chat) == records
    assert not chat.view.request.drafts["order"].in_doubt


@pytest.mark.parametrize(("said", "records"), CAFE)
async def test_cafe(said, records):
    chat = chat_with(cafe())
    for text in said.split(" | "):
        await chat.send(text)
    assert ordered(chat) == records


@pytest.mark.parametrize(
    ("said", "told", "records"),
    [
        ("a muffin", "can't find “muffin” on the menu", "1 bagel"),
        ("two salmon sandwiches with butter", "can't find “salmon sandwiches”", "1 bagel"),
        ("add salmon and dill", "can't find “dill”", "1 bagel (salmon)"),
        ("add peanut butter", "“peanut butter” on the menu. The nearest", "1 bagel (butter)"),
        ("no seeds", "can't put “no seeds” on an order", "1 bagel"),
        ("I'm allergic to capers", "can't check food for allergies", "1 bagel (no capers)"),
        ("a croissant with salmon", "“salmon” isn't a choice", "1 bagel; 1 croissant"),
        ("an extra large tea", "The nearest is large", "1 bagel; 1 large tea"),
        ("one large with oat milk", "couldn't tell which item", "1 bagel"),
        ("remove the third one", "couldn't match", "1 bagel"),
        ("eleven teas", "from 1 to 10", "1 bagel"),
        ("1.5 teas", "from 1 to 10", "1 bagel"),
        ("a few teas", "from 1 to 10", "1 bagel"),
        ("ten more", "from 1 to 10", "1 bagel"),
        (
            "a tea, a latte, a croissant, a flat white",
            "up to 4 lines",
            "1 bagel; 1 tea; 1 latte; 1 croissant",
        ),
    ],
)
async def test_nothing_is_left_out_in_silence(said, told, records):
    chat = chat_with(cafe())
    await chat.send("a bagel")
    assert told in (await chat.send(said)).said
    assert ordered(chat) == records
