"""Times the turns around the 500th of a chat against those around the 10th."""

import argparse
import asyncio
import itertools
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from returning import Chat, order_of, serving, write_store

ROUND = [
    "Where is order {order}? My email is {email}",
    "How long do I have to return something?",
    "A waterproof jacket under $100",
    "What are your opening hours?",
    "Do you take PayPal?",
]
"""It never ends the chat, which would let the agent start afresh."""
EARLY, AROUND = 10, len(ROUND)


async def turns_in(chat, number):
    """Takes a turn at each step, and gives its milliseconds."""
    order, email, _ = order_of(number)
    for turn, text in enumerate(itertools.cycle(ROUND), 1):
        began = time.perf_counter()
        frame = await chat.say(text.format(order=order, email=email))
        if frame["status"] != "agent":
            sys.exit(f"The agent gave the chat up at turn {turn}: {frame['content']}")
        yield 1000 * (time.perf_counter() - began)


async def compare(url, options):
    early, late = [], []
    for number in range(options.chats):
        async with Chat(url) as short, Chat(url) as long:
            young, old = turns_in(short, 2 * number), turns_in(long, 2 * number + 1)
            for turns, middle in ((old, options.turns), (young, EARLY)):
                for _ in range(middle - AROUND):
                    await anext(turns)
            # By turns, so that both meet the same machine and the same caches.
            for _ in range(2 * AROUND):
                early.append(await anext(young))
                late.append(await anext(old))
    first, last = statistics.median(early), statistics.median(late)
    figures = {"early_ms": first, "late_ms": last, "ratio": last / first}
    return {"turns": options.turns} | {name: round(x, 2) for name, x in figures.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=500, help=f"A multiple of {AROUND}.")
    parser.add_argument("--chats", type=int, default=5)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        store = write_store(Path(folder), 2 * options.chats, messages_per_minute=10**6)
        with serving(store, Path(folder, "data")) as server:
            figures = asyncio.run(compare(server.url, options))
    lines = (f"{name:<26}{value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
