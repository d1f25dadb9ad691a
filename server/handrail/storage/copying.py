"""Copies a whole desk from one database to an empty one."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from sqlalchemy import Connection, Table, func, insert, select

import handrail.storage as storage
from handrail.storage.database import StorageError
from handrail.storage.tables import Row

ROWS_AT_ONCE = 500


def all_tables() -> list[Table]:
    """Each after those that it refers to."""
    for module in iter_modules(storage.__path__):
        import_module(f"{storage.__name__}.{module.name}")
    return Row.metadata.sorted_tables


def count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def copy(source: Connection, target: Connection, progress: Callable[[int], object]) -> None:
    """Each is in one transaction, so the copy is of one moment, and arrives whole or not at all."""
    tables = all_tables()
    if used := [table.name for table in tables if count(target, table)]:
        raise StorageError(f"The new database is not empty: it has {used[0]}. Use a fresh one.")
    for table in tables:
        streamed = select(table).execution_options(yield_per=ROWS_AT_ONCE)
        for rows in source.execute(streamed).mappings().partitions(ROWS_AT_ONCE):
            target.execute(insert(table), [dict(row) for row in rows])
            progress(len(rows))
        if count(source, table) != count(target, table):
            raise StorageError(f"Not all of {table.name} arrived, so nothing was kept.")
        serial = table.autoincrement_column
        if serial is not None and target.dialect.name == "postgresql":
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            target.execute(select(func.setval(sequence, func.max(serial))))
