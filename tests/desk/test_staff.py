import asyncio
import threading
from datetime import timedelta

import pytest
from argon2 import PasswordHasher
from sqlmodel import select

from handrail.desk import logins, staff
from handrail.desk.refusals import Refused
from handrail.storage.database import open_database
from handrail.storage.tables import Login
from support.postgres import sqlite_only

pytestmark = pytest.mark.usefixtures("database")

EMAIL, PASSWORD = "robin.hale@example.com", "crème brûlée forever"


@pytest.fixture
async def db(tmp_path):
    async with open_database(tmp_path) as db:
        await staff.add_staff(db, " Robin.Hale@Example.com ", "", PASSWORD)
        yield db


@sqlite_only
async def test_only_hashes_are_stored(db, tmp_path):
    token = await logins.sign_in(db, EMAIL, PASSWORD)
    robin = (await logins.signed_in(db, token)).staff
    assert (robin.email, robin.name) == (EMAIL, "Robin")
    assert robin.password_hash.startswith("$argon2id$")
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert EMAIL.encode() in stored
    assert token.encode() not in stored and PASSWORD.encode() not in stored
    login = await db.read(lambda session: session.exec(select(Login)).one())
    assert await logins.signed_in(db, login.token_hash) is None


async def test_the_email_and_password_may_be_typed_another_way(db):
    decomposed = "cre\u0300me bru\u0302le\u0301e forever"
    assert await logins.sign_in(db, "ROBIN.HALE@example.com ", decomposed)


@pytest.mark.parametrize(
    ("email", "name", "password", "why"),
    [
        ("ROBIN.HALE@example.com", "", PASSWORD, "has an account"),
        ("sam", "", PASSWORD, "not an email address"),
        ("sam@example.com", "", "short", "10 to 256 characters"),
        ("sam@example.com", "", "x" * 257, "10 to 256 characters"),
        ("sam@example.com", "S" * 61, PASSWORD, "at most 60"),
    ],
)
async def test_a_bad_account_is_refused(db, email, name, password, why):
    with pytest.raises(Refused, match=why):
        await staff.add_staff(db, email, name, password)
    assert await staff.find_staff(db, "sam@example.com") is None


async def test_an_unknown_email_costs_a_hash_off_the_loop_like_a_wrong_password(db, monkeypatch):
    threads, verify = [], PasswordHasher.verify

    def noting_thread(*arguments):
        threads.append(threading.current_thread())
        return verify(*arguments)

    monkeypatch.setattr(PasswordHasher, "verify", noting_thread)
    for email, password in [("nobody@example.com", PASSWORD), (EMAIL, "wrong password")]:
        with pytest.raises(Refused, match=logins.NO_MATCH):
            await logins.sign_in(db, email, password)
    assert len(threads) == 2 and threading.current_thread() not in threads


async def test_signing_out_ends_one_login_and_a_new_password_all_of_that_account(db):
    await staff.add_staff(db, "sam@example.com", "Sam", PASSWORD)
    emails = (EMAIL, EMAIL, "sam@example.com")
    tokens = await asyncio.gather(*(logins.sign_in(db, email, PASSWORD) for email in emails))

    async def valid():
        return [await logins.signed_in(db, token) is not None for token in tokens]

    await logins.sign_out(db, tokens[0])
    assert await valid() == [False, True, True]
    await staff.set_password(db, EMAIL, "a different password")
    assert await valid() == [False, False, True]
    assert await staff.authenticate(db, EMAIL, PASSWORD) is None


async def test_a_password_changed_during_a_sign_in_leaves_no_login(db, monkeypatch):
    async def overtaken(*arguments):
        found = await staff.authenticate(*arguments)
        await staff.set_password(db, EMAIL, "a different password")
        return found

    monkeypatch.setattr(logins, "authenticate", overtaken)
    with pytest.raises(Refused):
        await logins.sign_in(db, EMAIL, PASSWORD)


async def test_a_login_expires(db, monkeypatch):
    monkeypatch.setattr(logins, "LOGIN_LASTS", timedelta(0))
    assert await logins.signed_in(db, await logins.sign_in(db, EMAIL, PASSWORD)) is None
