"""Kills the server at random moments while customers refund and staff reply, then audits it."""

import argparse
import asyncio
import gc
import json
import multiprocessing
import os
import random
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from fault_audit import FAULTS, audit
from fault_clients import Reader, Shared, play, stock_shop
from fault_patches import SAFEGUARDS, slow_the_shop

from handrail.desk.desk import Timing, open_desk
from handrail.desk.stores import load_store
from handrail.http import app
from handrail.http.server import Server, address_of, listen
from handrail.http.templates import environment
from handrail.storage.engines import URL_VARIABLE
from support.desk import Customer, outdoor
from support.postgres import Postgres
from support.processes import staff_login

FORK = multiprocessing.get_context("fork")
TIMING = Timing(lease=0.5)
"""Shorter than the usual 5 seconds, or one lease would outlast many servers."""
WHILE_STARTING = 0.1
MOST_ACKS_A_LIFE = 6


def serve(store, data, listener, shared, without):
    slow_the_shop(shared)
    for name in without:
        SAFEGUARDS[name]()
    app.open_desk = partial(open_desk, timing=TIMING)
    stores = [load_store(store, data, reader=Reader())]
    Server(app.create_app(data, stores), lambda: None).run([listener])


async def warm_up(data):
    """Loads once, before any fork, the modules and templates that every server will need."""
    for name in environment.list_templates():
        environment.get_template(name)
    data.mkdir()
    async with open_desk(data, [outdoor(data)]) as desk:
        await (ana := Customer(desk)).agree_to_refund()
        await ana.settled()
    Server(app.create_app(data, []), lambda: None).config.load()


def await_a_moment(shared, chance):
    """Mostly counted in acknowledgements, so that a slow machine kills busy servers too."""
    if chance.random() < WHILE_STARTING:
        time.sleep(chance.uniform(0, 0.3))
        return
    goal = shared.acknowledged.value + chance.randint(1, MOST_ACKS_A_LIFE)
    deadline = time.monotonic() + 10
    while shared.acknowledged.value < goal and time.monotonic() < deadline:
        time.sleep(0.005)
    time.sleep(chance.uniform(0, 0.1))


def run(data, options):
    store = stock_shop(data, orders=100 + options.kills * MOST_ACKS_A_LIFE)
    login, shared, chance = asyncio.run(staff_login(data)), Shared(), random.Random(options.seed)
    gc.collect()
    gc.freeze()
    with listen("127.0.0.1", 0) as listener, ExitStack() as processes:

        def start(target, *arguments):
            (process := FORK.Process(target=target, args=arguments)).start()
            return process

        start_server = partial(start, serve, store, data, listener, shared, options.without)
        clients = start(play, address_of(listener), login, shared, options, data / "seen.json")
        processes.callback(clients.kill)
        kills, deadline = 0, time.monotonic() + options.seconds
        while kills < options.kills and time.monotonic() < deadline and clients.is_alive():
            with ExitStack() as life:
                life.callback((server := start_server()).join)
                life.callback(server.kill)
                await_a_moment(shared, chance)
                assert server.is_alive(), "the server died by itself"
            kills += 1
        server = start_server()
        processes.callback(server.join)
        processes.callback(server.terminate)
        shared.over.value = True
        clients.join()
        assert clients.exitcode == 0, "the clients failed"
    seen = json.loads((data / "seen.json").read_text())
    found = asyncio.run(audit(data, load_store(store, data, reader=Reader()), seen))
    return {"kills": kills, **found, "recoveries": shared.recoveries.value}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument(
        "--without", choices=SAFEGUARDS, nargs="+", default=[], help="turn these off"
    )
    parser.add_argument("--customers", type=int, default=8, help="how many chat at once")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop killing by then")
    parser.add_argument("--patience", type=float, default=60, help="seconds after the last kill")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    os.environ.pop(URL_VARIABLE, None)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        asyncio.run(warm_up(Path(folder) / "warm"))
        if options.database == "postgresql":
            postgres = stack.enter_context(Postgres(durable=True))
            os.environ[URL_VARIABLE] = stack.enter_context(postgres.database())
        figures = run(Path(folder), options)
    lines = (f"{name:16}{count:8}" for name, count in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))
    return any(figures[name] for name in FAULTS)


if __name__ == "__main__":
    sys.exit(main())
