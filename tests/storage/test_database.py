import asyncio
from datetime import UTC

import pytest
from sqlalchemy import event, insert, text
from sqlalchemy.exc import IntegrityError
from sqlmodel import select

from handrail.storage.database import StorageError, open_database
from handrail.storage.tables import Staff, now, table_of
from support.postgres import postgres_only, sqlite_only

pytestmark = pytest.mark.usefixtures("database")


def add(email, name="Kim"):
    def change(session):
        session.add(row := Staff(email=email, name=name, password_hash=""))
        session.flush()
        return row

    return change


async def emails(db):
    return sorted(await db.read(lambda session: session.exec(select(Staff.email)).all()))


@sqlite_only
async def test_commits_are_durable_and_keys_are_checked(db):
    def pragmas(session):
        names = ("journal_mode", "synchronous", "foreign_keys")
        return [session.scalar(text(f"PRAGMA {name}")) for name in names]

    assert await db.write(pragmas) == ["wal", 2, 1]


@postgres_only
async def test_the_options_in_a_url_join_the_desks_own(db, tmp_path):
    url = f"{db.url}{'&' if '?' in db.url else '?'}options=-cwork_mem%3D9MB"
    both = text("SELECT current_setting('work_mem'), current_setting('lock_timeout')")
    async with open_database(tmp_path, url) as tuned:
        found = await tuned.read(lambda session: session.connection().execute(both).one())
    assert tuple(found) == ("9MB", "10s")


async def test_rows_stay_readable_outside_their_session(db):
    written = await db.write(add("a"))
    read = await db.read(lambda session: session.get(Staff, written.id))
    assert (read.email, read.created, read.created.tzinfo) == ("a", written.created, UTC)


async def test_writes_that_wait_together_share_one_commit(db):
    commits = []
    event.listen(db._engine, "commit", commits.append)
    await asyncio.gather(*(db.write(add(str(number))) for number in range(30)))
    assert (len(commits), len(await emails(db))) == (1, 30)


async def test_a_failed_write_keeps_nothing_and_spoils_no_other(db):
    def half_done(session):
        add("half")(session)
        session.commit()
        raise ValueError("no")

    changes = [add("a"), half_done, add("a"), add("b")]
    outcomes = await asyncio.gather(*map(db.write, changes), return_exceptions=True)
    assert [type(each) for each in outcomes] == [Staff, ValueError, IntegrityError, Staff]
    assert await emails(db) == ["a", "b"]


async def test_items_are_written_together_and_only_the_bad_one_fails(db):
    batches = []

    def add_all(connection, emails):
        batches.append(emails)
        rows = [{"email": e, "name": "", "password_hash": "", "created": now()} for e in emails]
        connection.execute(insert(table_of(Staff)), rows)

    writes = [db.write_together(add_all, email) for email in "abac"]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert batches[0] == list("abac")
    assert [outcome is None for outcome in outcomes] == [True, True, False, True]
    assert await emails(db) == list("abc")


@sqlite_only
async def test_a_full_database_acknowledges_only_what_it_kept(db):
    def fill_up(session):
        session.exec(text("PRAGMA max_page_count = 1"))
        add("huge", "x" * 100_000)(session)

    changes = {"a": add("a"), "huge": fill_up, "b": add("b")}
    outcomes = await asyncio.gather(*map(db.write, changes.values()), return_exceptions=True)
    assert isinstance(outcomes[1], StorageError)
    assert "full" in str(outcomes[1])
    assert await emails(db) == [each.email for each in outcomes if isinstance(each, Staff)]
    await db.write(add("later"))
    assert "later" in await emails(db)


async def test_a_caller_that_goes_away_does_not_stop_the_writer(db):
    gone = asyncio.create_task(db.write(add("a")))
    staying = asyncio.create_task(db.write(add("b")))
    await asyncio.sleep(0)
    gone.cancel()
    assert (await asyncio.wait_for(staying, 10)).email == "b"
