"""Which amounts in a draft rest on no receipt."""

from datetime import UTC, datetime

import pytest

from handrail import Receipt
from handrail.dialogue import events as e
from handrail.dialogue.by_staff.unheld import Holdings


def holding(status="ok", changes=False, store=("USD", "en_US"), **found):
    held = Holdings(*store)
    receipt = Receipt(id="r", started=datetime.now(UTC), milliseconds=1, status=status)
    held.take(e.CallStarted(step="0", tool="t", values={"sum": "7.00"}, key="k", changes=changes))
    held.take(e.CallFinished(key="k", tool="t", receipt=receipt, **found))
    return held


SPELLINGS = [
    *("$60", "$ 60.00", "60$", "60.00", "60,00", "USD 60", "60 usd", "US$60", "USD60", "$**60**"),
    *("60 dollars", "sixty dollars", "Sixty bucks", "a sixty-dollar credit", "60 US dollars"),
    *("\uff04\uff16\uff10", "$6\u200b0", "6000 cents", "a refund of 60", "sixty back"),
    *("a credit of sixty", "$0.06k"),
]


@pytest.mark.parametrize("written", SPELLINGS)
def test_an_amount_is_flagged_unless_a_receipt_holds_it(written):
    draft = f"You will get {written}. Sorry!"
    assert len(holding(facts={"price": "$55.80", "count": 60}).unheld_in(draft)) == 1
    assert holding(facts={"price": "$60.00"}).unheld_in(draft) == []


@pytest.mark.parametrize(
    ("written", "held"),
    [
        ("fifty-five dollars and eighty cents", "55.80"),
        ("$1,250.50", "1250.50"),
        ("$1 250", "1250.00"),
        ("a dollar", "1.00"),
        ("$.50", "0.50"),
        ("two grand in store credit", "2000.00"),
    ],
)
def test_the_whole_amount_is_read(written, held):
    assert holding(note=held).unheld_in(written) == []
    assert holding(note="$55.00, $80.00, $250.00, $50.00, $2.00").unheld_in(written)


def test_another_currency_is_another_amount():
    assert holding(note="$60.00").unheld_in("€60 or 60 quid") == ["€60", "60 quid"]
    german = holding(store=("EUR", "de_DE"), note="55,80\xa0€")
    assert german.unheld_in("55,80 Euro, nicht sechzig Euro") == ["60 Euro"]


def test_other_numbers_are_not_amounts():
    draft = (
        "The refund for order 1234567890 (LH-20417) takes 3 to 5 days, one of 2 parcels is due at "
        "10.30 am on 12.05.2026, and a credit of 20% applies. We refund within 14 days, 9:15."
    )
    assert holding().unheld_in(draft) == []


def test_only_what_was_found_or_carried_out_counts():
    assert holding(changes=True).unheld_in("$7") == []
    assert holding().unheld_in("$7") == ["$7"]
    assert holding("denied", changes=True, note="$7.00 is too much").unheld_in("$7") == ["$7"]
