"""What has not come is answered from the order, or handed off with its facts."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from handrail import Parcel
from handrail.desk.rehearsal import rehearse
from handrail.testing import ScriptedReader
from handrail_orders.parcels import Timetable

WHERE, NOT_COME, STOLEN, SHORT = "where is it", "it hasn't come", "it was stolen", "one is missing"
SCRIPT = {
    WHERE: {"intent": "track"},
    NOT_COME: {"intent": "track", "received": "no"},
    STOLEN: {"intent": "not-received"},
    SHORT: {"intent": "missing-item"},
}
SPLIT, LATE = "8120004501 noor@example.com", "8120004502 noor@example.com"
DELIVERED, SHIPPED = "1234567890 ana@example.com", "4440002222 sam@example.com"
UNSHIPPED = "5550001111 ana@example.com"


async def chat_of(*texts):
    chat = rehearse("outdoor", ScriptedReader(SCRIPT))
    for text in texts:
        await chat.send(text)
    return chat


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        ((WHERE, DELIVERED), "was delivered"),
        ((NOT_COME, SHIPPED), "It's due by"),
        ((WHERE, SPLIT), "NP40022302"),
        ((WHERE, LATE, "It has arrived"), "anything else"),
        ((STOLEN, UNSHIPPED), "hasn't shipped"),
        ((SHORT, SPLIT, "camp stove"), "separate parcel"),
        ((SHORT, SPLIT, "water filter"), "still to come"),
    ],
)
async def test_the_order_settles_it(texts, said):
    last = (await chat_of(*texts)).last
    assert last.action == "wrap-up"
    assert said in last.said


@pytest.mark.parametrize(
    ("texts", "tag", "fact"),
    [
        ((NOT_COME, LATE), "late", "NP40019876"),
        ((WHERE, LATE, "Still waiting"), "late", "was due by"),
        ((NOT_COME, DELIVERED), "not-received", "is delivered"),
        ((STOLEN, DELIVERED), "not-received", "1234567890"),
        ((SHORT, SPLIT, "backpack"), "missing-item", "NP40022301"),
        ((SHORT, SHIPPED), "missing-item", "No separate parcel"),
    ],
)
async def test_staff_get_the_facts(texts, tag, fact):
    handoff = (await chat_of(*texts)).log[-1]
    assert handoff.tags == (tag,)
    assert fact in handoff.note


async def test_a_late_order_is_still_tracked_first():
    last = (await chat_of(NOT_COME, LATE)).last
    assert "The tracking number is NP40019876" in last.said


TODAY = date(2030, 3, 31)


def ago(days):
    return TODAY - timedelta(days)


@pytest.mark.parametrize(
    ("changes", "days_late"),
    [
        ({"shipped_on": ago(10)}, 0),
        ({"shipped_on": ago(11)}, 1),
        ({"shipped_on": ago(30), "as_of": ago(25)}, 0),
        ({"shipped_on": ago(30), "state": "delivered"}, 0),
        ({"state": "unshipped", "placed_on": ago(9)}, 2),
        ({"state": "cancelled", "placed_on": ago(9)}, 0),
        ({"parcels": [Parcel(contents={"camp stove": 1}, expected_on=ago(3))]}, 3),
    ],
)
async def test_lateness(shop, changes, days_late):
    order = replace(await shop.find_order(*SHIPPED.split()), **changes)
    assert Timetable(lambda: TODAY, 7, 10).of_order(order)["days_late"] == days_late
