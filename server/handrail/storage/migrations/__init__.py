"""Brings a database's tables up to date with Alembic."""

import threading
from importlib.resources import files

from sqlalchemy import Connection, Engine, inspect, text

from handrail.storage.engines import for_writing

LATEST = "0002"
"""The last revision in versions/. A database that has it is opened without loading Alembic."""
# Alembic keeps the running migration in module globals.
_one_at_a_time = threading.Lock()


class MigrationError(Exception):
    pass


def migrate(engine: Engine) -> None:
    """All in one write transaction, so that it is never half done or done twice."""
    with _one_at_a_time, for_writing(engine).begin() as connection:
        if _revision(connection) != LATEST:
            _upgrade(connection)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files(__name__)).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        advice = "If a newer Handrail wrote it, upgrade this one."
        raise MigrationError(f"{error}. {advice}") from error
