"""Each parser reads damaged input, or refuses it in its own words. `FUZZ_ROUNDS` tries more."""

import os
import random
from datetime import date

import pytest

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.desk.hours.holidays import read_holidays
from handrail.desk.hours.week import read_week
from handrail.desk.masking import mask_cards
from handrail.desk.scripts.reading import FOLDER, SUFFIX, read_scripts
from handrail.dialogue.dates import find_dates
from handrail.dialogue.ordering.parsing import parse
from handrail.service.problems import DefinitionError
from support.cafe import MENU
from support.exports import as_csv, orders_in, shopify_item, shopify_order, woo_order
from support.fuzzing import mangled

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "200"))
CARD = "4242 4242 4242 4242"


def variants(*texts, limit=None):
    chance = random.Random(0)
    return [mangled(chance, chance.choice(texts))[:limit] for _ in range(ROUNDS)]


def refusals(read, texts, error):
    """There must be some, but not only those, or the damage is too light or too heavy."""
    found = []
    for text in texts:
        try:
            read(text)
        except error as refusal:
            found.append(refusal)
    assert 0 < len(found) < len(texts)
    return found


def test_dates():
    said = ["on 3 March 2026", "last friday or 2 weeks ago", "12/31/25", "in 3 days, on the 31st"]
    texts = variants(*said, "2026-02-28", limit=MESSAGE_LIMIT)
    today = date(2026, 3, 31)
    found = [find_dates(x, today, lean, "en_US") for x in texts for lean in ("past", "future")]
    assert any(found) and not all(found)


@pytest.mark.parametrize(
    ("read", "texts"),
    [
        (read_week, ["Mon-Fri 9:00-17:30, Sat 10am to 2pm", "daily 9-5, closed Sunday"]),
        (read_holidays, ["2026-12-24 to 2026-12-26", "25 December", "Dec 31 - Jan 2"]),
    ],
)
def test_hours(read, texts):
    for refusal in refusals(read, variants(*texts), ValueError):
        assert str(refusal)[0] not in "abcdefghijklmnopqrstuvwxyz", "Python's words, not ours"


def test_sheets(tmp_path):
    sheets = as_csv([shopify_order(), shopify_item(item="Cup")]), as_csv([woo_order()])
    endless = as_csv([shopify_order(created_at="2025-03-04 10:" + "9" * 40)])
    refusals(lambda text: orders_in(tmp_path, text), [endless, *variants(*sheets)], DefinitionError)


def test_orders():
    said = ["2 large lattes with oat milk and a bagel, no capers", "make the 2nd tea small x3"]
    texts = variants(*said, "half a dozen croissants, one with extra foam", limit=MESSAGE_LIMIT)
    for text in texts:
        for ordered in (False, True):
            assert parse(MENU, text, ordered) == parse(MENU, text, ordered)


def test_scripts(tmp_path):
    def read(text):
        (tmp_path / FOLDER / f"one{SUFFIX}").write_text(text, "utf-8")
        read_scripts(tmp_path, None)

    (tmp_path / FOLDER).mkdir()
    script = "chat: A return\ncustomer: my boots broke\nsays: order number\n# The end\n"
    refusals(read, variants(script), DefinitionError)


def test_cards():
    for text in variants("call 555-0100 about order 1234567890, 2 of 3", limit=MESSAGE_LIMIT):
        assert CARD not in mask_cards(f"{text} my card is {CARD} thanks {text}")
