"""Times the inbox, search, a turn and reports, with few conversations stored and with many."""

import argparse
import asyncio
import itertools
import json
import os
import re
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

import httpx2
from returning import serving, write_store
from turns import handrail_chat, play

from handrail.http.access.identity import LOGIN_COOKIE
from handrail.http.inbox.words import VIEWS
from handrail.storage.engines import URL_VARIABLE
from support import history
from support.postgres import Postgres
from support.processes import staff_login

CHATS_A_SIZE = 500
TURN_SECONDS, QUIET_SECONDS = 2, 6
UNLISTED = ("reports", "search: no match", "two common words that never meet")
GROUPS = ("inbox", "search", "turn", "reports")


def pages(client, small):
    """Each address, by name. All but `UNLISTED` list a conversation at either size."""
    order, email = history.copied_order(small // 2)
    found = re.search(r'id="row-(\w+)"', client.get(f"/inbox?q={order}").text)[1]
    # Only those that fill a page at the small size, so that both sizes draw as many rows.
    shares = {f"1 in {2**n}": x for n, x in enumerate(history.COLOURS, 1) if small >> n > 50}
    searches = {"order": order, "email": email, "id": found[:8], "common word": "the"}
    searches |= {"common start": "ref", "two common words": "refund amber"}
    searches |= {"common and rare": f"the {order}", "tag as a word": "vip"}
    searches |= {f"word in {share}": colour for share, colour in shares.items()}
    return (
        {f"inbox: {view}": f"/inbox?view={view}" for view in VIEWS}
        | {"inbox: resolved, page 10": "/inbox?view=resolved&page=10"}
        | {"inbox: a conversation": f"/inbox/conversations/{found}"}
        | {f"search: {name}": f"/inbox?q={words}" for name, words in searches.items()}
        | {"search: tag": "/inbox?tag=vip", "search: no match": "/inbox?q=zebra"}
        | {"two common words that never meet": "/inbox?q=amber beige"}
        | {"reports": "/admin/reports"}
    )


def cpu_of(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def time_pages(url, login, clock, options):
    cookies, times = {LOGIN_COOKIE: login[0]}, {}
    with httpx2.Client(base_url=url, cookies=cookies, timeout=120, trust_env=False) as client:
        addresses = pages(client, options.small)
        for _, (name, address) in itertools.product(range(options.repeats), addresses.items()):
            began = clock()
            page = client.get(address).raise_for_status().text
            times.setdefault(name, []).append(1000 * (clock() - began))
            if name not in UNLISTED and 'id="row-' not in page:
                sys.exit(f"{address} lists nothing.")
    return {name: statistics.median(each) for name, each in times.items()}


def measure(store, data, login, numbers, options):
    with serving(store, data) as server:
        cpu = partial(cpu_of, server.pid)
        times = time_pages(server.url, login, cpu if options.cpu else time.perf_counter, options)
        chat = partial(handrail_chat, server.url)
        asyncio.run(play(chat, numbers, 1, 0.5))
        times["turn"] = asyncio.run(play(chat, numbers, 1, TURN_SECONDS))[1]["p50_ms"]
        before = cpu()
        time.sleep(QUIET_SECONDS)
        chores = 1000 * (cpu() - before) / QUIET_SECONDS
    return times | {"chores, CPU a second": chores, "start": 1000 * server.seconds}


def compare(folder, options):
    store, data = write_store(folder, history.ORDERS + 2 * CHATS_A_SIZE), folder / "data"
    login = asyncio.run(staff_login(data))
    played, numbers = asyncio.run(history.play(store, data)), itertools.count(history.ORDERS)
    with serving(store, data):
        pass  # The reader learns, so that neither start has to.
    measured = []
    for size in (options.small, options.large):
        history.multiply(data, played, size)
        measured.append(measure(store, data, login, numbers, options))
    small, large = measured
    return {x: (round(small[x], 1), round(large[x], 1), large[x] / (small[x] or 1)) for x in small}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=11)
    parser.add_argument(
        "--postgres",
        action="store_true",
        help=f"On a throwaway one. {URL_VARIABLE} may name an empty one instead.",
    )
    parser.add_argument("--cpu", action="store_true", help="Time pages by the server's CPU.")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        if options.postgres:
            postgres = stack.enter_context(Postgres(durable=True))
            os.environ[URL_VARIABLE] = stack.enter_context(postgres.database())
        rows = compare(Path(stack.enter_context(tempfile.TemporaryDirectory())), options)
    worst = {
        f"{group}_ratio": round(max(x[2] for name, x in rows.items() if name.startswith(group)), 2)
        for group in GROUPS
    }
    if options.json:
        print(json.dumps(worst | {"ms": {name: row[:2] for name, row in rows.items()}}))
        return
    print(f"{'ms':<30}{options.small:>10,}{options.large:>10,}")
    for name, (small, large, ratio) in rows.items():
        print(f"{name:<30}{small:>10}{large:>10}{ratio:>8.2f}")
    print(*(f"{name:<30}{ratio:>28}" for name, ratio in worst.items()), sep="\n")


if __name__ == "__main__":
    main()
