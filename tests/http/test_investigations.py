"""Staff investigate beside a chat, and read the run's card and brief."""

import re

import pytest

from handrail.desk import customer_view
from support.cases import BROKEN, HELD, with_a_case
from support.inbox import BOOTS, PERSON, Customer, StaffClient, act, await_content, staffed_server
from support.staff_calls import ANA


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    data = tmp_path_factory.mktemp("desk")
    with staffed_server(data, with_a_case(data)) as server, StaffClient(server) as client:
        client.sign_in()
        yield client


def investigate(client, customer, tool="flow", **typed):
    boxes = {f"box.{name}": text for name, text in typed.items()}
    return client.post(f"{customer.path}/investigations/{tool}", data={"csrf": client.csrf} | boxes)


def settled_page(client, customer):
    client.server.run(client.server.desk.research.idle())
    return client.get(customer.path).text


def test_one_step_gives_a_brief_and_the_agents_chat_goes_on_untouched(client):
    ana = Customer(client.server, BOOTS, *ANA.values())

    def chat():
        return ana.view.pending, list(customer_view.shown((x.seq, x.event) for x in ana.entries))

    before = chat()
    assert investigate(client, ana).status_code == 204
    page = settled_page(client, ana)
    parts = ["Decision", "Reply to the customer", "Actions", "Evidence"]
    assert re.findall("<h4>(.*?)</h4>", page) == parts
    (receipt,) = re.findall(r'href="#(receipt-\w+)"', page)
    assert f'id="{receipt}"' in page and "Scans decide." in page
    assert "Partial" not in page and "<b>that" not in page
    assert before[0] and chat() == before


def test_a_chat_that_names_no_order_asks_for_one_and_a_failure_marks_the_brief(client):
    sam = Customer(client.server, PERSON)
    assert 'name="box.order_id"' in investigate(client, sam).text
    assert "aria-invalid" in investigate(client, sam, order_id="12", email="").text
    investigate(client, sam, order_id=BROKEN, email="sam@example.com")
    page = settled_page(client, sam)
    assert "Partial brief." in page and "Nothing came from: policy." in page


def test_an_action_is_about_its_own_briefs_order(client):
    ana = Customer(client.server, PERSON)
    investigate(client, ana, **ANA)
    (action,) = re.findall(r'hx-get="([^"]+/goodwill-credit[^"]*)"', settled_page(client, ana))
    investigate(client, ana, order_id=BROKEN, email="sam@example.com")
    assert f'value="{ANA["order_id"]}"' in client.get(action).text


def test_a_change_cannot_be_run_this_way(client):
    ana = Customer(client.server, PERSON)
    assert investigate(client, ana, "goodwill-credit", **ANA, payout="5").status_code == 409


def test_the_card_is_live_and_the_run_can_be_cancelled_once(client):
    lee = Customer(client.server, PERSON)
    with client.socket(lee.path) as socket:
        investigate(client, lee, order_id=HELD, email="lee@example.com")
        await_content(socket, r"(?s)<strong>Policy</strong>.*Running")
    cancel = f"{lee.path}/runs/{lee.view.beside[0]}/cancel"
    assert client.post(cancel, data={"csrf": client.csrf}).status_code == 204
    page = settled_page(client, lee)
    assert "The run was cancelled." in page and "Stopped" in page and "/cancel" not in page
    assert client.post(cancel, data={"csrf": client.csrf}).status_code == 409


def test_a_restart_leaves_no_run_running(client):
    lee = Customer(client.server, PERSON)
    with client.socket(lee.path) as socket:
        investigate(client, lee, order_id=HELD, email="lee@example.com")
        await_content(socket, "<strong>Policy</strong>")
    client.server.restart()
    assert "It was stopped." in client.get(lee.path).text and lee.view.beside == ()


def test_without_a_key_the_copilot_says_what_is_needed(client):
    ana = Customer(client.server, PERSON)
    assert "ANTHROPIC_API_KEY" in client.get(ana.path).text
    with client.socket(ana.path) as socket:
        assert "ANTHROPIC_API_KEY" in act(socket, "summarize")
