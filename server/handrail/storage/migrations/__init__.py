"""Brings a database's tables up to date with Alembic."""

import threading
from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Engine

from handrail.storage.engines import for_writing

# Alembic keeps the running migration in module globals.
_one_at_a_time = threading.Lock()


class MigrationError(Exception):
    pass


def migrate(engine: Engine) -> None:
    """All in one write transaction, so that it is never half done or done twice."""
    with _one_at_a_time, for_writing(engine).begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(files(__name__)).replace("%", "%%"))
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            advice = "If a newer Handrail wrote it, upgrade this one."
            raise MigrationError(f"{error}. {advice}") from error
