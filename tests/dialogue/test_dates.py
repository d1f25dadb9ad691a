import random
from dataclasses import replace
from datetime import date

import pytest

from handrail import Intent, Result, Service, Slot, Tool, Use
from handrail.desk.rehearsal import Rehearsal
from handrail.desk.stores import Store
from handrail.dialogue.dates import find_dates
from support.chats import chat_with
from support.reader import local_reader

WEDNESDAY = date(2026, 6, 10)


def days(text, lean="future", locale="en_US", today=WEDNESDAY):
    found = find_dates(text, today, lean, locale)
    return " ".join(each.value.removeprefix("2026-") for each in found)


@pytest.mark.parametrize(
    ("text", "future", "past"),
    [
        ("today", "06-10", "06-10"),
        ("TOMORROW at 5", "06-11", "06-11"),
        ("the day after tomorrow", "06-12", "06-12"),
        ("the day before yesterday", "06-08", "06-08"),
        ("it came last night", "06-09", "06-09"),
        ("Friday", "06-12", "06-05"),
        ("on sat", "06-13", "06-06"),
        ("this coming Monday", "06-15", "06-15"),
        ("next Monday", "06-15", "06-15"),
        ("last Friday", "06-05", "06-05"),
        ("Friday next week", "06-19", "06-19"),
        ("last week on Tuesday", "06-02", "06-02"),
        ("3 days ago", "06-07", "06-07"),
        ("in two weeks", "06-24", "06-24"),
        ("a week from tomorrow", "06-18", "06-18"),
        ("on the 3rd", "07-03", "06-03"),
        ("the 31st please", "07-31", "05-31"),
        ("on the second", "07-02", "06-02"),
        ("the twenty-first of this month", "06-21", "06-21"),
        ("the 2nd of next month", "07-02", "07-02"),
        ("May 4", "2027-05-04", "05-04"),
        ("4 May I think", "2027-05-04", "05-04"),
        ("the second of May", "2027-05-02", "05-02"),
        ("Sept. 1st, 2025", "2025-09-01", "2025-09-01"),
        ("Friday, June 12th", "06-12", "2025-06-12 06-12"),
        ("Feb 29", "2028-02-29", "2024-02-29"),
        ("2026-07-04", "07-04", "07-04"),
        ("7/4", "07-04", "2025-07-04"),
        ("25.12.25", "2025-12-25", "2025-12-25"),
        ("not Monday but the 19th or tomorrow", "06-15 06-19 06-11", None),
        ("from June 20 to July 2", "06-20 07-02", "2025-06-20 2025-07-02"),
    ],
)
def test_a_date_is_read_the_way_its_slot_leans(text, future, past):
    assert days(text) == future
    assert past is None or days(text, "past") == past


def test_the_locale_orders_day_and_month_unless_only_one_order_can_be():
    assert days("03/04/2026") == "03-04"
    assert days("03/04/2026", locale="en_GB") == "04-03"
    assert days("13/04/2026") == days("04/13/2026", locale="en_GB") == "04-13"


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("next Friday", "06-12 06-19"),
        ("last Monday", "06-08 06-01"),
        ("Wednesday", "06-10 06-17"),
        ("Thursday the 19th", "06-19 06-18"),
    ],
)
def test_an_ambiguous_date_gives_both_readings(text, readings):
    assert days(text) == readings
    assert {each.typed for each in find_dates(f"so, {text}?", WEDNESDAY, "future", "en_US")} == {
        text
    }


@pytest.mark.parametrize(
    "text",
    [
        "order 1234567890",
        "#12-10-2026-77",
        "LH-10-11-12",
        "call 555-01-12 34",
        "at 10:30 or 11.15 pm",
        "it cost $12.10, or 3.5 each",
        "may I return it",
        "I may 2nd guess that",
        "those 2 may be broken",
        "the second one",
        "the second",
        "the 2nd item",
        "on the 3rd floor of 5th Avenue",
        "wait a second, please",
        "first, the boots",
        "I sat in the sun",
        "1/2 inch, size 9/10, open 24/7",
        "june12@example.com",
        "February 30th",
        "the Black Friday sale",
        "in 5 minutes",
    ],
)
def test_other_numbers_and_words_are_not_dates(text):
    assert days(text) == ""


def test_any_jumble_gives_real_dates_and_words_that_were_typed():
    pieces = """0 00 1 29 31 99 2026 0000 1st 32nd 0th may feb sept next last this past the of on in
        week month year ago friday sat a twenty first / - . , \u0130 \u017f \u0663 tomorrow"""
    chance = random.Random(1)
    for _ in range(2000):
        text = "".join(
            chance.choice(pieces.split()) + chance.choice(["", " ", " "]) for _ in "1" * 7
        )
        for found in find_dates(text, WEDNESDAY, "past", "en_GB"):
            assert date.fromisoformat(found.value) and found.typed in text


@pytest.fixture
async def booking(monkeypatch):
    monkeypatch.setattr(Store, "today", lambda store: WEDNESDAY)
    examples = ["book a collection", "please collect my parcel"]
    service = Service(
        intents=[
            Intent("book", "Book", description="x", examples=examples, procedure=[Use("book")])
        ],
        slots=[Slot("day", "collection day", date="future")],
        tools=[Tool("book", "Books it", run=lambda call: Result(), needs=["day"])],
    )
    chat = Rehearsal(replace(chat_with(service).store, reader=local_reader()))
    assert (await chat.send("Book")).slots == ["day"]
    return chat


@pytest.mark.parametrize("text", ["June 19th", "not tomorrow, Friday next week would be good"])
async def test_a_chat_takes_a_date(booking, text):
    assert (await booking.send(text)).calls[0]["values"] == {"day": "2026-06-19"}


async def test_a_chat_asks_which_day_was_meant(booking):
    asked = await booking.send("next Friday")
    assert (asked.action, asked.calls) == ("check-value", [])
    assert "Friday, June" in asked.said
    [other] = {"2026-06-12", "2026-06-19"} - {asked.values["day"]}
    assert (await booking.send("no")).calls[0]["values"] == {"day": other}
