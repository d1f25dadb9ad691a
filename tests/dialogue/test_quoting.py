"""The articles and their search are real. The scripted reader takes most things for a return."""

import shutil

import pytest

from handrail.desk.rehearsal import rehearse
from handrail.dialogue.desk_events.articles import Quoted, Searched
from handrail.dialogue.fold import fold
from handrail.dialogue.policy_questions import question_in
from handrail.dialogue.quoting import ARTICLE
from handrail.testing import ScriptedReader

WINDOW, SALE = "how long do I have to return things?", "can I return sale items?"
RETURN, DAMAGED = "I need to return something", "what if it arrives damaged?"
BOTH = "I want to return my boots, and do you ship to Canada?"
REQUESTS = [
    RETURN,
    "can I return this?",
    "how do I return an item?",
    "is it too late to return it?",
]
SCRIPT = {text: {"intent": "refund"} for text in (WINDOW, SALE, *REQUESTS)} | {
    DAMAGED: {"intent": "refund", "reason": "damaged"},
    "I want to return my boots,": {"intent": "refund"},
    "that helped": {"fixed": "yes"},
}


def start(store="outdoor"):
    return rehearse(store, ScriptedReader(SCRIPT, with_articles=True))


def quoted(chat):
    return [event.passage for event in chat.log if isinstance(event, Quoted)]


def with_settings(folder, text):
    with (folder / "store.toml").open("a") as file:
        file.write(f"\n[knowledge]\n{text}\n")
    return start(folder)


@pytest.mark.parametrize(("question", "words"), [(WINDOW, "30 days"), (SALE, "same terms")])
async def test_a_question_about_policy_gets_the_passage_and_no_procedure(question, words):
    chat = start()
    exchange = await chat.send(question)
    assert exchange.action == "ask-fixed" and words in exchange.said
    assert "/help-articles/outdoor/returns#" in exchange.said
    assert (await chat.send("that helped")).action == "wrap-up"
    assert fold(chat.log) == chat.view


@pytest.mark.parametrize("text", REQUESTS)
async def test_a_request_still_starts_its_procedure(text):
    chat = start()
    assert (await chat.send(text)).action == "ask" and not quoted(chat)


@pytest.mark.parametrize(
    ("intent", "text", "passage"),
    [
        ("discount", "can I use two of my promo codes?", "discounts#using-a-promo-code"),
        ("price", "price match", "discounts#do-you-price-match"),
        ("discount", "why won't my promo code work?", None),
        ("membership", "can you cancel my membership?", None),
        ("membership", "is my membership renewal overdue?", None),
        ("product", "do you sell gift cards?", "gift-cards#buying-a-gift-card"),
        ("product", "do you have any sale items?", None),
        ("product", "can a tent be machine washed?", "gear-care#cleaning-and-storing-a-tent"),
        ("product", "is the rain jacket waterproof?", None),
        ("exchange", "how do exchanges work?", "returns#can-i-exchange-an-item"),
        ("refund", "my boots arrived damaged, what do I do?", None),
        ("refund-status", "what's the status of my refund?", None),
        ("refund-status", "usually how long is my refund?", "refunds#how-long-does-a-refund-take"),
    ],
)
async def test_a_passage_takes_from_an_intent_only_what_is_no_request(intent, text, passage):
    chat = rehearse("outdoor", ScriptedReader({text: {"intent": intent}}, with_articles=True))
    exchange = await chat.send(text)
    assert (quoted(chat), exchange.intent) == (([passage], ARTICLE) if passage else ([], intent))


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (
            "Hello. I'd like to know how long a warranty lasts",
            "I'd like to know how long a warranty lasts",
        ),
        ("if it rains is that covered", "if it rains is that covered"),
        ("I am sending back a present, which is a tent", ""),
        ("I like both, which is warmer?", "which is warmer?"),
    ],
)
def test_a_question_is_found_without_its_mark_and_not_in_a_relative_clause(text, question):
    assert question_in(text) == question


@pytest.mark.parametrize("top_k", [1, 3])
async def test_a_no_tries_the_next_passages_and_then_hands_off(outdoor_copy, top_k):
    chat = with_settings(outdoor_copy, f"top_k = {top_k}\nminimum_score = 0")
    await chat.send(WINDOW)
    actions = [(await chat.send("No")).action for _ in range(top_k)]
    assert actions == ["ask-fixed"] * (top_k - 1) + ["handoff"]
    assert len(set(quoted(chat))) == top_k


async def test_it_hands_off_and_quotes_nothing_under_the_minimum():
    chat = start()
    assert (await chat.send("Do you rent out tents?")).reason == "out_of_scope"
    assert not quoted(chat)
    assert (await start().send("Who won the football?")).action == "clarify"


async def test_a_question_in_mid_request_is_answered_and_fills_no_slot():
    chat = start()
    await chat.send(RETURN)
    exchange = await chat.send(DAMAGED)
    assert quoted(chat) == ["returns#damaged-or-wrong-items"]
    assert exchange.slots == ["order_id", "email"]
    assert (await chat.send("1234567890 ana@example.com")).slots == ["reason"]


async def test_a_question_beside_a_request_is_answered_first():
    exchange = await start().send(BOTH)
    assert "to Canada" in exchange.said and (exchange.action, exchange.intent) == ("ask", "refund")


@pytest.mark.parametrize("how", ["switched off", "none"])
async def test_without_articles_nothing_is_searched(outdoor_copy, how):
    if how == "none":
        shutil.rmtree(outdoor_copy / "articles")
    chat = with_settings(outdoor_copy, "" if how == "none" else "folder = false")
    assert (await chat.send(WINDOW)).action == "ask"
    assert not any(isinstance(event, Searched) for event in chat.log)


@pytest.mark.parametrize("host", ["shop.example", "other.example"])
async def test_its_own_address_is_linked_only_on_an_allowed_host(outdoor_copy, host):
    file, settings = outdoor_copy / "articles/returns.md", outdoor_copy / "store.toml"
    file.write_text(f"---\nurl: https://{host}/returns\n---\n{file.read_text()}")
    allowed = '[widget]\nlink_hosts = ["shop.example"]'
    settings.write_text(settings.read_text().replace("[widget]", allowed))
    said = (await start(outdoor_copy).send(WINDOW)).said
    assert (host in said) == (host == "shop.example") != ("/help-articles/" in said)
