"""Saved replies and their variables."""

import re

import pytest

from support.inbox import BOOTS, PERSON, Customer, act, module_client, module_server

server, robin = module_server, module_client


def save(client, name, text, **more):
    form = {"csrf": client.csrf, "name": name, "text": text, **more}
    return client.post("/inbox/replies", data=form, follow_redirects=True)


def offered(client, customer):
    return dict(client.get(f"{customer.path}/replies").json())


def test_variables_are_filled_only_with_what_was_accepted(server, robin):
    save(robin, "/Late Parcel", "{{my_name}} at {{ Store }}: {{order id}}, {{email}}, {{date}}")
    known = Customer(server, BOOTS, "1234567890 ana@example.com", PERSON)
    filled = offered(robin, known)["late-parcel"]
    assert filled == "Robin at Northpeak Outfitters: 1234567890, ana@example.com, {{date}}"
    refused = Customer(server, BOOTS, "1234567890 sam@example.com", PERSON)
    assert "{{order id}}" in offered(robin, refused)["late-parcel"]
    with robin.socket(known.path) as socket:
        act(socket, "claim")
        assert act(socket, "reply", filled) == "Fill in {{date}} before you send this."
    assert known.replies() == []


def test_a_stores_own_reply_comes_first_and_can_be_edited_and_deleted(server, robin):
    customer = Customer(server, PERSON)
    save(robin, "bye", "Shared")
    page = save(robin, "bye", "Ours", store="outdoor").text
    assert offered(robin, customer)["bye"] == "Ours"
    ours = re.findall(r'edit=(\d+)" aria-label="Edit /bye"', page)[-1]
    save(robin, "bye", "Reworded", store="outdoor", id=ours)
    assert offered(robin, customer)["bye"] == "Reworded"
    save(robin, "", "", id=ours, delete="")
    assert offered(robin, customer)["bye"] == "Shared"


@pytest.mark.parametrize(
    ("name", "text", "more", "why"),
    [
        ("taken", "My words", {}, "already a reply called /taken"),
        ("what?", "My words", {}, "letters, digits or hyphens"),
        ("open", "My words {{order_id}", {}, "between double braces"),
        ("elsewhere", "My words", {"store": "nowhere"}, "no such store"),
        ("stale", "My words", {"id": "999"}, "has been deleted"),
    ],
)
def test_a_refused_reply_says_why_and_keeps_its_text(robin, name, text, more, why):
    save(robin, "taken", "First")
    page = save(robin, name, text, **more)
    assert page.status_code == 422 and why in page.text and f">{text}</textarea>" in page.text
