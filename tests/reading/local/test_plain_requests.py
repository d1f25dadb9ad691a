"""The main jobs start at once, however many other intents the store has. On the real model."""

import pytest

from handrail.desk.rehearsal import Rehearsal
from handrail.desk.stores import load_store
from handrail.reading.local.text import tidy
from support.reader import local_reader

WORDINGS = {
    "refund": [
        "Hello, I need to get a refund on an item I purchased",
        "Hi there, I'd like to request a refund for a recent purchase",
        "I want to initiate a refund",
        "I need help getting a refund",
        "please take back this hat, it's too small",
        "these trousers are not for me. refund?",
        "Good morning, I'm looking to send back a purchase",
        "bought boots, hate them, want my cash back",
        "My order 1234567890 arrived damaged",
        "I received my package but the stove is dented",
        "My sleeping bag arrived today and the zipper is missing teeth. I'd like a refund please.",
        "Hi! My name is Dana Wells and I want to return my jacket",
    ],
    "track": [
        "Hi, could you tell me the status of my order?",
        "I want to track a purchase I made",
        "looking for my order",
        "Where is order 1002",
        "has #1002 shipped yet",
        "status of order number 4440002222",
        "do you know when my boots will be delivered",
        "how long till my boots arrive",
        "any idea where my stuff is?",
        "Could you give me an ETA for my delivery",
        "I ordered a vest last week and it hasn't arrived",
        "I haven't seen any shipping confirmation, has it gone?",
    ],
    "shipping": [
        "Hello, I would like to upgrade the shipping on my order",
        "I need my jacket sooner than planned",
        "could you expedite the shipment",
        "I don't need overnight any more, regular is fine",
        "I selected standard delivery by accident, I meant express",
        "I'd like to have my order delivered sooner",
        "can u overnight it",
    ],
    "password": [
        "Hello, I can't remember the password for my account",
        "hi, I'm unable to sign in",
        "I can't access my account",
        "I wanted to look at my orders but I forgot my password",
        "Sign in isn't working for me",
        "lost my login",
    ],
}


@pytest.fixture(scope="module")
def store():
    return load_store("outdoor", None, reader=local_reader())


async def requests_in(store, text):
    chat = Rehearsal(store)
    exchange = await chat.send(text)
    assert exchange.action == "ask"
    return [exchange.intent, *(each.intent for each in chat.view.queue)]


@pytest.mark.parametrize(
    ("intent", "text"), [(intent, text) for intent, texts in WORDINGS.items() for text in texts]
)
async def test_a_plain_request_starts_at_once_and_alone(store, intent, text):
    assert text not in store.service.intents[intent].examples
    assert await requests_in(store, text) == [intent]


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("can you track my order and reset my password", ["track", "password"]),
        ("reset my password please, then I need to get a refund", ["password", "refund"]),
        ("I want to return my boots and upgrade my other order to express", ["refund", "shipping"]),
    ],
)
async def test_neither_of_two_requests_is_lost(store, text, intents):
    assert await requests_in(store, text) == intents


@pytest.mark.parametrize("text", ["a tent under 1000", "i want to order 200 mugs", "shade #101"])
def test_a_short_number_that_is_no_orders_is_still_read(text):
    assert tidy(text) == text
