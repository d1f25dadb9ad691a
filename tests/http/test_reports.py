import csv
import re
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.desk.journal import Decision
from handrail.desk.state import State
from handrail.desk.stores import load_store
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Sum
from handrail.dialogue.desk_events.triage import ClosedIdle
from handrail.dialogue.desk_events.versions import Pinned
from handrail.storage.log import Entry
from handrail.storage.tables import now
from handrail.testing import ScriptedReader
from support.desk import PERSON, SCRIPT, Customer, sql
from support.team import Client
from support.widget_desk import hire, staffed, take_over

DERIVED = ("conversations", "chats", "chat_requests", "chat_payments", "doubts")
VAGUE = "about that thing"


class PaidReader(ScriptedReader):
    async def read(self, transcript, questions):
        answers = await super().read(transcript, questions)
        return [replace(each, tokens=10, cost=Decimal("0.0001")) for each in answers]


async def add(customer, *events, store=""):
    await customer.desk.journal.append(customer.id, lambda view: Decision(events), store=store)


async def press(customer, value):
    [choice] = [x for x in (await customer.view()).pending.asked.choices if x.value == value]
    await customer.press(choice.label)
    await customer.settled()


async def chat(desk):
    names = ("paid", "left", "lost", "waits", "helped", "taken")
    paid, left, lost, waits, helped, taken = (Customer(desk, name) for name in names)
    await left.reach_read_back()
    await add(left, ClosedIdle())
    await paid.agree_to_refund()
    await paid.settled()
    await press(paid, "done")
    await desk.visitors.rate(paid.id, 4)
    await paid.say(VAGUE)  # A second chat, which stays open.
    await press(paid, "track")
    await lost.say(VAGUE)
    await add(lost, ClosedIdle())
    await waits.say(PERSON)
    await helped.say(PERSON)
    await taken.say(VAGUE)
    await Customer(desk, "trial", "outdoor.main.development").say(PERSON)
    [refund] = [each for each in await paid.events(e.CallFinished) if each.refunded]
    yen = {"key": "yen", "refunded": None, "credited": Sum(amount=500, currency="JPY")}
    unknown = refund.receipt.model_copy(update={"status": "unknown"})
    await add(waits, refund.model_copy(update=yen), refund.model_copy(update={"receipt": unknown}))
    return paid, helped, taken


@pytest.fixture(scope="module")
def server(tmp_path_factory, module_database):
    data = tmp_path_factory.mktemp("desk")
    reader = PaidReader(SCRIPT | {VAGUE: {"intent": {"track": 0.4, "refund": 0.3}}})
    with staffed(data, [load_store("outdoor", data, reader=reader)]) as server:
        server.paid, helped, taken = server.run(chat(server.desk))
        take_over(server, helped.id)("Hello")
        server.run(server.desk.handoffs.hand_back(helped.id, server.kim))
        server.run(helped.settled())
        server.run(add(helped, ClosedIdle()))
        take_over(server, taken.id)("Let me help")
        # Or those who wait would be asked for their email a second later, in the middle of a test.
        server.run(server.desk.waiting.tick())
        with Client(server) as server.admin:
            server.admin.sign_in(server.kim.email)
            yield server


def report(server, name, **filters):
    """Its rows that are not all zeros, by their first cell."""
    text = server.admin.get(f"/admin/reports/{name}.csv", params=filters).text
    _, *rows = csv.reader(text.splitlines())
    return {row[0]: row[1:] for row in rows if any(cell.strip("0.") for cell in row[1:])}


def test_each_chat_has_one_outcome(server):
    assert report(server, "versions") == {"main, version 1": ["7", "1", "3", "2", "1"]}
    assert report(server, "reasons") == {"Asked for a person": ["2"], "Staff took over": ["1"]}


def test_development_and_other_versions_are_left_out(server):
    assert report(server, "reasons", environment="development") == {"Asked for a person": ["1"]}
    assert report(server, "chats", version=2) == report(server, "chats", agent="other") == {}


def test_a_procedure_shows_where_it_lost_someone(server):
    assert report(server, "procedures") == {"Return an item": ["1", "0", "1", "0"]}
    assert report(server, "losses") == {"Reading back: refund": ["Return an item", "0", "1", "0"]}


def test_money_comes_from_good_receipts_by_currency(server):
    assert report(server, "money") == {"JPY": ["0", "500"], "USD": ["120.00", "0.00"]}


def test_waits_ratings_and_cost(server):
    assert report(server, "response-time") == {"Under a minute": ["1"], "No answer": ["1"]}
    assert report(server, "ratings") == {"4 of 5": ["1", "0"]}
    [(readings,)] = sql(server.data, "SELECT count(*) FROM events WHERE kind = 'read'")
    both = [report(server, "reader-cost", environment=each) for each in ("", "development")]
    assert sum(Decimal(row[1]) for each in both for row in each.values()) * 10_000 == readings


def test_the_page_defines_its_terms_and_needs_no_inline_style(server):
    page = server.admin.get("/admin/reports").text
    assert "in mid-request" in page and "<rect" in page and "style=" not in page
    assert re.search(r"Half within</dt><dd>\d+ s", page)
    assert "No chat began" in server.admin.get("/admin/reports?until=2020-01-01").text
    for days in (0, 90, 1500):
        since = server.desk.stores["outdoor"].today() - timedelta(days)
        assert server.admin.get(f"/admin/reports?since={since}").status_code == 200


@pytest.mark.parametrize(
    "query", ["since=soon", "since=2100-01-01", "since=2001-01-01", "until=0001-01-01", "version=x"]
)
def test_a_bad_filter_is_refused(server, query):
    for path in ("/admin/reports", "/admin/reports/chats.csv"):
        assert server.admin.get(f"{path}?{query}").status_code == 400


def test_they_are_for_admins(server):
    with Client(server) as client:
        client.sign_in(hire(server, "lee", role="staff").email)
        for path in ("/admin/reports", "/admin/reports/chats.csv"):
            assert client.get(path).status_code == 403


def test_rebuilt_rows_equal_live_ones_and_figures_survive_erasure(server):
    def rows():
        return {
            name: sorted(sql(server.data, f"SELECT * FROM {name}"), key=str) for name in DERIVED
        }

    money = report(server, "money")
    for erase in (False, True):
        if erase:
            server.run(server.desk.privacy.erase_now([server.paid.id], server.kim))
        live = rows()
        assert all(live.values())
        sql(server.data, "UPDATE conversations SET preview = 'wrong'")
        sql(server.data, "UPDATE chats SET chat = chat + 1000")
        sql(server.data, "DELETE FROM chat_payments")
        sql(server.data, "DELETE FROM doubts")
        result = CliRunner().invoke(main, ["rebuild", "--data", str(server.data)])
        assert result.output == "Rebuilt 7 conversations.\n"
        assert rows() == live
    assert report(server, "money") == money and report(server, "ratings") == {"4 of 5": ["1", "0"]}


@pytest.mark.parametrize("to, outcome", [("slack", "handed_off"), ("nowhere", "abandoned")])
def test_a_handoff_past_the_inbox_waits_for_no_answer(to, outcome):
    events = [Pinned(agent="main", environment="production", number=1)]
    events.append(e.HandedOff(reason="request", to=to))
    entries = [Entry(seq, now(), event) for seq, event in enumerate(events, 1)]
    row = State("c").after("outdoor", entries).tally.chat
    assert (row["outcome"], row["queued"]) == (outcome, False)


def test_days_are_the_stores_and_no_cell_is_a_formula(server):
    # Denver's 9 March 2025 had 23 hours: from 07:00 UTC to 06:00 UTC.
    for token, began in enumerate(["09 06:59", "09 07:00", "10 05:59", "10 06:00"]):
        customer = Customer(server.desk, str(token))
        pinned = Pinned(agent=" =1+1", environment="production", number=9)
        server.run(add(customer, e.Opened(conversation=customer.id), pinned, store="outdoor"))
        moved = "UPDATE chats SET at = ? WHERE conversation = ?"
        sql(server.data, moved, f"2025-03-{began}:00.000000", customer.id)
    days = report(server, "chats", until="2025-03-10")
    assert {day[-2:]: row[0] for day, row in days.items()} == {"08": "1", "09": "2", "10": "1"}
    [name] = report(server, "versions", since="2025-03-09", until="2025-03-09")
    assert name == "'=1+1, version 9"
