"""Statements that run on every turn.

SQLAlchemy's work around one costs ten times what SQLite takes to run it. So for SQLite each is
compiled once and then given to the driver, with the same conversions and the same errors.
"""

import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from sqlalchemy import Connection, Dialect, Select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.dml import UpdateBase
from sqlmodel import Session

Values = Mapping[str, object]
Convert = Callable[[Any], Any]


@dataclass(frozen=True, slots=True)
class _Compiled:
    sql: str
    names: Sequence[str]
    fixed: Values
    into: Sequence[tuple[int, Convert]]
    out_of: Sequence[tuple[int, Convert]]

    def arguments(self, values: Values) -> list[object]:
        given = {**self.fixed, **values} if self.fixed else values
        return _converted([given[name] for name in self.names], self.into)


class Statement:
    """It takes no list for an `IN`, and no column's default: an insert is given every value."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | UpdateBase) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def run(self, on: Session | Connection, /, *each: Values) -> None:
        """Once for each set of values. They all have the same names."""
        if not each:
            return
        connection = _connection_of(on)
        if connection.dialect.name != "sqlite":
            connection.execute(self._statement, each)
            return
        compiled = self._compile(connection.dialect, each[0])
        try:
            _driver(connection).executemany(compiled.sql, map(compiled.arguments, each))
        except sqlite3.Error as error:
            raise DBAPIError.instance(compiled.sql, None, error, sqlite3.Error) from error

    def rows(self, on: Session | Connection, /, **values: object) -> Sequence[Sequence[Any]]:
        connection = _connection_of(on)
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, values).all()
        compiled = self._compile(connection.dialect, values)
        try:
            found = _driver(connection).execute(compiled.sql, compiled.arguments(values)).fetchall()
        except sqlite3.Error as error:
            raise DBAPIError.instance(compiled.sql, None, error, sqlite3.Error) from error
        return [_converted(list(row), compiled.out_of) for row in found]

    def value(self, on: Session | Connection, /, **values: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(on, **values)), None)

    def _compile(self, dialect: Dialect, values: Values) -> _Compiled:
        if known := self._compiled.get(keys := tuple(values)):
            return known
        compiled = self._statement.compile(dialect=dialect, column_keys=keys)
        names = compiled.positiontup or []
        binds = {name: compiled.binds[name] for name in names}
        given = (binds[name].type.dialect_impl(dialect) for name in names)
        found = (each.type.dialect_impl(dialect) for each in self._statement.exported_columns)
        left_out = {column.key for column in compiled.prefetch or ()}
        known = self._compiled[keys] = _Compiled(
            compiled.string,
            names,
            {k: bind.value for k, bind in binds.items() if not (bind.required or k in left_out)},
            _placed(each.bind_processor(dialect) for each in given),
            _placed(each.result_processor(dialect, None) for each in found),
        )
        return known


def _connection_of(on: Session | Connection) -> Connection:
    if isinstance(on, Connection):
        return on
    # Asking the writer's session for its connection would start a savepoint.
    return on.bind if isinstance(on.bind, Connection) else on.connection()


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.dbapi_connection)


def _placed(conversions: Iterable[Convert | None]) -> list[tuple[int, Convert]]:
    return [(place, convert) for place, convert in enumerate(conversions) if convert]


def _converted(values: list[object], conversions: Sequence[tuple[int, Convert]]) -> list[object]:
    for place, convert in conversions:
        if values[place] is not None:
            values[place] = convert(values[place])
    return values
