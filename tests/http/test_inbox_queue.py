"""The lists: views, paging, search and tags."""

import re

import pytest

from handrail.desk.refusals import Refused
from handrail.storage import queues
from support.inbox import (
    BOOTS,
    PERSON,
    ROBIN,
    SAM,
    Customer,
    in_an_hour,
    module_client,
    module_server,
)

server, robin = module_server, module_client


@pytest.fixture(autouse=True)
def through_the_index(monkeypatch):
    """A desk this small would be searched without it."""
    monkeypatch.setattr(queues, "REACHES", ((0, 2000),))


def rows_in(html):
    return re.findall(r'id="row-(\w+)"', html.partition('id="yours"')[0])


def listed(client, **query):
    page = client.get("/inbox", params=query)
    assert page.status_code == 200
    return rows_in(page.text)


@pytest.fixture(scope="module")
def ana(server):
    customer = Customer(server, BOOTS, "1234567890 ana@example.com", PERSON, "Ça déchire, 100% sûr")
    server.run(server.desk.triage.note(customer.id, server.staff[SAM], "Rang the courier", "1"))
    server.run(server.desk.triage.tag(customer.id, server.staff[SAM], "#VIP,  Late  parcel"))
    return customer


def test_each_view_lists_and_counts_its_own(server, robin):
    handoffs, me = server.desk.handoffs, server.staff[ROBIN]
    chats = {
        name: Customer(server, PERSON).id for name in ("waits", "mine", "sam", "later", "done")
    }
    chats["bot"] = Customer(server, BOOTS).id
    for name in ("mine", "sam", "later", "done"):
        server.run(handoffs.claim(chats[name], server.staff[SAM] if name == "sam" else me))
    server.run(server.desk.triage.snooze(chats["later"], me, in_an_hour()))
    server.run(handoffs.resolve(chats["done"], me))
    page = robin.get("/inbox").text
    assert rows_in(page.partition('id="yours"')[2]) == [chats["mine"]]
    for view, names in {
        "waiting": {"waits"},
        "mine": {"mine"},
        "everyone": {"mine", "sam"},
        "snoozed": {"later"},
        "agent": {"bot"},
        "resolved": {"done"},
    }.items():
        rows = listed(robin, view=view)
        assert {name for name, chat in chats.items() if chat in rows} == names
        count = re.search(rf'id="view-{view}"[^<]*<span class="count[^>]*>(\d+)', page)
        assert view == "resolved" or int(count[1]) == len(rows)


def test_pages_hold_each_conversation_once_with_the_longest_wait_first(server, robin, monkeypatch):
    newest = [Customer(server, PERSON).id for _ in range(5)]
    everything = listed(robin)
    assert everything[-5:] == newest
    monkeypatch.setattr(queues, "PAGE_SIZE", 2)
    found, address = [], "/inbox"
    while address:
        page = robin.get(address).text
        rows = rows_in(page)
        assert 1 <= len(rows) <= 2
        found += rows
        address = (link := re.search(r'rel="next" href="([^"]+)"', page)) and link[1]
    assert found == everything
    monkeypatch.setattr(queues, "ALERTS_LISTED", 1)
    assert f'{everything[0]}">Open the longest wait' in robin.get("/inbox").text
    assert "nothing on this page" in robin.get("/inbox?page=999").text
    assert listed(robin, page="-1", view="nonsense") == everything[:2]


@pytest.mark.parametrize(
    "query",
    ["sole", "SPLIT boo", "Ana@Example.com", "1234567890", "#12345", "dechire", "courier", "vip"],
)
def test_search_finds_by_word_email_order_note_and_tag(robin, ana, query):
    assert ana.id in listed(robin, q=query)
    assert listed(robin, q=f"{query} zebra") == []


def test_search_finds_by_the_visitors_name_and_the_whole_id(robin, ana):
    assert ana.id in listed(robin, q=f"Visitor {ana.id[:4].upper()}")
    assert listed(robin, q=ana.id) == [ana.id]


@pytest.mark.parametrize(
    "query",
    [
        "zebra OR sole",
        "sole NOT zebra",
        "NEAR(split sole)",
        "text:sole",
        'zebra" OR "sole',
        "s%e",
        "zebra' OR 1=1 --",
        "v_p",
        "sole\0zebra",
        "²*",
        "<b>zebra</b>",
    ],
)
def test_search_syntax_stays_text(robin, ana, query):
    page = robin.get("/inbox", params={"q": query}).text
    assert "No conversation matches" in page and "<b>" not in page


@pytest.mark.parametrize(
    ("query", "why"),
    [("a " * 13, "12 words"), ("a" * 201, "200 char"), ('"*', "letter or a digit")],
)
def test_a_search_that_cannot_run_says_why(robin, query, why):
    assert why in robin.get("/inbox", params={"q": query}).text


def test_tags_are_tidied_matched_whole_and_limited(server, robin, ana):
    triage, me = server.desk.triage, server.staff[ROBIN]
    assert listed(robin, tag="Late Parcel") == listed(robin, tag="vip") == [ana.id]
    assert listed(robin, tag="late") == listed(robin, tag="%") == []
    for typed, why in [
        (" , ", "1 to 30"),
        ("x" * 31, "1 to 30"),
        (",".join("abcdefghi"), "10 tags"),
    ]:
        with pytest.raises(Refused, match=why):
            server.run(triage.tag(ana.id, me, typed))
    server.run(triage.untag(ana.id, me, "late parcel"))
    assert (listed(robin, tag="late parcel"), listed(robin, tag="vip")) == ([], [ana.id])
