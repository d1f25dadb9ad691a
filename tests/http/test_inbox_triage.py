"""Passing a conversation on, putting it aside, and what the queue does by itself."""

from datetime import timedelta

import pytest

from handrail.desk.staff import set_away
from handrail.storage.tables import now
from support.chat_socket import arrivals
from support.inbox import (
    BOOTS,
    PERSON,
    ROBIN,
    SAM,
    SLEEPING_BAG,
    Customer,
    StaffClient,
    act,
    await_content,
    hire,
    in_an_hour,
    module_client,
    module_server,
)

server, robin = module_server, module_client


@pytest.fixture
def mine(server, robin):
    """A customer whom Robin has claimed, and Robin's socket."""
    customer = Customer(server, PERSON)
    with robin.socket(customer.path) as socket:
        assert act(socket, "claim") is None
        yield customer, socket


def tidy(server, minutes):
    server.run(server.desk.triage.tidying.run(now() + timedelta(minutes=minutes)))


def test_a_transfer_alerts_its_new_owner_who_must_be_there_to_take_it(server, mine):
    customer, socket = mine
    sam = server.staff[SAM]
    assert "cannot see" in act(socket, "transfer", colleague=999)
    server.run(set_away(server.desk.db, sam, True))
    assert "Sam is away" in act(socket, "transfer", colleague=sam.id)
    server.run(set_away(server.desk.db, sam, False))
    assert act(socket, "transfer", colleague=sam.id) is None
    assert (customer.row.owner, customer.row.alert) == (sam.id, "transfer")
    assert "Sam has already claimed" in act(socket, "reply", "One more thing")


def test_a_release_keeps_the_customers_place_and_alerts_again(mine):
    customer, socket = mine
    before = customer.row.unanswered_since
    assert act(socket, "release") is None
    row = customer.row
    assert (row.status, row.waiting_since, row.alert) == ("waiting", before, "released")


def test_only_a_reopening_takes_a_resolved_conversation(mine):
    customer, socket = mine
    act(socket, "resolve")
    assert "is resolved" in act(socket, "claim")
    assert act(socket, "reopen") is None and act(socket, "reply", "One more thing") is None
    assert customer.replies() == ["One more thing"]


def test_a_snooze_ends_on_time_or_when_the_customer_writes(server, mine):
    customer, socket = mine
    assert "Choose when" in act(socket, "snooze")
    for until in ("2001-01-01T00:00Z", "9999-12-31T23:59-12:00"):
        assert "next 90 days" in act(socket, "snooze", until=until)
    act(socket, "snooze", until=in_an_hour().isoformat())
    tidy(server, 59)
    assert customer.row.snoozed_until
    tidy(server, 61)
    assert (customer.row.snoozed_until, customer.row.alert) == (None, "woke")
    assert act(socket, "snooze", until=in_an_hour().isoformat()) is None
    customer.say("Any news?")
    assert (customer.row.snoozed_until, customer.row.alert) == (None, "message")


def test_a_block_resolves_and_silences_until_it_is_lifted(server, robin):
    with arrivals(server) as arrive:
        visitor = arrive()
        visitor.say(PERSON)
        visitor.await_status("waiting")
        with robin.socket(f"/inbox/conversations/{visitor.id}") as socket:
            assert "Claim this conversation first" in act(socket, "block")
            assert act(socket, "claim") is None and act(socket, "block") is None
            visitor.await_status("resolved")
            assert "not taking messages" in str(visitor.say("Again"))
            assert act(socket, "unblock") is None
            assert "not taking messages" not in str(visitor.say("Again"))


def test_away_staff_are_not_online_and_hear_of_no_handoff(server, robin):
    alert = f'id="alert-{Customer(server, PERSON).id}'
    with robin.socket() as socket:
        for action, there in (("away", False), ("back", True)):
            assert act(socket, action) is None
            assert ("Robin" in server.desk.presence.online("outdoor")) == there
            assert (alert in robin.get("/inbox").text) == there


def test_a_claim_returns_to_the_queue_only_once_its_owner_has_gone(server, mine):
    attended, _ = mine
    lost = Customer(server, PERSON)
    server.run(server.desk.handoffs.claim(lost.id, hire(server, "gone@example.com")))
    tidy(server, 9)
    assert lost.row.status == "claimed"
    tidy(server, 11)
    assert (lost.row.status, lost.row.alert) == ("waiting", "released")
    assert attended.row.status == "claimed"


def test_idle_chats_close_unless_staff_owe_them_something(server, mine):
    answered, socket = mine
    act(socket, "reply", "Does that help?")
    with_agent, waiting, unanswered = (Customer(server, text) for text in (BOOTS, PERSON, PERSON))
    undecided = Customer(server, SLEEPING_BAG, "7770003333 lee@example.com")
    undecided.press("Yes, go ahead")
    for customer in (unanswered, undecided):
        server.run(server.desk.handoffs.claim(customer.id, server.staff[ROBIN]))
    server.run(server.desk.handoffs.reply(undecided.id, server.staff[ROBIN], "Checking", "1"))
    everyone = [with_agent, answered, waiting, unanswered, undecided]
    for minutes, closed in [(59, 0), (61, 1), (239, 1), (241, 2), (99_999, 2)]:
        tidy(server, minutes)
        assert [each for each in everyone if each.row.status == "resolved"] == everyone[:closed]


def test_the_agents_time_is_not_counted_in_the_wait(server):
    customer = Customer(server, BOOTS)
    assert customer.row.unanswered_since is None
    for _ in ("the first handoff", "one after a hand back"):
        customer.say(PERSON)
        customer.say("Hello?")
        handed_off = [entry.at for entry in customer.entries if entry.event.kind == "handed-off"]
        assert customer.row.waiting_since == handed_off[-1] > customer.row.created
        for action in (server.desk.handoffs.claim, server.desk.handoffs.hand_back):
            server.run(action(customer.id, server.staff[ROBIN]))
        assert customer.row.unanswered_since is None


def test_colleagues_see_who_views_types_and_notes_and_the_customer_does_not(server, robin):
    with arrivals(server) as arrive, StaffClient(server) as sam:
        visitor = arrive()
        visitor.say(PERSON)
        visitor.await_status("waiting")
        path = f"/inbox/conversations/{visitor.id}"
        sam.sign_in(SAM)
        with robin.socket(path) as socket:
            act(socket, "claim")
            with sam.socket(path) as other:
                await_content(socket, "Sam is viewing")
                act(other, "noting")
                await_content(socket, "Sam is typing")
                assert act(other, "note", "Between us") is None
                await_content(socket, "Between us")
            await_content(socket, r'"#company"[^>]*>\s*</hx-partial>')
            act(socket, "reply", "Out loud")
        visitor.read_until(lambda: "Out loud" in visitor.html)
        assert "Between us" not in visitor.html + arrive(visitor.token).html
