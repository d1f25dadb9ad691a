"""The copilot, through the real SDK and the inbox's socket."""

import json

import pytest

from handrail.desk import customer_view
from handrail.desk.journal import Decision
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.visitors import ContextSet
from handrail.testing import ScriptedReader
from support.cases import answers, looks_up, with_a_model
from support.hosted import KEY, FarEnd, Reply
from support.inbox import PERSON, ROBIN, SCRIPT, Customer, StaffClient, act, staffed_server
from support.staff_calls import ANA


@pytest.fixture(scope="module")
def far_end():
    far_end = FarEnd()
    yield far_end
    far_end.stop()


@pytest.fixture(scope="module")
def client(tmp_path_factory, far_end):
    data = tmp_path_factory.mktemp("desk")
    store = with_a_model("outdoor", data, far_end, ScriptedReader(SCRIPT))
    with staffed_server(data, store) as server, StaffClient(server) as client:
        client.sign_in()
        yield client


@pytest.fixture
def ana(client, far_end):
    far_end.requests.clear()
    return Customer(client.server, PERSON, "You owe me $999")


def ask(client, customer, task, text=""):
    """The page once the answer is in."""
    with client.socket(customer.path) as socket:
        assert act(socket, task, text) is None
    client.server.run(client.server.desk.research.idle())
    return client.get(customer.path).text


def events(customer, kind):
    return [entry.event for entry in customer.entries if isinstance(entry.event, kind)]


def test_its_look_ups_are_logged_in_the_staff_members_name_and_tell_the_customer_nothing(
    client, far_end, ana
):
    before = list(customer_view.shown((x.seq, x.event) for x in ana.entries))
    far_end.replies += [
        looks_up("look-up-order", **ANA),
        looks_up("refund", **ANA),
        answers("Yes."),
    ]
    page = ask(client, ana, "ask", "Was it delivered?")
    (call,), (finished,) = events(ana, e.CallStarted), events(ana, e.CallFinished)
    assert (call.tool, call.staff.staff) == ("look-up-order", client.server.staff[ROBIN].id)
    assert finished.receipt.status == "ok" and finished.receipt.id in page and "Yes." in page
    assert "not allowed" in json.dumps(far_end.requests[-1].body["messages"][-1])
    assert "Sign as the care team." in far_end.requests[0].instructions
    assert list(customer_view.shown((x.seq, x.event) for x in ana.entries)) == before
    # What a model chose to look at never fills in a refund's form.
    assert ANA["order_id"] not in client.get(f"{ana.path}/tools/goodwill-credit").text


def test_a_draft_stays_text_is_not_sent_and_has_its_unheld_amount_flagged(client, far_end, ana):
    draft = "<img src=x> We refund $120.00, and nine hundred ninety-nine dollars."
    far_end.replies += [looks_up("look-up-order", **ANA), answers(draft)]
    page = ask(client, ana, "draft")
    assert "&lt;img src=x&gt;" in page and "<img src=x>" not in page
    assert "holds “<bdi>999 dollars</bdi>”." in page and ana.replies() == []


def test_it_is_sent_no_context_no_secret_field_and_no_card_number(client, far_end, ana):

    private = [
        ContextSet(values={"page": "a-private-page"}),
        e.CustomerSaid(text="Code: hidden", client_id="c", seen=0, filled={"code": "a-reference"}),
    ]
    client.server.run(client.server.desk.journal.append(ana.id, lambda view: Decision(private)))
    with client.socket(ana.path) as socket:
        act(socket, "note", "A known grumbler")
    far_end.replies += [answers("A summary."), answers("A draft.")]
    ask(client, ana, "summarize")
    ask(client, ana, "draft", "Their card is 4242 4242 4242 4242")
    summary, draft = (json.dumps(request.body) for request in far_end.requests)
    assert "You owe me" in summary and "grumbler" in summary and "grumbler" not in draft
    assert not [x for x in ("a-private-page", "a-reference", "4242 4242") if x in summary + draft]


def test_a_failure_is_a_sentence_without_the_key(client, far_end, ana):
    far_end.replies += [Reply(status=401)]
    page = ask(client, ana, "summarize")
    assert "check the key in TEST_KEY." in page and KEY not in page


def test_a_request_can_be_cancelled(client, far_end, ana):
    far_end.usual = Reply(hangs=True)
    with client.socket(ana.path) as socket:
        assert act(socket, "ask", " ") == "Type your question first."
        act(socket, "summarize")
    client.post(f"{ana.path}/runs/{ana.view.beside[0]}/cancel", data={"csrf": client.csrf})
    client.server.run(client.server.desk.research.idle())
    assert "It was cancelled." in client.get(ana.path).text


def test_larkfields_copilot_can_read_but_cannot_open_an_incident(tmp_path, far_end):
    store = with_a_model("larkfield", tmp_path, far_end, ScriptedReader(SCRIPT))
    far_end.replies += [answers("No.")]
    with staffed_server(tmp_path, store) as server, StaffClient(server) as client:
        client.sign_in()
        ask(client, Customer(server, PERSON), "ask", "Is there an incident?")
    offered = {tool["name"] for tool in far_end.requests[-1].body["tools"]}
    assert "list-held-orders" in offered and not {"open-incident", "give-credit"} & offered


def test_the_daily_cap_is_a_sentence(tmp_path, far_end):
    store = with_a_model("outdoor", tmp_path, far_end, ScriptedReader(SCRIPT), daily_cap="0.0001")
    with staffed_server(tmp_path, store) as server, StaffClient(server) as client:
        client.sign_in()
        assert "daily cap of $0.0001" in ask(client, Customer(server, PERSON), "summarize")
