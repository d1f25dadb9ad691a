"""Card numbers are masked before they are stored, and other long numbers are left alone."""

import random
from dataclasses import replace

import pytest
from stdnum import luhn

from handrail import Field, Result, Slot, Tool
from handrail.desk.desk import open_desk
from handrail.desk.masking import mask_cards, masked_boxes
from handrail.dialogue import events as e
from support.desk import outdoor
from support.privacy import left_in_files
from support.staff_calls import ROBIN, Chat

VISA = "4242424242424242"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return outdoor(tmp_path_factory.mktemp("store"))


def with_order_pattern(store, pattern):
    slots = store.service.slots
    slots = {**slots, "order_id": replace(slots["order_id"], pattern=pattern)}
    return replace(store, service=replace(store.service, slots=slots))


@pytest.mark.parametrize(
    ("card", "ending"),
    [
        (VISA, "4242"),
        ("4242 4242 4242 4242", "4242"),
        ("4242-4242-4242-4242", "4242"),
        ("4242.4242.4242.4242", "4242"),
        ("4242 - 4242 - 4242 - 4242", "4242"),
        ("4242\u00a04242\u00a04242\u00a04242", "4242"),
        ("4242\n4242\n4242\n4242", "4242"),
        ("42424242 42424242", "4242"),
        (" ".join(VISA), "4242"),
        ("".join(chr(0xFF10 + int(digit)) for digit in VISA), "4242"),
        ("".join(chr(0x0660 + int(digit)) for digit in VISA), "4242"),
        ("4222222222222", "2222"),
        ("5555 5555 5555 4444", "4444"),
        ("2223003122003222", "3222"),
        ("3782 822463 10005", "0005"),
        ("378282246310005", "0005"),
        ("3622 720627 1667", "1667"),
        ("6011 1111 1111 1117", "1117"),
        ("3566002020360505", "0505"),
        ("6205 5000 0000 0000 004", "0004"),
    ],
)
@pytest.mark.parametrize("around", ["{}", "card:{}.", "{} 12/29 123", "order 1234567890 {} thanks"])
def test_a_card_is_masked_however_it_is_typed(store, card, ending, around):
    assert mask_cards(around.format(card), store) == around.format(f"[card ending {ending}]")


@pytest.mark.parametrize(
    "text",
    [
        "order 1234567890",
        "orders 4440002222 7770003333 1234567890",
        "orders 4001, 4002, 4007, 4008",
        "order 112-4242424-2424242",
        "1Z999AA10123456784",
        "9400 1000 0000 0000 0000 00",
        "9400 4242 4242 4242 4242 00",
        "my tracking number is 378282246310005",
        "call +49 151 2345 6787",
        "call (415) 555-0132 or 415-555-0199",
        "on 2026-03-04 12:30 I paid 1,234.56",
        "ISBN 978-0-306-40615-7",
        "4242 4242 4242 4241",
    ],
)
def test_other_numbers_are_left_alone(store, text):
    assert mask_cards(text, store) == text


def test_no_list_of_order_numbers_is_a_card(store):
    chance = random.Random(4)
    for _ in range(500):
        orders = [str(chance.randrange(10**9, 10**10)) for _ in range(chance.randint(1, 4))]
        text = chance.choice([" ", ", ", "-", "/", "\n"]).join(orders)
        assert mask_cards(text, store) == text


def test_an_order_number_that_could_be_a_card_is_spared_only_by_a_pattern_of_that_length(store):
    order = "400000000001" + luhn.calc_check_digit("400000000001")
    assert mask_cards(order, with_order_pattern(store, r"\d{13}")) == order
    assert "card ending" in mask_cards(order, store)
    assert "card ending" in mask_cards(VISA, with_order_pattern(store, r"\d+"))


def test_a_record_that_staff_pick_is_not_a_card(store):
    typed = masked_boxes({"item": VISA, "payout": VISA}, store)
    assert typed == {"item": VISA, "payout": "[card ending 4242]"}


async def test_nothing_that_anyone_types_brings_a_card_into_the_files(tmp_path, store):
    given = []
    memo = Slot("memo", "memo", form=[Field("text", "Text")])
    jot = Tool("jot", "Jot.", run=lambda c: given.append(c["memo"]) or Result(), needs=["memo"])
    slots, tools = {**store.service.slots, "memo": memo}, {**store.service.tools, "jot": jot}
    store = replace(store, service=replace(store.service, slots=slots, tools=tools))
    async with open_desk(tmp_path, [store]) as desk:
        chat = await Chat(desk).with_staff()
        await chat.send(f"It is {VISA}", press=e.Press(question=1, value=VISA), filled={"a": VISA})
        await desk.handoffs.reply(chat.id, ROBIN, f"Is it {VISA}?", "1")
        await desk.triage.note(chat.id, ROBIN, f"Paid by {VISA}", "2")
        await desk.triage.tag(chat.id, ROBIN, VISA)
        await chat.submit(ROBIN, "jot", **{"memo.text": f"Charge {VISA}"})
        await desk.handoffs.resolve(chat.id, ROBIN)
        await desk.visitors.rate(chat.id, 5, f"Keep {VISA} on file")
        assert given == [{"text": "Charge [card ending 4242]"}]
        assert left_in_files(tmp_path, [VISA, "[card ending 4242]"]) == ["[card ending 4242]"]
