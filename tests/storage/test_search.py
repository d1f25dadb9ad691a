"""A search finds the same, whether it reads the latest conversations or asks the index."""

import random
from datetime import timedelta

import pytest
from sqlalchemy import text

from handrail.storage import queues, search
from handrail.storage.database import open_database
from handrail.storage.tables import Conversation, now
from support.postgres import postgres_only

pytestmark = pytest.mark.usefixtures("database")
WORDS = ["boots", "book", "Déchiré", "ana@example.com", "ana@example.org", "#12345", "vip", "tent"]
SEARCHES = {
    "boo": {"boots", "book"},
    "dechire": {"Déchiré"},
    "ANA@example.co": {"ana@example.com"},
    "123": {"#12345"},
    "vip": {"vip", "tagged"},
    "tent": {"tent"},
    "zebra": set(),
}


def fill(session):
    """Gives what each conversation has, the latest first. Some had the tag, and lost it."""
    pick, held = random.Random(1), {}
    for number in range(60):
        id_, at = f"chat{number}", now() - timedelta(hours=number)
        held[id_] = {word for rank, word in enumerate(WORDS, 2) if pick.random() < 1 / rank}
        for word in held[id_]:
            search.add(session, id_, [f"about {word} then"])
        if number % 4 == 0:
            search.add(session, id_, [], tags=["vip"])
        tags = ",vip," * (number % 8 == 0)
        held[id_] |= {"tagged"} if tags else set()
        row = {"store": "outdoor", "seq": 1, "status": "resolved", "created": at, "updated": at}
        session.add(Conversation(id=id_, tags=tags, **row))
    return held


async def test_every_way_gives_the_latest_that_hold_all_the_words(tmp_path, monkeypatch):
    monkeypatch.setattr(queues, "PAGE_SIZE", 3)
    async with open_database(tmp_path) as db:
        held = await db.write(fill)

        async def listed(**selection):
            rows = await db.read(lambda s: queues.listed(s, queues.Selection(**selection)))
            return [row.id for row in rows]

        for reaches in [(), ((1, 1000),), ((10, 8), (20, 15))]:
            monkeypatch.setattr(queues, "REACHES", reaches)
            assert await listed(tag="vip") == ["chat0", "chat8", "chat16", "chat24"]
            for words in [[word, *more] for word in SEARCHES for more in ([], ["boo"])]:
                found = [x for x, has in held.items() if all(SEARCHES[w] & has for w in words)]
                assert await listed(words=words) == found[:4], (reaches, words)
                assert await listed(words=words, page=2) == found[3:7], (reaches, words)


@postgres_only
async def test_a_rare_word_is_not_looked_for_in_every_conversation(tmp_path, database):
    copies = """
        INSERT INTO conversations SELECT (json_populate_record(c, json_build_object(
            'id', n, 'updated', now() - n * interval '1 minute'))).*
        FROM conversations c, generate_series(1, 5000) n WHERE id = 'chat1';
        INSERT INTO search_texts (conversation, text)
        SELECT id, 'order ' || md5(id || n) FROM conversations, generate_series(1, 9) n;
        REINDEX TABLE search_texts; ANALYZE
    """
    read = (
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = :table"
    )

    def conversations_read(session):
        before = session.scalar(text(read), {"table": "conversations"})
        assert queues.listed(session, queues.Selection(words=["zebra"])) == []
        return session.scalar(text(read), {"table": "conversations"}) - before

    async with open_database(tmp_path) as db:
        await db.write(fill)
        await db.write(lambda session: session.exec(text(copies)))
        assert await db.read(conversations_read) < 1000
