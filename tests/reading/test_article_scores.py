"""The score, on the real model and a shop that is none of those it was fitted to."""

import pytest

from handrail.desk.config.knowledge import KnowledgeSettings
from handrail.reading.articles.index import Index
from handrail.reading.articles.library import parsed

MINIMUM = KnowledgeSettings().minimum_score
WATERING = "## Watering\nWater a cactus once a month, and a fern whenever its soil feels dry.\n"
POSTAGE = "## Postage\nDelivery costs $8, and is free on orders over $50.\n"
POTS = "## Repotting\nMove a plant to a bigger pot in spring, when roots show at the bottom.\n"


def best(question, *texts, bases=("folder",)):
    articles = tuple(parsed(f"help{n}.md", text.encode(), "folder") for n, text in enumerate(texts))
    return Index(articles, None).search(question, bases, 2)


def quoted(question, *texts):
    return [each.passage.heading for each in best(question, *texts) if each.score >= MINIMUM]


@pytest.mark.parametrize(
    ("question", "headings"),
    [
        ("how often does a cactus need a drink?", ["Watering"]),
        ("what do you charge for shipping", ["Postage"]),
        ("is a fern poisonous to cats?", []),
    ],
)
def test_a_passage_is_quoted_if_it_answers_and_not_for_its_subject(question, headings):
    assert quoted(question, WATERING + POSTAGE + POTS) == headings


def test_a_slip_in_one_of_the_shops_words_costs_nothing():
    assert best("when do plants need repoting?", POTS) == best(
        "when do plants need repotting?", POTS
    )


def test_a_rare_word_is_not_taken_for_one_of_the_shops_that_it_rhymes_with():
    sending = "## Gifts\nWe can send a pot to any address.\n"
    assert best("can you mend a pot?", sending)[0].score < MINIMUM
    assert quoted("can you send a pot?", sending) == ["Gifts"]


def test_two_passages_that_say_the_same_do_not_cancel_out():
    again = "## Shipping costs\nOrders over $50 are delivered free. Otherwise it costs $8.\n"
    assert len(quoted("how much is delivery?", WATERING + POSTAGE, again)) == 2


def test_the_only_passage_still_has_to_answer():
    assert quoted("how much is delivery?", POSTAGE) == ["Postage"]
    assert quoted("do you deliver on Sundays?", POSTAGE) == []


@pytest.mark.parametrize("question", ["", "???", "a@b.example", "?" * 200 + " hi", "\u200b\u0301"])
def test_a_question_without_words_finds_nothing(question):
    assert best(question, POSTAGE) == []


@pytest.mark.parametrize("question", ["what is it", "fern " * 400, "\u4f60\u597d [SEP] \ud83d"])
def test_any_other_text_gets_a_score(question):
    [match] = best(question, POSTAGE, "# Signs\n\n!!!")[:1]
    assert 0 <= match.score < MINIMUM


def test_a_base_that_is_off_is_not_searched():
    assert best("how much is delivery?", POSTAGE, bases=("uploads",)) == []
