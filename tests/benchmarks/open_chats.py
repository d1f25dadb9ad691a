"""Times active chats beside thousands that are open and idle, and weighs the server."""

import argparse
import asyncio
import itertools
import json
import multiprocessing
import random
import resource
import sys
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from returning import Chat, serving, turns_of, write_store
from turns import MOST_CHATS_A_SECOND, handrail_chat, play, usage_of

from support.processes import inbox_socket, staff_login

PING_EVERY, ANSWER_WITHIN = 25, 10
"""As in the widget's socket.js."""
OPENED_AT_ONCE, QUIET_SECONDS = 50, 10
PERSON = "I'd like to talk to a person"


async def stay_open(url, number, options, opening, opened):
    async with AsyncExitStack() as stack:
        async with opening:
            chat = await stack.enter_async_context(Chat(url, "deflate"))  # As browsers offer.
            await chat.say(PERSON if number % 100 < options.waiting else turns_of(number)[0])
        opened.release()
        await asyncio.sleep(random.Random(number).uniform(0, PING_EVERY))
        while True:
            await chat.socket.send('{"kind": "ping"}')
            async with asyncio.timeout(ANSWER_WITHIN):
                while "accepted" not in json.loads(await chat.socket.recv()):
                    pass
            await asyncio.sleep(PING_EVERY)


async def hold_chats(url, options, ready):
    opening, opened = asyncio.Semaphore(OPENED_AT_ONCE), asyncio.Semaphore(0)
    async with asyncio.TaskGroup() as group:
        for number in range(options.chats):
            group.create_task(stay_open(url, number, options, opening, opened))
        for _ in range(options.chats):
            await opened.acquire()
        ready.set()


async def watch_inbox(url, login, options, ready):
    async def watch(view):
        async with inbox_socket(url, login, view=view) as socket:
            async for _ in socket:
                ready.set()

    views = itertools.cycle(["waiting", "agent"])
    await asyncio.gather(*map(watch, itertools.islice(views, options.inboxes)))


@contextmanager
def beside(work):
    """In a process of its own, so that it holds up none of the timed customers."""
    forking = multiprocessing.get_context("fork")
    ready = forking.Event()
    (process := forking.Process(target=lambda: asyncio.run(work(ready)))).start()
    try:
        while process.is_alive() and not ready.wait(1):
            pass
        yield
        if not process.is_alive():
            sys.exit("A socket was closed, or a ping went unanswered.")
    finally:
        process.kill()
        process.join()


def measure(folder, options):
    store = write_store(folder, int((4 * options.seconds + 10) * MOST_CHATS_A_SECOND))
    login, numbers = asyncio.run(staff_login(folder / "data")), itertools.count()
    with serving(store, folder / "data") as server:
        # Only now, so that the server has had to raise its own.
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

        def p95(customers, seconds=options.seconds):
            playing = play(partial(handrail_chat, server.url), numbers, customers, seconds)
            return asyncio.run(playing)[1]["p95_ms"]

        def loads():
            times = {"one_customer": p95(1), "crowd": p95(options.customers)}
            with beside(partial(watch_inbox, server.url, login, options)):
                return times | {"crowd_and_inboxes": p95(options.customers)}

        p95(2, seconds=1)
        without = loads()
        figures = {"chats": options.chats, "rss_mb_with_none": usage_of(server.pid)[0]}
        with beside(partial(hold_chats, server.url, options)):
            _, before = usage_of(server.pid)
            time.sleep(QUIET_SECONDS)
            busy = (usage_of(server.pid)[1] - before) / QUIET_SECONDS
            among = loads()
            figures |= {"rss_mb": usage_of(server.pid)[0], "idle_cpu_percent": round(100 * busy, 1)}
    for load in without:
        figures[f"{load}_p95_ms"] = [without[load], among[load]]
    return figures | {"p95_ratio": round(max(among[x] / without[x] for x in without), 2)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=5000)
    parser.add_argument("--waiting", type=int, default=10, help="Percent that ask for a person.")
    parser.add_argument("--customers", type=int, default=50)
    parser.add_argument("--inboxes", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=10, help="For each load.")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(Path(folder), options)
    lines = (f"{name:<26}{value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
