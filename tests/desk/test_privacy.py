"""Finding, exporting and erasing one customer."""

import sqlite3
from contextlib import aclosing, closing

import pytest

from handrail.desk.desk import Timing, open_desk
from handrail.desk.rebuilding import rebuild
from handrail.desk.refusals import Refused
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.visitors import PhotoSent
from handrail.dialogue.fold import fold
from handrail.storage.copying import all_tables
from handrail.storage.database import DATABASE_FILE
from support.desk import PERSON, Pause, sql, with_tool
from support.destinations import open_shop
from support.postgres import sqlite_only
from support.privacy import left_in_files, unzipped
from support.staff_calls import ADMIN, ANA, ROBIN, Chat
from support.widget import picture

pytestmark = pytest.mark.usefixtures("database")

ALERTS = '[alerts.email]\nnotifier = "email"\nto = ["team@example.com"]'
PERSONAL = [
    *ANA.values(),
    "hiking boots",
    "quillfeather",
    "zanzibar",
    "grumblesome",
    "xylophile",
    "marvellous",
    "ana.home@example.org",
]


@pytest.fixture
async def shop(outdoor_copy):
    async with open_shop(outdoor_copy, ALERTS) as shop:
        yield shop


async def leave_email(shop, chat, email):
    await chat.say(PERSON)
    await shop.after(seconds=1)
    await shop.desk.waiting.leave_email("outdoor", chat.id, email)


async def a_full_chat(shop):
    """A refund, a handoff, a photo, a note, a tag, goodwill, a mailed reply and a rating."""
    desk, ana = shop.desk, Chat(shop.desk)
    await ana.with_staff()
    await ana.run(ROBIN, "goodwill-credit", **ANA, payout="7.25")
    await desk.handoffs.hand_back(ana.id, ROBIN)
    await ana.settled()
    await ana.agree_to_refund()
    await ana.settled()
    await leave_email(shop, ana, "ana.home@example.org")
    await desk.handoffs.claim(ana.id, ROBIN)
    await ana.say("I am Ana Quillfeather")
    await desk.photos.from_customer(shop.store, ana.id, picture(), "photo")
    await desk.triage.note(ana.id, ROBIN, "She is grumblesome", "note")
    await desk.triage.tag(ana.id, ROBIN, "xylophile")
    await desk.handoffs.reply(ana.id, ROBIN, "It ships to Zanzibar Road", "reply")
    await shop.after(minutes=5)
    await desk.handoffs.resolve(ana.id, ROBIN)
    await desk.visitors.rate(ana.id, 4, "Marvellous")
    return ana


async def test_a_customer_is_found_by_their_whole_address_and_a_mention_is_told_apart(shop):
    ana, friend, other = (Chat(shop.desk, token) for token in ("ana", "friend", "other"))
    await ana.reach_read_back()
    await leave_email(shop, friend, "lee@example.com")
    await friend.say("It was a gift from Ana@Example.com")
    await other.say("I am diana@example.com, or ana@example.com.au")
    found = await shop.desk.privacy.of_customer(" ANA@example.com ")
    assert [(x.row.id, x.theirs) for x in found] == [(ana.id, True), (friend.id, False)]
    pasted = await shop.desk.privacy.of_customer("Ana Lima <ana@example.com>")
    assert [x.row.id for x in pasted] == [ana.id, friend.id]


async def test_an_export_holds_what_the_customer_saw_or_gave_and_nothing_of_staffs(shop):
    ana = await a_full_chat(shop)
    await Chat(shop.desk, "other").say("Somebody else")
    files = unzipped(await shop.desk.privacy.export([ana.id], ADMIN))
    named = {name.rpartition("/")[2]: content for name, content in files.items()}
    assert set(named) == {"README.txt", "chat.txt", "details.txt", "photo-1.jpg"}
    assert named.pop("photo-1.jpg") == sql(shop.data, "SELECT jpeg FROM photos")[0][0]
    text = b"".join(named.values()).decode()
    for theirs in ("Quillfeather", "Zanzibar", "$7.25", "Marvellous", "ana.home@example.org"):
        assert theirs in text
    calls = await ana.events(e.CallFinished)
    staffs = [x for call in calls for x in (call.key, call.receipt.id, call.note) if x]
    for hidden in ("grumblesome", "xylophile", "Somebody else", "goodwill-credit", *staffs):
        assert hidden not in text
    trail = sql(shop.data, "SELECT who, action FROM audit WHERE topic = 'privacy'")
    assert trail == [(ADMIN.name, "Exported a conversation")]


@sqlite_only
async def test_erasure_leaves_no_byte_of_the_customer_and_keeps_the_books(shop):
    ana, other = await a_full_chat(shop), Chat(shop.desk, "other")
    await other.say("A bystander")
    [(jpeg,)] = sql(shop.data, "SELECT jpeg FROM photos")
    personal, before = [*PERSONAL, jpeg[-80:]], await ana.events()
    assert left_in_files(shop.data, personal) == personal
    money = "SELECT action, amount, currency, outcome FROM audit WHERE topic = 'money'"
    books = sql(shop.data, money)
    tables = ("photos", "deliveries", "kept_mail", "return_links", "follow_ups")
    assert all(sql(shop.data, f"SELECT 1 FROM {table}") for table in tables)

    assert await shop.desk.privacy.erase_now([ana.id], ADMIN)
    await shop.after(days=1)
    assert left_in_files(shop.data, [*personal, "bystander"]) == ["bystander"]
    assert not any(sql(shop.data, f"SELECT 1 FROM {table}") for table in tables)
    assert await shop.desk.privacy.of_customer(ANA["email"]) == []
    assert sql(shop.data, money) == books and len(books) == 2

    after = await ana.events()
    assert [event.kind for event in after] == [*(event.kind for event in before), "erased"]
    goodwill, _ = [call.values for call in await ana.events(e.CallStarted) if call.changes]
    assert goodwill == {"payout": "7.25"}
    assert fold(after) == await ana.view()
    await rebuild(shop.desk.db)
    assert left_in_files(shop.data, personal) == []
    assert (await shop.desk.handoffs.row(ana.id)).erased


async def test_a_customer_can_write_again_and_only_that_is_held(shop):
    ana = await Chat(shop.desk).with_staff()
    await shop.desk.photos.from_customer(shop.store, ana.id, picture(), "photo")
    [sent] = await ana.events(PhotoSent)
    await shop.desk.privacy.erase_now([ana.id], ADMIN)
    assert await shop.desk.photos.get(sent.photo) is None
    await ana.reach_read_back()
    files = unzipped(await shop.desk.privacy.export([ana.id], ADMIN))
    text = b"".join(files.values())
    assert b"boots" in text and b"[erased]" not in text


async def test_a_watcher_in_another_process_hears_of_it(shop):
    ana = await Chat(shop.desk).with_staff()
    async with open_desk(shop.data, [shop.store], Timing(tick=3600)) as second:
        await second.privacy.tick()
        await second.conversations.view(ana.id)
        async with aclosing(second.conversations.watch(ana.id)) as watching:
            await anext(watching)
            await shop.desk.privacy.erase_now([ana.id], ADMIN)
            await second.privacy.tick()
            assert isinstance((await anext(watching))[-1].event, Erased)


async def test_nothing_is_erased_while_a_receipt_could_bring_it_back(outdoor_copy):
    pause = Pause()

    def slow(store):
        return with_tool(store, "refund", run=pause.before(store.service.tools["refund"].run))

    async with open_shop(outdoor_copy, change=slow) as shop:
        ana, idle = Chat(shop.desk), await Chat(shop.desk, "idle").with_staff()
        await ana.agree_to_refund()
        await pause.reached()
        with pytest.raises(Refused, match="A tool is running"):
            await shop.desk.privacy.erase_now([idle.id, ana.id], ADMIN)
        assert await idle.events(Erased) == []
        pause.release()
        await ana.settled()
        assert await shop.desk.privacy.erase_now([ana.id], ADMIN)


@sqlite_only
async def test_files_that_a_backup_is_reading_are_scrubbed_later(outdoor_copy, monkeypatch):
    monkeypatch.setattr("handrail.storage.sqlite.LOCK_WAIT", 0.3)
    async with open_shop(outdoor_copy) as shop:
        ana, privacy = Chat(shop.desk), shop.desk.privacy
        privacy.clock = shop.desk.outbox.clock
        await ana.say("I am Ana Quillfeather")
        with closing(sqlite3.connect(shop.data / DATABASE_FILE)) as backup:
            backup.execute("BEGIN").execute("SELECT * FROM events").fetchall()
            assert not await privacy.erase_now([ana.id], ADMIN)
        assert left_in_files(shop.data, ["quillfeather"])
        await shop.after(minutes=2)
        await privacy.tick()
        assert not left_in_files(shop.data, ["quillfeather"])


async def test_erasure_leaves_the_customer_in_no_row(shop):
    def still_held():
        rows = repr([sql(shop.data, f"SELECT * FROM {table.name}") for table in all_tables()])
        return [text for text in PERSONAL if text.lower() in rows.lower()]

    ana = await a_full_chat(shop)
    assert still_held() == list(PERSONAL)
    await shop.desk.privacy.erase_now([ana.id], ADMIN)
    assert still_held() == []


async def test_an_export_links_to_an_article_in_full(shop):
    ana = Chat(shop.desk, "ana")
    await ana.say("I read /help-articles/outdoor/returns")
    archive = await shop.desk.privacy.export([ana.id], ADMIN, public_url="https://desk.example")
    assert b"https://desk.example/help-articles/outdoor/" in b"".join(unzipped(archive).values())
