"""What the kinds of database have in common."""

import os

from sqlalchemy import Engine, Table
from sqlalchemy.dialects import postgresql

URL_VARIABLE = "HANDRAIL_DATABASE_URL"


def shared_url() -> str:
    """Empty unless the desk is on PostgreSQL."""
    return os.environ.get(URL_VARIABLE, "").strip()


def for_writing(engine: Engine) -> Engine:
    """Its transactions run one at a time, through all processes, so a check and its write agree."""
    return engine.execution_options(writes=True)


def upsert(table: Table) -> postgresql.Insert:
    """An insert that takes `ON CONFLICT`, which SQLite spells the same way."""
    return postgresql.insert(table)
