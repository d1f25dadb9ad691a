"""A real day's openings, in wordings that are not among the examples, on the real model."""

import json

import pytest

import handrail_enquiries
from handrail.desk.rehearsal import Rehearsal, rehearse
from handrail.desk.stores import load_store
from handrail.http.inbox.summary import Summary
from handrail.measuring import openings
from handrail.service.combining import combine
from handrail.storage.log import Entry
from handrail.storage.tables import now
from handrail.testing import ScriptedReader
from support.reader import local_reader


@pytest.fixture(scope="module")
def store():
    return load_store("outdoor", None, reader=local_reader())


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("the voucher code I was sent won't apply", "discount"),
        ("I need an invoice for my company", "invoice"),
        ("please end my subscription", "membership"),
        ("I've forgotten my user name", "sign-in"),
        ("could you hold the parcel for a week, I'm away", "delivery-time"),
        ("could someone give me a call back", "call-back"),
        ("Hola, quiero devolver mis botas", "language"),
        ("wo ist meine bestellung", "language"),
        ("我的订单在哪里", "language"),
    ],
)
async def test_a_request_for_a_person_reaches_one_at_once(store, text, tag):
    chat = Rehearsal(store)
    exchange = await chat.send(text)
    assert chat.log[-1].tags == (tag,)
    assert exchange.said.count("?") <= 1


async def test_a_plain_request_for_a_person_is_no_guess_at_anything_else(store):
    chat, summary = Rehearsal(store), Summary()
    await chat.send("Can I speak to someone?")
    summary.take(Entry(seq, now(), event) for seq, event in enumerate(chat.log, 1))
    assert (chat.log[-1].reason, chat.log[-1].tags, summary.guesses) == ("request", (), [])


@pytest.mark.parametrize(
    "text",
    ["wher iz mi pakcage", "i wnat a refnud", "Jose Garcia de la Cruz", "asdf qwer zxcv", "thx"],
)
async def test_odd_english_is_not_another_language(store, text):
    assert (await Rehearsal(store).send(text)).action != "handoff"


@pytest.mark.parametrize(
    "text", ["sorry, wrong order number", "oops I mistyped my email", "where do I find that?"]
)
async def test_a_slip_in_a_request_is_not_an_enquiry(store, text):
    chat = Rehearsal(store)
    await chat.send("where is my order")
    await chat.send("4440002223 sam@example.com")
    exchange = await chat.send(text)
    assert (exchange.action, exchange.intent) == ("ask", "track")


@pytest.mark.parametrize(
    ("text", "action"), [("it hasn't arrived", "handoff"), ("where is my order?", "wrap-up")]
)
async def test_tracking_hears_whether_a_delivered_order_has_come(store, text, action):
    chat = Rehearsal(store)
    assert (await chat.send(text)).intent == "track"
    assert (await chat.send("1234567890 ana@example.com")).action == action


@pytest.mark.parametrize(("other", "action"), [("missing-item", "ask"), ("password", "clarify")])
async def test_doubt_between_kin_starts_the_likelier(other, action):
    reader = ScriptedReader({"hm": {"intent": {"track": 0.6, other: 0.4}}})
    assert (await rehearse("outdoor", reader).send("hm")).action == action


def test_openings_are_counted_by_how_they_are_met(store, tmp_path):
    texts = ["track my order", "how much is shipping?", "invoice", "human", "hello", "banana"]
    cases = tmp_path / "cases.jsonl"
    cases.write_text("\n".join(json.dumps({"text": text}) for text in texts))
    report = openings.measure(store, [cases])
    responses = [each["response"] for each in report.predictions]
    assert responses == ["procedure", "article", "tagged", "untagged", "greeted", "clarified"]
    assert (report.figures[0].count, report.figures[0].total) == (3, 6)


def test_product_questions_are_the_catalogues_where_there_is_one(store):
    question = "can the trousers be hemmed"
    assert question in store.service.intents["product"].examples
    assert "product-question" not in store.service.intents
    alone = combine({"enquiries": handrail_enquiries.build(None)}, store="Shop")
    assert question in alone.intents["product-question"].examples
