from datetime import UTC, datetime, timedelta, timezone

import pytest
from sqlalchemy import bindparam, insert, select
from sqlalchemy.exc import IntegrityError

from handrail.storage.statements import Statement
from handrail.storage.tables import Staff, table_of

staff = table_of(Staff)
ADD = Statement(insert(staff))
ROBIN = {
    "email": "robin@example.com",
    "name": "Robin",
    "password_hash": "x",
    "role": "staff",
    "stores": ["outdoor"],
    "disabled": False,
    "away": True,
    "created": datetime(2026, 3, 1, 9, 30, tzinfo=timezone(timedelta(hours=2))),
}


async def test_it_writes_and_reads_what_sqlalchemy_does(db):
    await db.write(lambda session: ADD.run(session, ROBIN, ROBIN | {"email": "b", "stores": None}))
    query = select(staff).where(staff.c.created > bindparam("since")).order_by("id").limit(5)
    since = {"since": datetime(2026, 3, 1, 7, 29, tzinfo=UTC)}
    ours = await db.glance(lambda session: Statement(query).rows(session, **since))
    theirs = await db.read(lambda session: session.connection().execute(query, since).all())
    assert [repr(tuple(row)) for row in ours] == [repr(tuple(row)) for row in theirs]
    assert len(ours) == 2
    assert theirs[0]._asdict() == ROBIN | {"id": 1}


async def test_a_broken_constraint_is_sqlalchemys_error_and_quotes_no_value(db):
    with pytest.raises(IntegrityError) as raised:
        await db.write(lambda session: ADD.run(session, ROBIN, ROBIN))
    assert "Robin" not in str(raised.value)
    assert await db.glance(Statement(select(staff.c.id)).value) is None
