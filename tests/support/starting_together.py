"""A program: for each FOLDER URL pair, several processes open that desk at the same moment.

They are forked, so that Handrail is imported once.
"""

import asyncio
import multiprocessing
import sys
from pathlib import Path

import psycopg  # noqa: F401

from handrail.storage.database import open_database

PROCESSES = 3


async def start(data, url, together):
    together.wait(60)
    async with open_database(Path(data), url):
        pass


if __name__ == "__main__":
    forking = multiprocessing.get_context("fork")
    for desk in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
        opening = (*desk, forking.Barrier(PROCESSES))
        processes = [
            forking.Process(target=lambda *each: asyncio.run(start(*each)), args=opening)
            for _ in range(PROCESSES)
        ]
        for process in processes:
            process.start()
        for process in processes:
            process.join()
        print(*(process.exitcode for process in processes))
