import re
from types import SimpleNamespace
from typing import get_args

import pytest
from markupsafe import Markup

from handrail import Field, Slot
from handrail.dialogue.events import CallFinished, CallStarted, Receipt, Source
from handrail.http.inbox import words
from handrail.service.receipts import CallStatus
from handrail.service.steps import HandoffReason
from support.inbox import (
    BOOTS,
    INSTRUCTION,
    PERSON,
    ROBIN,
    SAM,
    SLEEPING_BAG,
    UNCLEAR,
    Customer,
    StaffClient,
    module_server,
)

server = module_server


@pytest.fixture(scope="module")
def read(server):
    """The text of one part of a customer's page, as a fresh load shows it."""
    with StaffClient(server) as client:
        client.sign_in()

        def read(customer, part, view="waiting"):
            ends = {"lines": '<div id="unsent">', "row": "</a>"}
            start = f"row-{customer.id}" if part == "row" else part
            pattern = rf'id="{start}"[^>]*>(.*?){ends.get(part, "</section>")}'
            html = client.get(customer.path, params={"view": view}).text
            found = re.search(pattern, html, re.DOTALL)
            return found and Markup(found[1].replace("<", " <")).striptags()

        yield read


def test_every_reason_and_receipt_has_plain_words():
    assert set(words.REASONS) == set(get_args(HandoffReason))
    assert set(words.RECEIPTS) == set(get_args(CallStatus))
    assert set(words.SOURCES) >= set(get_args(Source))


def test_a_policy_check_does_not_read_as_a_change_made():
    call = CallStarted(step="1", tool="refund", values={}, key="k", probe=True)
    receipt = Receipt(id="r", started="2026-01-01T00:00Z", milliseconds=1, status="ok")
    label, _ = words.outcome(call, CallFinished(key="k", tool="refund", receipt=receipt))
    assert (words.call_title(call), label) == ("Policy check: refund", "Would be allowed")


def test_the_secret_fields_of_a_form_are_left_out():
    fields = [Field("city", "City"), Field("code", "Code", secret=True)]
    service = SimpleNamespace(intents={}, slots={"proof": Slot("proof", "proof", form=fields)})
    call = CallStarted(step="1", tool="t", values={"proof": {"city": "Oslo", "code": "1"}}, key="k")
    assert words.Names(service).given(call) == [("Proof", "Oslo")]
    assert words.Names(None).given(call) == [("Proof", "Hidden")]


def test_a_refund_that_needs_approval_is_summed_up(server, read):
    customer = Customer(server, SLEEPING_BAG, "7770003333 lee@example.com")
    customer.press("Yes, go ahead")
    for shown in ("lee@example.com", "Return an item", "Needs approval"):
        assert shown in read(customer, "row")
    assert re.search("staff must approve.*250", read(customer, "why"))
    assert f"Return an item In progress {SLEEPING_BAG}" in read(customer, "wants")
    assert "Order number 7770003333 From what they wrote" in read(customer, "values")
    assert "Amount $310.00 From “Look up order”" in read(customer, "values")
    assert re.search("Refund Needs approval.*Look up order Done", read(customer, "calls"))
    assert re.search(r"Order 7770003333.*\$189.00", read(customer, "order"))
    assert re.search(
        r"Look up order Done.*Receipt \w{32}.*Yes, go ahead \(pressed\) No .*Pressed Yes, go ahead"
        r".*agreed to the read-back.*Refund Needs approval.*Handed to staff: needs approval",
        read(customer, "lines"),
    )

    for action in (server.desk.handoffs.claim, server.desk.handoffs.resolve):
        server.run(action(customer.id, server.staff[ROBIN]))
    assert "Handled by staff" in read(customer, "wants")
    assert "7770003333" in read(customer, "values")


def test_details_that_a_look_up_refused_are_marked(server, read):
    customer = Customer(server, BOOTS, "1234567890 sam@example.com", PERSON)
    assert "1234567890 Not accepted" in read(customer, "values")
    assert re.search("Details not accepted.*sam@example.com", read(customer, "calls"))


def test_an_unclear_and_flagged_conversation_shows_guesses_and_its_owner(server, read):
    customer = Customer(server, UNCLEAR, INSTRUCTION, PERSON)
    server.run(server.desk.handoffs.claim(customer.id, server.staff[SAM]))
    assert "Asked for a person Flagged with Sam" in read(customer, "row", "everyone")
    assert "tried to instruct" in read(customer, "flags")
    assert UNCLEAR in read(customer, "wants")
    assert "“Return an item” or “Track an order”" in read(customer, "wants")
    assert "nothing was changed" in read(customer, "calls")


def test_a_conversation_outlives_its_store(server, read, monkeypatch):
    customer = Customer(server, BOOTS, "1234567890 ana@example.com", PERSON)
    monkeypatch.delitem(server.desk.stores, "outdoor")
    assert "outdoor" in read(customer, "row")
    assert "Order id 1234567890" in read(customer, "values")
