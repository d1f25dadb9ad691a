"""Plays the five-turn return against the real server, a bare socket and, if given, Rasa."""

import argparse
import asyncio
import itertools
import json
import os
import re
import secrets
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path

import httpx2
from returning import Chat, order_of, serving, turns_of, write_store
from websockets.asyncio.client import connect

MOST_CHATS_A_SECOND = 200
ASIDES = {
    'value="refund"': "Return an item",
    'value="damaged"': "Damaged or faulty",
    "Just to check": "Yes",
    "need a clear yes": "Yes, go ahead",
}


async def play(open_chat, numbers, customers, seconds):
    """Each customer holds chat after chat, and finishes the one that they are in."""
    times, chats, began = [], [], time.perf_counter()

    async def customer():
        while time.perf_counter() - began < seconds:
            chats.append(number := next(numbers))
            async with open_chat() as say:
                for text in turns_of(number):
                    sent = time.perf_counter()
                    await say(text)
                    times.append(1000 * (time.perf_counter() - sent))

    await asyncio.gather(*(customer() for _ in range(customers)))
    return chats, {
        "turns_per_s": round(len(times) / (time.perf_counter() - began), 1),
        "p50_ms": round(statistics.median(times), 2),
        "p95_ms": round(statistics.quantiles(times, n=20)[-1], 2),
    }


@asynccontextmanager
async def handrail_chat(url):
    async with Chat(url) as chat:

        async def say(text):
            # A question that the script lacks is answered, and timed as part of the same turn.
            while text:
                asked = (await chat.say(text))["content"]
                text = next((answer for sign, answer in ASIDES.items() if sign in asked), "")

        yield say


@asynccontextmanager
async def bare_chat(port):
    async with connect(f"ws://127.0.0.1:{port}/", proxy=None, compression=None) as socket:

        async def say(text):
            await socket.send(text)
            await socket.recv()

        yield say


@asynccontextmanager
async def rasa_chat(client):
    sender = secrets.token_hex(8)

    async def say(text):
        message = {"sender": sender, "message": text}
        (await client.post("/webhooks/rest/webhook", json=message)).raise_for_status()

    yield say


async def alone_and_together(open_chat, options):
    numbers = itertools.count()
    warming, _ = await play(open_chat, numbers, 2, 1)
    single, alone = await play(open_chat, numbers, 1, min(options.seconds, 5))
    crowd, together = await play(open_chat, numbers, options.customers, options.seconds)
    return [*warming, *single, *crowd], together | {"one_customer_p50_ms": alone["p50_ms"]}


def usage_of(pid):
    """Its peak resident megabytes, and its seconds of CPU."""
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return round(peak / 1024), (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure_handrail(folder, options):
    store = write_store(folder, int((options.seconds + 6) * MOST_CHATS_A_SECOND))
    with serving(store, folder / "data") as server:
        _, at_start = usage_of(server.pid)
        chats, figures = asyncio.run(
            alone_and_together(partial(handrail_chat, server.url), options)
        )
        peak, cpu = usage_of(server.pid)
    with closing(sqlite3.connect(folder / "data/stores/outdoor/sandbox.sqlite3")) as shop:
        refunded = [number for (number,) in shop.execute("SELECT number FROM ledger")]
    if sorted(refunded) != sorted(order_of(number)[0] for number in chats):
        unpaid = [turns_of(number) for number in chats if order_of(number)[0] not in refunded]
        sys.exit(f"{len(chats)} chats ended in {len(refunded)} refunds. Unpaid: {unpaid[:5]}")
    cpu_ms = round(1000 * (cpu - at_start) / (5 * len(chats)), 2)
    return figures | {"rss_mb": peak, "cpu_ms_per_turn": cpu_ms, "chats": len(chats)}


def measure_ceiling(folder, options):
    command = [sys.executable, Path(__file__).with_name("ceiling.py"), folder / "bare.sqlite3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            chat = partial(bare_chat, int(server.stdout.readline()))
            playing = play(chat, itertools.count(), options.customers, options.seconds)
            return asyncio.run(playing)[1]["turns_per_s"]
        finally:
            server.terminate()


async def measure_rasa(options):
    async with httpx2.AsyncClient(base_url=options.rasa, timeout=120, trust_env=False) as client:
        return (await alone_and_together(partial(rasa_chat, client), options))[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--customers", type=int, default=50)
    parser.add_argument("--rasa", metavar="URL")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = measure_handrail(Path(folder), options)
        figures["ceiling_turns_per_s"] = measure_ceiling(Path(folder), options)
    if options.rasa:
        figures |= {f"rasa_{name}": x for name, x in asyncio.run(measure_rasa(options)).items()}
    lines = (f"{name:<26}{value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
