"""Writes the rows that a conversation's tally has changed."""

from collections.abc import Sequence
from functools import cache

from sqlalchemy import delete
from sqlmodel import Session

from handrail.desk.parts import Part
from handrail.desk.state import State
from handrail.storage.appends import Write
from handrail.storage.engines import upsert
from handrail.storage.log import Entry
from handrail.storage.reports import Chat, ChatApproval, ChatPayment, ChatRequest
from handrail.storage.statements import Statement
from handrail.storage.tables import Row, table_of

TABLES: tuple[type[Row], ...] = (Chat, ChatRequest, ChatPayment, ChatApproval)


class Counting(Part):
    def follow(self, state: State, entries: Sequence[Entry]) -> Write | None:
        return follow(state)


def follow(state: State) -> Write | None:
    def write(session: Session) -> None:
        for (table, _), columns in state.tally.changed.items():
            _saving(table).run(session, columns)

    return write if state.tally.changed else None


def forget(session: Session, conversation: str) -> None:
    for table in map(table_of, TABLES):
        session.connection().execute(delete(table).filter_by(conversation=conversation))


@cache
def _saving(row: type[Row]) -> Statement:
    table = table_of(row)
    insert = upsert(table)
    rest = {each.name: insert.excluded[each.name] for each in table.c if not each.primary_key}
    key = list(table.primary_key)
    return Statement(insert.on_conflict_do_update(index_elements=key, set_=rest))
