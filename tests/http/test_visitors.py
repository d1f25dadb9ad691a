"""Limits, blocks, context, ratings, and what a customer is told to expect."""

from datetime import datetime, timedelta

import pytest

from handrail.desk import lobby
from handrail.http.callers import network_of
from support.chat_socket import arrivals
from support.inbox import StaffClient
from support.widget import PERSON, outdoor_with, picture
from support.widget_desk import events, hire, online, staffed


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    stores = [
        outdoor_with(data, hours={}, widget={"notice": "From the file"}),
        outdoor_with(data, "queue", hours={}),
        outdoor_with(data, "strict", widget={"messages_per_minute": 2, "new_chats_per_hour": 1}),
    ]
    with staffed(data, stores) as server:
        yield server


@pytest.fixture
def arrive(server):
    with arrivals(server) as arrive:
        yield arrive


def waiting(customer):
    customer.say(PERSON)
    customer.await_status("waiting")
    return customer


def claimed(server, customer):
    server.run(server.desk.handoffs.claim(waiting(customer).id, server.kim))
    customer.await_status("claimed")
    return customer


def test_the_message_rate_holds_across_sockets(arrive):
    customer = arrive(store="strict", address="192.0.2.1")
    assert all("accepted" in customer.say(text) for text in ("one", "two"))
    again = arrive(customer.token, store="strict")
    assert "The limit is 2 messages a minute" in again.say("three")["refused"]
    assert again.ask("ping") == {"accepted": "ping"}


def test_new_chats_are_limited_by_the_address_that_the_proxy_reports(arrive):
    first = arrive(store="strict", address="192.0.2.2")
    assert "accepted" in first.say("one")
    second = arrive(store="strict", address="192.0.2.99, 192.0.2.2")
    assert "The limit is 1 an hour" in second.say("one")["refused"]
    assert "accepted" in first.say("two")
    assert "accepted" in arrive(store="strict", address="192.0.2.3").say("one")


def test_an_ipv6_household_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == "192.0.2.1"


def test_a_blocked_browser_is_refused_in_any_chat_until_it_is_unblocked(server, arrive):
    customer = claimed(server, arrive())
    server.run(server.desk.triage.block(customer.id, server.kim))
    anew = arrive(visitor=customer.visitor)
    for chat in customer, anew, arrive(customer.token):
        assert "not taking messages" in chat.say("hello?")["refused"]
    with StaffClient(server) as client:
        sent = client.post("/chat/outdoor/photos", content=picture(), headers=anew.headers)
    assert "not taking messages" in sent.json()["refused"]
    assert "accepted" in arrive().say("someone else")
    server.run(server.desk.triage.block(customer.id, server.kim, blocked=False))
    assert "accepted" in anew.say("hello?")


def test_earlier_chats_are_those_of_one_visitor_in_one_store(server, arrive):
    first = arrive()
    second, third = arrive(visitor=first.visitor), arrive(visitor=first.visitor)
    for chat in first, arrive(), arrive(visitor=first.visitor, store="queue"), second, third:
        chat.say("ana@example.com")
    visitors = server.desk.visitors
    assert server.run(visitors.earlier_chats(third.id)) == [second.id, first.id]
    server.run(server.desk.db.write(lambda session: visitors.erase(session, first.id)))
    assert server.run(visitors.earlier_chats(third.id)) == [second.id]


def test_context_opens_no_chat_and_is_logged_only_when_it_changes(server, arrive):
    customer = arrive()
    assert "accepted" in customer.ask("context", values={"page": "/boots"})
    assert events(server, customer.id) == []
    customer.say("hello")
    for page in "/boots", "/cart":
        arrive(customer.token).ask("context", values={"page": page})
    assert "2,000" in customer.ask("context", values={"page": "x" * 1997})["refused"]
    logged = [event.values for event in events(server, customer.id, "context-set")]
    assert logged == [{"page": "/boots"}, {"page": "/cart"}]


def test_a_chat_is_rated_once_and_a_message_into_a_closed_chat_reopens_it(server, arrive):
    customer = claimed(server, arrive())
    assert "refused" in customer.ask("rating", score=5)
    server.run(server.desk.handoffs.resolve(customer.id, server.kim))
    customer.await_region("offer", "How was this chat?")
    assert "How was this chat?" in arrive(customer.token, customer.updates[-1]["seq"]).html
    assert "refused" in customer.ask("rating", score=6)
    assert "accepted" in customer.ask("rating", score=4, comment=" Quick! ")
    assert "refused" in customer.ask("rating", score=1)
    [rated] = events(server, customer.id, "rated")
    assert (rated.score, rated.comment) == (4, "Quick!")

    ended = customer.updates[-1]["seq"]
    customer.say("one more thing")
    customer.await_question(after=ended)
    assert (customer.updates[-1]["status"], customer.region("offer")) == ("agent", "")


def test_a_place_in_the_queue_is_promised_only_while_someone_is_on_duty(
    server, arrive, monkeypatch
):
    monkeypatch.setattr(lobby, "QUEUE_EVERY", 0.05)
    first, second = waiting(arrive(store="queue")), waiting(arrive(store="queue"))
    assert "Our team is away" in second.region("outlook")
    assert "in line" not in second.html
    assert "Waiting for a person" not in second.html
    with online(server, server.kim):
        second.await_region("outlook", "number 2 in line")
        assert "Kim is online" in second.region("outlook")
        server.run(server.desk.handoffs.claim(first.id, server.kim))
        second.await_region("outlook", "next in line")
    second.await_region("outlook", "Our team is away")
    assert "in line" not in second.region("outlook")


def test_opening_time_reaches_a_silent_customer(tmp_path):
    store = outdoor_with(tmp_path, hours={"open": ["Mon-Fri 9:00-17:00"]})
    with staffed(tmp_path, [store]) as server, arrivals(server) as arrive:
        at = datetime(2027, 1, 4, 8, 59, tzinfo=store.settings.time_zone)
        server.desk.waiting.clock = lambda: at
        with online(server, server.kim):
            customer = arrive()
            server.run(server.desk.lobby.tick())
            customer.ask("ping")
            assert "Kim" not in customer.region("who")
            at += timedelta(minutes=1)
            customer.await_region("who", "Kim is online")


def test_only_the_inbox_keeps_compression_buffers(server, arrive):
    assert arrive().socket.protocol.extensions == []
    with StaffClient(server) as client, client.signed_in_at_desk(server.kim).socket() as inbox:
        assert [each.name for each in inbox.protocol.extensions] == ["permessage-deflate"]


def test_typing_shows_both_ways_but_not_for_a_private_note(server, arrive):
    customer, presence = claimed(server, arrive()), server.desk.presence

    async def typing(who):
        presence.typing(customer.id, who)

    customer.ask("typing")
    assert presence.is_typing(customer.id, "customer")
    server.run(typing(server.kim.id))
    customer.ask("ping")
    assert "is typing" not in customer.html
    server.run(typing("staff"))
    customer.await_region("activity", "is typing")
    server.run(server.desk.handoffs.reply(customer.id, server.kim, "Hello", "1"))
    customer.read_until(lambda: customer.region("activity") == "")


def test_private_notes_reach_neither_socket_nor_transcript(server, arrive):
    customer = claimed(server, arrive())
    server.run(server.desk.triage.note(customer.id, server.kim, "between us", "1"))
    server.run(server.desk.handoffs.reply(customer.id, server.kim, "for you", "2"))
    customer.read_until(lambda: "for you" in customer.html)
    with StaffClient(server) as client:
        transcript = client.get("/chat/outdoor/transcript", headers=customer.headers).text
        assert client.get("/chat/outdoor/transcript").status_code == 404
    assert "Kim: for you" in transcript
    assert "between us" not in transcript + customer.html + arrive(customer.token).html


def test_a_transcript_links_to_an_article_in_full(server, arrive):
    customer = claimed(server, arrive())
    said = "See /help-articles/outdoor/returns or https://shop.example/help-articles/a"
    server.run(server.desk.handoffs.reply(customer.id, server.kim, said, "1"))
    with StaffClient(server) as client:
        transcript = client.get("/chat/outdoor/transcript", headers=customer.headers).text
    assert said.replace("See ", f"See {server.url}") in transcript


def test_an_admin_pins_removes_and_restores_the_notice(server, arrive):
    customer = arrive()
    assert "From the file" in customer.region("pinned")

    def pin(client, **form):
        form = {"csrf": client.csrf, "store": "outdoor", **form}
        status = client.post("/admin/notice", data=form).status_code
        server.run(server.desk.lobby.tick())
        customer.ask("ping")
        return status, customer.region("pinned").removeprefix('<p dir="auto">')

    with StaffClient(server) as kim, StaffClient(server) as lee:
        kim.sign_in(server.kim.email)
        lee.sign_in(hire(server, "lee", role="staff").email)
        assert pin(lee, text="Mine") == (403, "From the file</p>")
        assert pin(kim, text="x" * 301) == (400, "From the file</p>")
        assert pin(kim, text="<b>Snow\r\ndelays") == (303, "&lt;b&gt;Snow delays</p>")
        assert pin(kim, text="Snow", instead="remove") == (303, "")
        assert pin(kim, instead="restore") == (303, "From the file</p>")
