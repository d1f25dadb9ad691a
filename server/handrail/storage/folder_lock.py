"""Keeps a restore and a server out of the same data folder. A process that dies lets go."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class FolderInUse(OSError):
    pass


@contextmanager
def holding(data: Path, *, alone: bool = False) -> Iterator[None]:
    """The lock is on the folder itself, so it outlasts the deletion of every file in it."""
    folder = os.open(data, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            running = f"Handrail is running on {data}. Stop it first."
            raise FolderInUse(running if alone else f"{data} is being restored.") from None
        yield
    finally:
        os.close(folder)
