"""Each release's backup is restored by today's code, and must be whole."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from sqlalchemy import create_engine, inspect, select
from sqlalchemy.pool import NullPool

from handrail.cli import main
from handrail.desk import logins
from handrail.desk.desk import Timing, open_desk
from handrail.desk.rehearsal import rehearse
from handrail.desk.scripts.reading import read_scripts
from handrail.dialogue.events import EVENT_JSON
from handrail.measuring.playing import play
from handrail.storage.copying import all_tables
from handrail.storage.database import DATABASE_FILE, open_database
from handrail.storage.versions import Agent, Version
from handrail.testing import ScriptedReader
from releases.contents import chat_in, found_by, reports_of
from releases.folders import ARCHIVE, CONTENTS, stores_of
from support.desk import Customer

NO_CHORES = Timing(tick=3600)
"""What falls due depends on today's date."""


@pytest.fixture
def restored(release, database, tmp_path):
    data = tmp_path / "data"
    result = CliRunner().invoke(main, ["restore", str(release / ARCHIVE), "--data", str(data)])
    assert result.exit_code == 0, result.output
    contents = json.loads((release / CONTENTS).read_text("utf-8"))
    return SimpleNamespace(data=data, stores=stores_of(release, data), **contents)


@pytest.fixture
def original(release, tmp_path):
    """The database as the release left it."""
    with ZipFile(release / ARCHIVE) as archive:
        return archive.extract(DATABASE_FILE, tmp_path / "original")


async def test_it_holds_and_shows_all_that_it_did(restored, original):
    """A migration that reshapes a table has to say here what became of its rows."""
    tables = {table.name: table for table in all_tables()}

    def check(session):
        with create_engine(f"sqlite:///{original}", poolclass=NullPool).connect() as then:
            for name, count in restored.rows.items():
                query = select(
                    *(tables[name].c[x["name"]] for x in inspect(then).get_columns(name))
                )
                rows, now = then.execute(query).all(), session.execute(query).all()
                assert len(now) == count and [row for row in rows if row not in now] == [], name
        assert {each: chat_in(session, each) for each in restored.chats} == restored.chats
        assert {each: found_by(session, each) for each in restored.searches} == restored.searches
        for store, recorded in restored.reports.items():
            reports = reports_of(session, restored.stores[store], *restored.days)
            assert list(lost(recorded, reports)) == [], store

    async with open_database(restored.data) as db:
        await db.read(check)


async def test_it_goes_on_where_it_stopped(restored):
    async with open_desk(restored.data, restored.stores.values(), NO_CHORES) as desk:
        token = await logins.sign_in(desk.db, *restored.login)
        assert (await logins.signed_in(desk.db, token)).staff.role == "admin"

        texts = select(Version.store, Version.text).union(select(Agent.store, Agent.draft))
        for store, text in await desk.db.read(lambda session: session.execute(texts).all()):
            assert (await desk.versions.build(store, text)).service.intents

        store, number, email, total = restored.imported_order
        order = await restored.stores[store].back_ends[0].find_order(number, email)
        assert str(order.total) == total

        unanswered = await Customer(desk, *restored.unanswered).settled()
        assert unanswered.pending and unanswered.status == "agent"

        customer = Customer(desk, *restored.read_back["chat"])
        shop = restored.stores[customer.store].back_ends[0]
        before = await shop.ledger()
        for _ in range(2):
            await customer.say(restored.read_back["yes"])
        *earlier, paid = await shop.ledger()
        assert (earlier, str(paid.amount)) == (before, restored.read_back["pays"])


def test_no_field_of_an_event_is_dropped_in_reading(original):
    with closing(sqlite3.connect(original)) as database:
        bodies = [body for (body,) in database.execute("SELECT body FROM events")]
    assert bodies
    for body in bodies:
        stored, read = json.loads(body), EVENT_JSON.validate_json(body).model_dump(mode="json")
        assert read["version"] > stored["version"] or list(lost(stored, read)) == [], body


async def test_its_stores_pass_their_own_checks(release):
    played = []
    for store in stores_of(release, None).values():
        articles, problems = store.library.folder
        assert (len(articles), problems) == (len(list(store.folder.glob("articles/*"))), [])
        if (store.folder / "tests").exists():
            for script in read_scripts(store.folder, store.service):
                played.append(await play(script, rehearse(store.folder, ScriptedReader())))
    assert played and [each.failures for each in played if each.failures] == []


def lost(then, now):
    """What `now` lacks or has otherwise. It may have more keys, and longer lists."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from lost(value, now[key]) if key in now else [key]
    elif isinstance(then, list) and isinstance(now, list) and len(now) >= len(then):
        for pair in zip(then, now, strict=False):
            yield from lost(*pair)
    elif then != now:
        yield then, now
