"""Imports 10,000 and then 100,000 Shopify orders in a terminal, and compares what they cost.

Run: .venv/bin/python tests/benchmarks/import_orders.py
"""

import csv
import os
import pty
import sys
import termios
from contextlib import suppress
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryDirectory

MOST_MEGABYTES, MOST_RATIO = 500, 12
UNUSED = {f"Other {n}": "unused" if n % 3 == 0 else "" for n in range(55)}


def rows(count):
    """Two for each order, as far apart as they can be, so that no order is ever finished early."""
    for is_first in (True, False):
        for n in range(count):
            day = f"2025-{n % 12 + 1:02}-{n % 28 + 1:02} {n % 24:02}:{n % 60:02}:00 -0500"
            price = 20 + n % 200
            item = {
                "Name": f"#{1001 + n}",
                "Email": f"customer{n // 2}@example.com",
                "Created at": day,
                "Lineitem name": f"Théière 茶 no. {n % 997}" if is_first else "Cup, blue",
                "Lineitem price": f"{price}.00" if is_first else "5.00",
                "Lineitem quantity": 1 if is_first else 2,
            }
            order = {
                "Financial Status": "paid",
                "Paid at": day,
                "Fulfillment Status": "fulfilled",
                "Fulfilled at": day,
                "Currency": "USD",
                "Subtotal": f"{price + 7}.00",
                "Discount Amount": "3.00",
                "Shipping": "4.50",
                "Taxes": "2.00",
                "Total": f"{price + 13}.50",
                "Id": 5_500_000_000_000 + n,
                "Payment Reference": f"c{n:014}.1",
                "Shipping Name": f"Zoë Example {n}",
                "Shipping Address1": f"{n} Example Road",
                "Shipping City": "Cambridge",
                "Shipping Zip": "'02139",
                "Shipping Province": "MA",
                "Shipping Country": "US",
            }
            yield item | (order if is_first else dict.fromkeys(order, "")) | UNUSED


def measure(folder, count):
    """Seconds of CPU, and megabytes of peak resident memory."""
    file = folder / f"{count}.csv"
    with file.open("w", encoding="utf-8", newline="") as out:
        writer = csv.DictWriter(out, list(next(rows(1))))
        writer.writeheader()
        writer.writerows(rows(count))
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [Path(sys.executable).with_name("handrail"), "import-orders", file]
    command += ["--store", "outdoor", "--data", folder / str(count)]
    with Popen(command, stdout=terminal, stderr=terminal) as child:
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while more := os.read(screen, 65536):
                shown += more
        _, status, usage = os.wait4(child.pid, 0)
    os.close(screen)
    assert status == 0 and f"{count:,} new".encode() in shown, shown[-2000:]
    assert b"%|" in shown, "It showed no progress bar."
    seconds = usage.ru_utime + usage.ru_stime
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    size = file.stat().st_size / 1e6
    print(f"{count:,} orders, {size:.0f} MB of CSV: {seconds:.1f} s of CPU, {peak:.0f} MB at most")
    return seconds, peak


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        (few, _), (many, peak) = (measure(Path(name), count) for count in (10_000, 100_000))
    print(f"Ten times the orders took {many / few:.1f} times as long.")
    sys.exit(peak >= MOST_MEGABYTES or many / few > MOST_RATIO)
