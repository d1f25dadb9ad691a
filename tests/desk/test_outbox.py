import asyncio
import logging
from datetime import timedelta

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from handrail.desk import outbox
from handrail.desk.journal import Decision
from handrail.desk.refusals import Refused
from handrail.dialogue.desk_events.triage import Released
from handrail.dialogue.events import HandedOff
from support.desk import PATIENCE, PERSON, Customer, staff
from support.destinations import (
    PUBLIC_URL,
    SECRET,
    SECRET_PATH,
    MailHost,
    Receiver,
    open_shop,
    webhook,
)

pytestmark = pytest.mark.usefixtures("database")

HANDOFFS = 'types = ["conversation.handed_off"]'


@pytest.fixture
async def receiver(monkeypatch):
    async with Receiver() as receiver:
        monkeypatch.setenv("WEBHOOK_SECRET", SECRET)
        monkeypatch.setenv("SLACK_WEBHOOK_URL", receiver.url)
        yield receiver


@pytest.fixture
async def shop(outdoor_copy, receiver):
    async with open_shop(outdoor_copy, webhook(receiver, more=HANDOFFS)) as shop:
        yield shop


async def test_a_transfer_never_alerts_nobody(outdoor_copy, receiver):
    async with MailHost() as mail:
        alerts = '[alerts.slack]\nallow_internal = true\n[alerts.email]\nto = ["team@example.com"]'
        async with open_shop(outdoor_copy, mail.settings(outdoor_copy) + alerts) as shop:
            ana = await shop.waiting_customer()
            await shop.after()
            await shop.desk.handoffs.claim(ana.id, staff(1))
            released = Released(staff=1, name="Kim", why="gone")
            await shop.desk.journal.append(ana.id, lambda view: Decision([released]))
            await shop.after(seconds=110)
            assert len(receiver.posts) == 2
            await shop.after(seconds=15)
            await shop.after(hours=1)
    titles = ["A customer needs a person", "A chat is back in the queue"]
    titles = [f"{t} at Northpeak Outfitters" for t in [*titles, "A customer is still waiting"]]
    assert [post.json["text"] for post in receiver.posts] == titles
    assert [each["subject"] for each in mail.mails] == titles
    assert mail.envelopes == [["team@example.com"]] * 3
    link = f"{PUBLIC_URL}/inbox/conversations/{ana.id}"
    for text in (receiver.posts[0].body.decode(), mail.mails[0].get_body("plain").get_content()):
        assert link in text and PERSON in text


async def test_a_customers_words_are_only_text_in_slack(outdoor_copy, receiver):
    async with open_shop(outdoor_copy, "[alerts.slack]\nallow_internal = true") as shop:
        ana = await shop.waiting_customer()
        await ana.say("<!channel> & <https://example.com|pay here>")
        await shop.after(minutes=3)
    words = receiver.posts[-1].json["blocks"][1]["text"]
    assert words["type"] == "plain_text"
    assert words["text"].endswith("&lt;!channel&gt; &amp; &lt;https://example.com|pay here&gt;")


async def test_webhooks_are_signed_and_say_what_happened(outdoor_copy, receiver):
    async with open_shop(outdoor_copy, webhook(receiver)) as shop:
        ana = Customer(shop.desk)
        await ana.agree_to_refund()
        await ana.settled()
        await ana.say(PERSON)
        await shop.desk.handoffs.claim(ana.id, staff(1))
        await shop.desk.handoffs.resolve(ana.id, staff(1))
        await shop.after()
    made, handed_off, resolved = (Webhook(SECRET).verify(p.body, p.headers) for p in receiver.posts)
    assert (made["type"], made["data"]["tool"]) == ("change.made", "refund")
    assert made["data"]["values"]["order_id"] == "1234567890"
    assert handed_off["type"] == "conversation.handed_off"
    assert handed_off["data"] == {
        "store": "outdoor",
        "conversation": ana.id,
        "url": f"{PUBLIC_URL}/inbox/conversations/{ana.id}",
        "reason": "request",
        "intent": "refund",
        "email": "ana@example.com",
        "message": PERSON,
    }
    assert (resolved["data"]["by"], resolved["data"]["staff"]) == ("staff", "Staff 1")
    with pytest.raises(WebhookVerificationError):
        Webhook(SECRET).verify(receiver.posts[0].body, receiver.posts[1].headers)


async def test_an_alert_is_stored_with_its_cause_or_not_at_all(shop):
    ana = Customer(shop.desk)
    await ana.reach_read_back()

    def fail(session):
        raise RuntimeError("the last write of the transaction")

    shop.desk.journal.followers.append(lambda state, entries: fail)
    with pytest.raises(RuntimeError):
        await shop.desk.journal.append(ana.id, lambda view: Decision([HandedOff(reason="legal")]))
    assert shop.deliveries() == [] and await ana.events(HandedOff) == []
    shop.desk.journal.followers.pop()
    await ana.say(PERSON)
    assert shop.deliveries() == [("pending",)]


async def test_it_backs_off_keeps_its_id_and_gives_up(shop, receiver):
    receiver.answers = [[503]] * 10
    await shop.waiting_customer()
    await shop.after()
    for attempts, seconds in enumerate(outbox.BACK_OFF, 1):
        await shop.after(seconds=seconds - 4)
        assert len(receiver.posts) == attempts
        await shop.after(seconds=seconds * 0.2 + 4)
    await shop.after(days=1)
    assert len(receiver.posts) == 10
    [(delivery, *outcome)] = shop.deliveries("id, status, cause")
    assert outcome == ["failed", "It answered 503 Service Unavailable."]
    assert {post.headers["webhook-id"] for post in receiver.posts} == {delivery}

    await shop.desk.outbox.retry(delivery)
    await shop.after()
    assert shop.deliveries() == [("sent",)]
    with pytest.raises(Refused):
        await shop.desk.outbox.retry(delivery)
    await shop.after(days=8)
    assert shop.deliveries() == []


async def test_retry_after_holds_back_the_whole_destination(shop, receiver):
    receiver.answers = [[429, "Retry-After: 300"]]
    await shop.waiting_customer("ana")
    await shop.waiting_customer("bo")
    await shop.after()
    await shop.after(seconds=280)
    assert len(receiver.posts) == 1
    await shop.after(seconds=21)
    assert shop.deliveries() == [("sent",)] * 2


@pytest.mark.parametrize("status", [302, 404, 410])
async def test_a_refusal_is_not_retried_nor_a_redirect_followed(shop, receiver, status, caplog):
    caplog.set_level(logging.DEBUG)
    receiver.answers = [[status, f"Location: http://127.0.0.1:{receiver.port}/elsewhere"]]
    await shop.waiting_customer()
    await shop.after()
    await shop.after(days=1)
    assert len(receiver.posts) == 1
    [(outcome, cause)] = shop.deliveries("status, cause")
    assert outcome == "failed" and str(status) in cause
    assert "failed" in caplog.text
    for secret in (SECRET, SECRET_PATH):
        assert secret not in caplog.text + str(shop.deliveries("*"))


async def test_a_slow_destination_holds_up_no_other(outdoor_copy, receiver):
    async with Receiver() as slow:
        slow.may_answer.clear()
        async with open_shop(outdoor_copy, webhook(slow, "a") + webhook(receiver, "b")) as shop:
            await shop.waiting_customer()
            await shop.desk.outbox.tick()
            await asyncio.wait_for(slow.reached.wait(), PATIENCE)
            await asyncio.wait_for(receiver.reached.wait(), PATIENCE)
            assert ("a", "pending") in shop.deliveries("destination, status")
            slow.may_answer.set()


async def test_a_destination_that_never_answers_is_tried_later(shop, receiver, monkeypatch):
    monkeypatch.setattr(outbox, "SEND_SECONDS", 0.05)
    receiver.may_answer.clear()
    await shop.waiting_customer()
    await shop.after()
    assert shop.deliveries("status, cause") == [
        ("pending", "It did not answer within 0.05 seconds.")
    ]


async def test_two_desks_on_one_database_do_everything_once(outdoor_copy, receiver):
    async with open_shop(outdoor_copy, webhook(receiver)) as one, open_shop(outdoor_copy) as two:
        customers = [await one.waiting_customer(str(number)) for number in range(6)]
        for _ in range(2):
            await asyncio.gather(one.after(minutes=3), two.after(minutes=3))
        for customer in customers:
            assert [event.kind for event in await customer.events()].count("email-asked") == 1
    sent = [(post.json["data"]["conversation"], post.json["type"]) for post in receiver.posts]
    assert len(sent) == len(set(sent)) == 12


async def test_another_desk_takes_over_when_a_lease_runs_out(shop, outdoor_copy, receiver):
    receiver.may_answer.clear()
    await shop.waiting_customer()
    await shop.desk.outbox.tick()
    await asyncio.wait_for(receiver.reached.wait(), PATIENCE)
    async with open_shop(outdoor_copy) as other:
        await other.after(seconds=30)
        assert len(receiver.posts) == 1
        receiver.reached.clear()
        other.ahead += timedelta(seconds=31)
        await other.desk.outbox.tick()
        await asyncio.wait_for(receiver.reached.wait(), PATIENCE)
        receiver.answers = [[200], [200]]
        receiver.may_answer.set()
        await other.after()
    assert shop.deliveries("status, attempts") == [("sent", 2)]


async def test_a_plugin_adds_a_notifier_and_its_errors_are_not_shown(outdoor_copy, install_plugin):
    module = install_plugin(
        "pager",
        """
        from pydantic import BaseModel
        from handrail import Provider, hookimpl

        PAGED = []

        class Settings(BaseModel):
            number: str

        class Pager:
            types = ["conversation.handed_off"]

            def __init__(self, setup):
                self.number = setup.settings.number

            async def send(self, alert):
                PAGED.append((self.number, alert.title))
                if len(PAGED) == 1:
                    raise OSError("no way to https://pager.example/s3cr3t")

        @hookimpl
        def handrail_notifier():
            return Provider(Pager, settings=Settings)
        """,
    )
    async with open_shop(outdoor_copy, '[alerts.pager]\nnumber = "7"') as shop:
        await shop.waiting_customer()
        await shop.after()
        assert shop.deliveries("cause") == [("Sending failed with OSError.",)]
        await shop.after(seconds=7)
        assert shop.deliveries() == [("sent",)]
    assert __import__(module).PAGED[-1] == (
        "7",
        "A customer needs a person at Northpeak Outfitters",
    )
