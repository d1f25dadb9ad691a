"""Times every section of the reports at two sizes: python tests/benchmarks/reports.py"""

import random
import time
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert
from sqlmodel import Session

from handrail.desk.reports.scope import Scope, chats
from handrail.desk.reports.sums import payments, requests
from handrail.desk.stores import load_store
from handrail.http.admin.reports import SECTIONS
from handrail.http.inbox.words import REASONS
from handrail.storage.engines import sqlite_engine
from handrail.storage.migrations import migrate
from handrail.storage.tables import now
from handrail.testing import ScriptedReader

PLACES = [("ask", "order_id,email"), ("ask", "reason"), ("call", "look-up-order")]


def fill(connection, size):
    """A chat, and a request, for each conversation, all within 29 days."""
    pick, rows = random.Random(1), {chats: [], requests: [], payments: []}
    for number in range(size):
        key = {"conversation": f"{pick.getrandbits(128):032x}", "chat": 3, "store": "outdoor"}
        key |= {"agent": "main", "environment": "production", "version": 1 + 3 * number // size}
        key |= {"at": now() - timedelta(days=29 * (1 - number / size))}
        outcome = pick.choices(["resolved", "handed_off", "abandoned"], [6, 2, 2])[0]
        handed, (action, about) = outcome == "handed_off", pick.choice(PLACES)
        rows[chats].append(
            dict(key, outcome=outcome, queued=handed, tokens=900, cost=1_200_000)
            | {"reason": pick.choice(list(REASONS)) if handed else None}
            | {"response_seconds": int(pick.lognormvariate(5, 1.5)) if handed else None}
            | {"rating": pick.choice([None] * 9 + [1, 3, 4, 4, 5, 5, 5])}
        )
        ended = "done" if outcome == "resolved" else outcome
        intent = pick.choice(["refund", "refund", "track", "cancel"])
        rows[requests].append(
            dict(key, seq=9, intent=intent, outcome=ended, action=action, about=about)
        )
        if (intent, ended) == ("refund", "done"):
            paid = {"currency": "USD", "refunded": 645_000, "credited": 120_000}
            rows[payments].append(dict(key, call="1", **paid))
    for table, each in rows.items():
        connection.execute(insert(table), each)


def seconds(store, file, size):
    migrate(engine := sqlite_engine(file))
    with engine.begin() as connection:
        fill(connection, size)
    scope = Scope(store.id, store.settings.time_zone, store.today() - timedelta(29), store.today())
    times = []
    for _ in range(3):
        began = time.process_time()
        with Session(engine) as session:
            for build in SECTIONS.values():
                build(session, scope, store)
        times.append(time.process_time() - began)
    engine.dispose()
    return min(times)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        store = load_store("outdoor", None, reader=ScriptedReader())
        small, large = (seconds(store, Path(folder, str(n)), n) for n in (10_000, 100_000))
    print(f"10,000: {small:.3f} s; 100,000: {large:.3f} s; {large / small:.1f} times as long")
