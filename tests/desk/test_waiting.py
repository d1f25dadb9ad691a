import re
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest

from handrail.desk.journal import Decision
from handrail.desk.refusals import Refused
from handrail.dialogue.desk_events.triage import Noted
from handrail.dialogue.desk_events.waiting import EmailAsked, EmailLeft
from handrail.storage.tables import now
from support.desk import PERSON, Customer, sql, staff
from support.destinations import PUBLIC_URL, MailHost, open_shop
from support.staff_calls import ADMIN, BAG, LEE, SLEEPING_BAG, Chat

pytestmark = pytest.mark.usefixtures("database")

KIM = staff(1)


@pytest.fixture
async def host():
    async with MailHost() as host:
        yield host


@pytest.fixture
async def shop(outdoor_copy, host):
    async with open_shop(outdoor_copy, host.settings(outdoor_copy)) as shop:
        yield shop


async def leaves_email(shop, token="ana", email="ana@example.com"):
    customer = await shop.waiting_customer(token)
    await shop.after()
    await shop.desk.waiting.leave_email("outdoor", customer.id, email)
    return customer


async def reply(shop, customer, text):
    await shop.desk.handoffs.claim(customer.id, KIM)
    await shop.desk.handoffs.reply(customer.id, KIM, text, uuid4().hex)


def words(mail):
    return mail.get_body("plain").get_content()


async def test_a_customer_is_never_told_to_wait_while_nobody_is_on_duty(shop):
    ana = await shop.waiting_customer()
    await shop.after()
    await shop.after(hours=1)
    [asked] = await ana.events(EmailAsked)
    assert asked.why == "nobody-there" and asked.label
    assert "Nobody from our team is online" in asked.text and "Leave your email" in asked.text


async def test_out_of_hours_it_says_when_in_the_stores_own_words(outdoor_copy):
    settings = (
        f'[hours]\nopen = "daily 9-5"\nholidays = ["{(now() - timedelta(2)).date()} to '
        f'{(now() + timedelta(2)).date()}"]\n[lines]\nwait.closed = "Zzz. Back {{{{ when }}}}."'
    )
    async with open_shop(outdoor_copy, settings) as shop:
        with shop.desk.presence.seated(KIM):
            ana = await shop.waiting_customer()
            await shop.after()
        [asked] = await ana.events(EmailAsked)
    assert re.match(r"Zzz\. Back on \w+day at 9:00\sAM Mountain Time\. Leave", asked.text)


async def test_two_minutes_without_an_answer_even_after_a_claim(shop):
    shop.store.settings.hours.usual_reply = "within an hour"
    with shop.desk.presence.seated(KIM):
        ignored, claimed, answered = [await shop.waiting_customer(name) for name in "abc"]
        await shop.desk.handoffs.claim(claimed.id, KIM)
        await reply(shop, answered, "Hello")
        await shop.after(seconds=100)
        assert await ignored.events(EmailAsked) == []
        await shop.after(seconds=21)
    for customer, whys in [(ignored, ["no-answer"]), (claimed, ["no-answer"]), (answered, [])]:
        assert [asked.why for asked in await customer.events(EmailAsked)] == whys
    assert "We usually reply within an hour." in (await ignored.events(EmailAsked))[0].text


async def test_a_store_that_can_send_no_mail_promises_none(outdoor_copy):
    async with open_shop(outdoor_copy, change=lambda store: replace(store, back_ends=[])) as shop:
        ana = Customer(shop.desk)
        await ana.reach_read_back()
        await ana.say(PERSON)
        await shop.after()
        [asked] = await ana.events(EmailAsked)
        assert "mail" not in asked.text and "@" not in asked.text and not asked.label
        with pytest.raises(Refused, match="can't take an email"):
            await shop.desk.waiting.leave_email("outdoor", ana.id, "ana@example.com")
        await reply(shop, ana, "Hello")
        await shop.after(hours=1)
        assert shop.deliveries() == []


async def test_unseen_replies_come_in_one_mail_and_no_private_note_with_them(shop, host):
    ana = await leaves_email(shop)
    await reply(shop, ana, "Seen already")
    await shop.desk.waiting.saw(ana.id, 10**6)
    note = Noted(staff=1, name="Kim", text="A private note", client_id="n")
    await reply(shop, ana, "First")
    await shop.desk.journal.append(ana.id, lambda view: Decision([note]))
    await reply(shop, ana, "Second")
    await shop.desk.handoffs.resolve(ana.id, KIM)
    await shop.after(seconds=100)
    assert host.mails == []
    await shop.after(seconds=21)
    await shop.after(hours=1)
    [mail] = host.mails
    assert host.envelopes == [["ana@example.com"]] and "help@northpeak" in mail["reply-to"]
    assert re.search(r"Staff 1:\s+First\s+Second", words(mail))
    for form in (words(mail), mail.get_body("html").get_content()):
        assert not any(text in form for text in ("Seen already", "private", PERSON))


async def test_what_was_seen_or_answered_is_not_mailed(shop, host):
    looked, wrote = await leaves_email(shop, "a"), await leaves_email(shop, "b")
    for customer in (looked, wrote):
        await reply(shop, customer, "Hello")
    await shop.after(seconds=60)
    await shop.desk.waiting.saw(looked.id, (await looked.view()).seq)
    await wrote.send("Thanks")
    await shop.after(hours=1)
    assert host.mails == []


async def test_a_mail_links_to_an_article_in_full(shop, host):
    await reply(shop, await leaves_email(shop), "See /help-articles/outdoor/returns")
    await shop.after(minutes=3)
    assert f"See {PUBLIC_URL}/help-articles/outdoor/returns" in words(host.mails[0])


async def test_the_link_opens_one_chat_for_a_week_and_is_not_stored(shop, host):
    ana, waiting = await leaves_email(shop), shop.desk.waiting
    await reply(shop, ana, "Hello")
    await shop.after(minutes=3)
    [token] = re.findall(rf"{PUBLIC_URL}/chat/outdoor/return#(\S+)", words(host.mails[0]))
    assert token not in str(shop.deliveries("*") + sql(shop.data, "SELECT * FROM return_links"))
    await shop.after(days=6)
    assert await waiting.conversation_for("outdoor", token) == ana.id
    assert await waiting.conversation_for("other", token) is None
    assert await waiting.conversation_for("outdoor", token[1:]) is None
    shop.ahead += timedelta(days=1)
    assert await waiting.conversation_for("outdoor", token) is None


async def test_an_address_is_used_only_if_left_or_matched_to_an_order(shop, host):
    typed = await shop.waiting_customer("typed")
    await typed.send("my neighbour is bo@example.com")
    wrong = Customer(shop.desk, "wrong")
    message = "order 1234567890 broke, eve@example.com"
    answers = {"intent": "refund", "order_id": "1234567890", "email": "eve@example.com"}
    shop.store.reader.script[message] = answers
    await wrong.say(message)
    assert [e.receipt.status for e in await wrong.events() if e.kind == "call-finished"]
    matched = Customer(shop.desk, "matched")
    await matched.reach_read_back()
    for customer in (typed, wrong, matched):
        await reply(shop, customer, "Hello")
    await shop.after(minutes=3)
    assert host.envelopes == [["ana@example.com"]]


async def test_the_form_cannot_be_used_to_spam_a_stranger(outdoor_copy, host):
    async with open_shop(outdoor_copy, host.settings(outdoor_copy) + "daily_limit = 2") as shop:
        spellings = ["eve@example.com", "E.ve@example.com", "eve+1@example.com"]
        customers = [await leaves_email(shop, each, each) for each in spellings]
        await shop.after(minutes=3)
        assert host.mails == []
        for customer in customers:
            await reply(shop, customer, "Hello")
        await shop.after(minutes=3)
        await shop.after(hours=23)
        assert len(host.mails) == 2
        await shop.after(hours=1, minutes=1)
        assert len(host.mails) == 3


async def test_the_form_refuses_clearly(shop):
    ana, leave = await shop.waiting_customer(), shop.desk.waiting.leave_email
    for conversation in (ana.id, "no such chat"):
        with pytest.raises(Refused, match="can't take an email"):
            await leave("outdoor", conversation, "ana@example.com")
    await shop.after()
    with pytest.raises(Refused, match="doesn't look like"):
        await leave("outdoor", ana.id, "ana@example.com\nBcc: bo@example.com")
    for name in "aabc":
        await leave("outdoor", ana.id, f"{name}@example.com")
    with pytest.raises(Refused, match="can't be changed again"):
        await leave("outdoor", ana.id, "d@example.com")
    assert [left.email[0] for left in await ana.events(EmailLeft)] == ["a", "b", "c"]


@pytest.mark.parametrize("approved", [True, False])
async def test_the_outcome_of_an_approval_is_mailed(shop, host, approved):
    shop.store.reader.script[SLEEPING_BAG] = BAG
    lee = Chat(shop.desk)
    key = await lee.ask_above_the_ceiling()
    await shop.after()
    assert "lee@example.com" in (await lee.events(EmailAsked))[0].text
    before = await lee.lines()
    await lee.decide(ADMIN, key, approved)
    await shop.after(minutes=3)
    outcome = list(filter(None, (await lee.lines())[len(before) :]))
    assert host.envelopes == [["lee@example.com"]]
    assert outcome and all(line in words(host.mails[0]) for line in outcome)
    assert before[-1] not in words(host.mails[0])


async def test_an_order_that_staff_look_up_gives_no_address(shop, host):
    chat = await Chat(shop.desk).with_staff(ADMIN)
    outcome = await chat.submit(ADMIN, "look-up-order", **LEE)
    assert outcome.result.receipt.status == "ok"
    await shop.desk.handoffs.reply(chat.id, ADMIN, "Hello", "1")
    await shop.after(minutes=3)
    assert host.mails == []
