"""Writes new events with all that follows from them, for many conversations at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection
from sqlmodel import Session

from handrail.storage import leases, log, postgres, rows
from handrail.storage.database import session_on

Write = Callable[[Session], object]
"""Writes other rows in the transaction of an append."""


@dataclass(frozen=True, slots=True)
class Append:
    events: list[dict[str, object]]
    row: rows.Columns
    hold_lease: dict[str, object] | None
    drop_lease: bool
    also: Sequence[Write]
    sender: str


def write_appends(connection: Connection, appends: Sequence[Append]) -> None:
    log.extend(connection, [event for append in appends for event in append.events])
    rows.save(connection, [append.row for append in appends])
    leases.hold(connection, [append.hold_lease for append in appends if append.hold_lease])
    leases.drop(connection, [append.row["id"] for append in appends if append.drop_lease])
    if connection.dialect.name == "postgresql":
        postgres.announce(connection, appends[0].sender, {append.row["id"] for append in appends})
    if extras := [also for append in appends for also in append.also]:
        with session_on(connection) as session:
            for also in extras:
                also(session)
