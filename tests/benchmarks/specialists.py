"""Times larkfield's investigation with each of its three specialists slowed by one second.

Run: PYTHONPATH=tests .venv/bin/python tests/benchmarks/specialists.py
"""

import asyncio
import sys
from statistics import median

from support.larkfield import MAYA, investigate, larkfield, slowed

RUNS, MOST_SECONDS = 5, 2.5


async def seconds(store):
    results = [await investigate(store, MAYA) for _ in range(RUNS)]
    assert {each.run.outcome for each in results} == {"delivered"}
    return [each.receipt.milliseconds / 1000 for each in results]


async def main():
    plain, slow = await seconds(larkfield()), await seconds(slowed(larkfield(), 1))
    for name, times in ("As it is", plain), ("Slowed", slow):
        print(f"{name}: median {median(times):.3f} s, from {min(times):.3f} to {max(times):.3f}")
    return median(slow) > MOST_SECONDS


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
