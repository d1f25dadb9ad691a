"""Cards: registered, filled, stored, and drawn with text as text and links held to hosts."""

import pytest
from pydantic import TypeAdapter, ValidationError

from handrail import Card
from handrail.desk.rehearsal import rehearse
from handrail.dialogue import events as e
from handrail.http.templates import environment
from handrail.service.cards import STOCK_CARDS
from handrail.service.links import Host, within
from handrail.testing import ScriptedReader
from support.chats import SCRIPT, chat_after

HOSTS = ["shop.example", "*.cdn.example"]
MARKUP = '"><script>alert(1)</script>'
OWN_TRACKING = """
from handrail import Card, Provider, hookimpl

def tracking(state, **details):
    return Card(title=f"Our own: {state}")

@hookimpl
def handrail_cards():
    return Provider(lambda setup: {"tracking": tracking})
"""


def drawn(card, hosts=HOSTS):
    return str(environment.get_template("cards.html").module.card(card, hosts=hosts))


def test_each_stock_card_has_a_plain_text_form():
    cards = [
        STOCK_CARDS["product"](
            "Tent", "$240.00", about="Sleeps two", link="https://shop.example/t"
        ),
        STOCK_CARDS["list"]("Pack", ["Poles", "Pegs"]),
        STOCK_CARDS["table"]("Sizes", ["EU", "US"], [["42", "9"], ["43", "10"]]),
        STOCK_CARDS["link"]("Returns", "https://shop.example/r", label="Print a label"),
    ]
    assert [card.as_text().split("\n  ") for card in cards] == [
        ["Tent ($240.00)", "Sleeps two", "View it: https://shop.example/t"],
        ["Pack", "- Poles", "- Pegs"],
        ["Sizes", "- EU: 42; US: 9", "- EU: 43; US: 10"],
        ["Returns", "Print a label: https://shop.example/r"],
    ]


def test_a_ragged_table_is_refused():
    with pytest.raises(ValidationError, match="one for each column"):
        STOCK_CARDS["table"]("Sizes", ["EU", "US"], [["42"]])


async def test_tracking_an_order_shows_the_order_and_its_steps():
    chat = await chat_after("where is it", "4440002222 sam@example.com")
    order, tracking = [
        each.card for each in chat.log if isinstance(each, e.AgentSaid) and each.card
    ]
    assert (order.title, tracking.badge) == ("Order 4440002222", "NP40021187")
    steps = tracking.as_text().splitlines()[1:]
    assert [step.split(":")[0].strip() for step in steps] == [
        "[x] Ordered",
        "[x] Shipped",
        "[ ] Delivered",
    ]


async def test_a_plugin_replaces_a_card_which_is_then_drawn_from_the_log_alone(
    outdoor_copy, install_plugin
):
    install_plugin("own", OWN_TRACKING)
    with (outdoor_copy / "store.toml").open("a") as settings:
        settings.write("\n[plugins.own]\n")
    chat = rehearse(outdoor_copy, ScriptedReader(SCRIPT))
    await chat.send("where is it")
    await chat.send("4440002222 sam@example.com")
    *_, said = [each for each in chat.log if isinstance(each, e.AgentSaid)]
    assert "Our own: shipped" in drawn(e.EVENT_JSON.validate_json(said.model_dump_json()).card)


@pytest.mark.parametrize("link", [MARKUP, f"https://shop.example/{MARKUP}"])
def test_text_stays_text_in_every_part(link):
    texts = dict.fromkeys(["title", "badge", "text", "link_label"], MARKUP)
    lists = {"bullets": [MARKUP], "columns": [MARKUP], "cells": [[MARKUP]]}
    pairs = {"rows": [(MARKUP, MARKUP)], "steps": [(MARKUP, MARKUP, True)]}
    html = drawn(Card(**texts, **lists, **pairs, link=link, image=link))
    assert "<script" not in html and html.count("&lt;script&gt;") >= 12


@pytest.mark.parametrize(
    "address",
    ["https://shop.example", "HTTP://Shop.Example:8080/a?b=c#d", "https://a.b.cdn.example/é.png"],
)
def test_a_link_or_picture_on_an_allowed_host_works(address):
    html = drawn(Card(title="A", link=address, image=address))
    assert f'href="{address}"' in html and f'src="{address}"' in html
    assert "href=" not in drawn(Card(title="A", link=address), hosts=())


@pytest.mark.parametrize(
    "address",
    [
        "https://other.example/shop.example",
        "https://shop.example.other.example/",
        "https://www.shop.example/",
        "https://notcdn.example/",
        "https://shop.example@other.example/",
        "https://shop.example:1@other.example/",
        "https://other.example\\@shop.example/",
        "https://shop.example\n.other.example/",
        "https://\u017fhop.example/",
        "javascript://shop.example/%0Aalert(1)",
        "data:text/html,shop.example",
        "ftp://shop.example/",
        "//shop.example/",
        "/inbox",
    ],
)
def test_any_other_is_plain_text(address):
    html = drawn(Card(title="A", link=address, link_label="Click", image=address))
    assert not within(address, HOSTS) and address in html
    assert "<a" not in html and "<img" not in html


def test_hosts_are_taken_as_people_write_them():
    host = TypeAdapter(Host).validate_python
    assert host(" HTTPS://Shop.Example/ ") == "shop.example"
    assert host("bücher.example") == "xn--bcher-kva.example"
    for wrong in ("*", "shop.example/path", "a.example; script-src *", ""):
        with pytest.raises(ValidationError, match="host alone"):
            host(wrong)
