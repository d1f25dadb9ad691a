"""All that is particular to PostgreSQL."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Collection
from itertools import islice

from sqlalchemy import Connection, Engine, create_engine, event, text

log = logging.getLogger(__name__)
WRITE_LOCK = 0x48616E6472
CHANNEL = "handrail"
IDS_A_NOTICE = 200
"""A payload stops at 8,000 bytes."""
QUIET_SECONDS = 10
RETRY_SECONDS = 0.5
_NOTIFY = text("SELECT pg_notify(:channel, :payload)")
# A process that hangs inside a write must not hold every other one up for good.
_SETTINGS = "-c timezone=UTC -c lock_timeout=10s -c idle_in_transaction_session_timeout=60s"
_OPTIONS: dict[str, str | int] = {
    "connect_timeout": 5,
    "tcp_user_timeout": 15_000,
    "keepalives_idle": 10,
    "application_name": "handrail",
}


def engine_for(url: str) -> Engine:
    """`url` goes to libpq as it is, so every form that psql takes will do."""
    import psycopg

    engine = create_engine(
        "postgresql+psycopg://",
        creator=lambda: psycopg.connect(_conninfo(url)),
        hide_parameters=True,
    )
    event.listen(engine, "begin", _begin)
    return engine


def has_other_users(engine: Engine) -> bool:
    """Whether Handrail has any other connection to this database."""
    others = (
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        " AND application_name = 'handrail' AND pid <> pg_backend_pid()"
    )
    with engine.connect() as connection:
        return bool(connection.exec_driver_sql(others).scalar())


def announce(connection: Connection, sender: str, conversations: Collection[str]) -> None:
    """Other processes hear of it when, and only if, the transaction commits."""
    left = iter(conversations)
    while batch := list(islice(left, IDS_A_NOTICE)):
        connection.execute(_NOTIFY, {"channel": CHANNEL, "payload": " ".join([sender, *batch])})


async def listen(url: str, own: str) -> AsyncGenerator[list[str] | None, None]:
    """The conversations that others have added to. None on each connection: any may have been."""
    import psycopg

    while True:
        try:
            connecting = psycopg.AsyncConnection.connect(_conninfo(url), autocommit=True)
            async with await connecting as connection:
                await connection.execute("LISTEN handrail")
                yield None
                while True:
                    async for notice in connection.notifies(timeout=QUIET_SECONDS):
                        sender, *conversations = notice.payload.split() or [own]
                        if sender != own:
                            yield conversations
                    await connection.execute("SELECT 1")  # Only a write finds a dead connection.
        except psycopg.Error as error:
            log.warning("Not hearing from other processes, for now: %s", type(error).__name__)
            await asyncio.sleep(RETRY_SECONDS)


def _conninfo(url: str) -> str:
    """Keeps the URL's own `options`, which may name the schema."""
    from psycopg.conninfo import conninfo_to_dict, make_conninfo

    options = f"{conninfo_to_dict(url).get('options', '')} {_SETTINGS}".strip()
    return make_conninfo(url, options=options, **_OPTIONS)


def _begin(connection: Connection) -> None:
    if connection.get_execution_options().get("writes"):
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITE_LOCK})")
