"""Keeps several worker processes serving from one socket."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

import click

from handrail.cli import plain_errors

log = logging.getLogger(__name__)
RETRY_SECONDS = 2
STOP_SECONDS = 15
Work = Callable[[Callable[[str], None]], None]
"""Serves until SIGTERM, and calls its argument with the banner once it is answering."""


def supervise(work: Work, count: int) -> None:
    """Returns once interrupted. Raises `ClickException` if the workers cannot start."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[BaseProcess] = []
    try:
        # The first goes alone, so that the model is fetched and the examples learned only once.
        banner = _banner_from(_start(work, workers))
        for pipe in [_start(work, workers) for _ in range(count - 1)]:
            _banner_from(pipe)
        click.echo(banner)
        while True:
            ended = wait([worker.sentinel for worker in workers])
            dead = next(worker for worker in workers if worker.sentinel in ended)
            dead.join()
            workers.remove(dead)
            log.warning("Worker %s ended with code %s. Starting another.", dead.pid, dead.exitcode)
            try:
                _banner_from(_start(work, workers))
            except click.ClickException as error:
                log.error("%s", error.message)
                time.sleep(RETRY_SECONDS)
    except KeyboardInterrupt:
        pass
    finally:
        _stop(workers)


def _start(work: Work, workers: list[BaseProcess]) -> Connection:
    # This process has no thread, model or connection, so workers can share its loaded modules.
    forking = multiprocessing.get_context("fork")
    ours, theirs = forking.Pipe(duplex=False)
    with theirs:
        worker = forking.Process(target=_run, args=(work, theirs))
        worker.start()
        workers.append(worker)
    return ours


def _banner_from(pipe: Connection) -> str:
    with pipe:
        try:
            said: str | click.ClickException = pipe.recv()
        except EOFError:
            raise click.ClickException("A worker ended before it could serve.") from None
    if isinstance(said, click.ClickException):
        raise said
    return said


def _stop(workers: list[BaseProcess]) -> None:
    _ignore_interrupts()
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()


def _run(work: Work, pipe: Connection) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        with suppress(KeyboardInterrupt), plain_errors():
            work(pipe.send)
    except click.ClickException as error:
        _ignore_interrupts()  # The supervisor will stop it as it is ending anyway.
        pipe.send(click.ClickException(error.message))
        raise SystemExit(1) from None


def _ignore_interrupts() -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)


def _stop_with_parent() -> None:
    """Or a supervisor that is killed would leave its workers holding the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
