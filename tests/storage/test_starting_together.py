import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

from handrail.storage.database import DATABASE_FILE, open_database

PROGRAM = Path(__file__).parents[1] / "support" / "starting_together.py"


def test_processes_that_start_at_once_all_migrate_each_kind_of_database(tmp_path, postgres):
    with postgres.database(migrated=False) as url:
        command = [sys.executable, "-P", PROGRAM, tmp_path / "a", "", tmp_path / "b", url]
        assert subprocess.check_output(command, text=True).splitlines() == ["0 0 0"] * 2


async def test_a_new_file_that_another_process_is_setting_up_is_waited_for(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        (timer := threading.Timer(0.3, other.rollback)).start()
        try:
            async with open_database(tmp_path):
                pass
        finally:
            timer.join()
        other.execute("SELECT * FROM events").close()
        assert other.execute("PRAGMA journal_mode").fetchall() == [("wal",)]
