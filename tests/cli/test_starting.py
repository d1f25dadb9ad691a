import asyncio
import subprocess
import sys

from handrail.reading.local.model_files import find_model
from handrail.storage.database import open_database

SLOW_TO_LOAD = {"alembic", "anthropic", "huggingface_hub", "jwt", "psycopg", "stripe"}
PROGRAM = """
import signal, sys, click
from handrail.cli import main

def ready(banner):
    print(*sys.modules)
    signal.raise_signal(signal.SIGINT)

click.echo = ready
main()
"""


async def make_database(data):
    async with open_database(data):
        pass


def test_a_restart_loads_no_slow_library_that_the_store_does_without(tmp_path):
    asyncio.run(make_database(tmp_path))
    find_model(None)
    command = [sys.executable, "-c", PROGRAM, "serve", "outdoor", "--port", "0", "--data", tmp_path]
    loaded = set(subprocess.check_output(command, text=True, timeout=300).split())
    assert "onnxruntime" in loaded
    assert not loaded & SLOW_TO_LOAD
