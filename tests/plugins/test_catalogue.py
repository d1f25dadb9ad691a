"""Product search, through a chat on a scripted reader."""

from decimal import Decimal

import pytest

from handrail.dialogue import events as e
from handrail_catalogue.budgets import split_budget
from handrail_sandbox.shop import SandboxShop
from support.chats import chat_after


async def shopping(*texts):
    return await chat_after(*texts, script={text: {"intent": "product"} for text in texts})


def shown(chat):
    return [x.card.title for x in chat.log if isinstance(x, e.AgentSaid) and x.card]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a waterproof jacket under $100", ["rain jacket"]),
        ("how much is the stove", ["camp stove"]),
        ("something to sleep in, about 150", ["summer sleeping bag", "sleeping mat"]),
        ("any FLASHLIGHTS?", ["head torch"]),
        ("rucksaks", ["daypack", "backpack"]),
        ("a tnet for 2 people", ["two-person tent"]),
        ("jackets", ["fleece jacket", "rain jacket", "down jacket"]),
        ("a navy coat", ["down jacket"]),
        ("tent pegs", []),
        ("do you sell boats", []),
        ("a kayak for hiking", []),
        ("a tent under 50", []),
    ],
)
async def test_only_what_is_to_the_point_is_shown(text, names):
    chat = await shopping(text)
    assert shown(chat) == names
    assert ("Talk to a person" in [x["label"] for x in chat.last.choices]) == (not names)


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("no more than 1,200 dollars", 0, 1200),
        ("between 80 and 40", 40, 80),
        ("$40-$80", 40, 80),
        ("49,90 € max", 0, "49.90"),
        ("100ish", 0, 120),
        ("over $200", 200, "Infinity"),
    ],
)
def test_budgets(text, least, most):
    budget, _ = split_budget(text)
    assert (budget.least, budget.most) == (Decimal(least), Decimal(most))


@pytest.mark.parametrize("text", ["under 1.5 kg", "in a 9", "what about 10", "up to 4 people"])
def test_other_numbers_are_no_budget(text):
    assert split_budget(text)[0] is None


async def test_a_new_budget_keeps_the_product():
    assert shown(await shopping("a tent under 50", "ok up to 200")) == ["solo tent"]


async def test_a_question_that_the_card_cannot_answer_goes_to_staff():
    chat = await shopping("the rain jacket", "does it have a hood?")
    assert chat.last.action == "wrap-up"
    chat = await shopping("the rain jacket", "is it fireproof?")
    assert chat.view.handoff.tags == ("product-question",)


async def test_the_back_end_gets_plain_words(monkeypatch):
    sent, search = [], SandboxShop.search_products

    async def watched(shop, words):
        sent.extend(words)
        return await search(shop, words)

    monkeypatch.setattr(SandboxShop, "search_products", watched)
    await shopping('status:draft "tent*" -(x) ana@example.com')
    assert "tent" in sent and "ana" not in sent and all(map(str.isalnum, sent))
