"""A real, throwaway PostgreSQL, which listens only on a socket in its own folder."""

import asyncio
import itertools
import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from handrail.storage.database import open_database

GET = Path(__file__).parents[2] / ".ci" / "get-postgres"


class Postgres:
    """`with Postgres() as server`. Without `durable` it does not wait for the disk."""

    def __init__(self, *, durable=False):
        self._durable, self._numbers = durable, itertools.count()

    def __enter__(self):
        self._programs = Path(subprocess.check_output(GET, text=True).strip())
        self.folder = Path(tempfile.mkdtemp(prefix="handrail-pg-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run(
            "initdb", "--no-sync", "--auth=trust", "-U", "desk", "-E", "UTF8", "--locale=C.UTF-8"
        )
        self.start()
        self.sql("CREATE DATABASE migrated")
        # In a thread, since the caller's may have a loop running.
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, self._migrate()).result()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-c listen_addresses= -k {self.folder} -c fsync={self._durable}"
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", options)

    def stop(self):
        """As a crash would."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, name="postgres"):
        return f"postgresql:///{name}?host={self.folder}&user=desk"

    def sql(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def database(self, *, migrated=True):
        """Gives the URL of a new one."""
        name, template = f"desk{next(self._numbers)}", "migrated" if migrated else "template1"
        self.sql(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY file_copy")
        try:
            yield self.url(name)
        finally:
            self.sql(f"DROP DATABASE {name} WITH (FORCE)")

    async def _migrate(self):
        async with open_database(self.folder, self.url("migrated")):
            pass

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )


sqlite_only = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
postgres_only = pytest.mark.parametrize("database", ["postgresql"], indirect=True)
