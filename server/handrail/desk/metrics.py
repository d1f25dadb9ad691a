"""What the desk counts for Prometheus. No label holds anything that a customer wrote."""

import os
import socket
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from sqlmodel import Session

from handrail.dialogue.events import CallFinished, HandedOff
from handrail.storage.backlogs import count_by_store
from handrail.storage.database import Database, StorageError
from handrail.storage.deliveries import Delivery
from handrail.storage.log import Entry
from handrail.storage.tables import Conversation

_own = CollectorRegistry()
ProcessCollector(registry=_own)
TURNS = Histogram(
    "handrail_turn_seconds",
    "From the start of the agent's turn to its commit.",
    ["store"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20),
    registry=_own,
)
CALLS = Counter(
    "handrail_tool_calls", "Receipts of tools.", ["store", "tool", "outcome"], registry=_own
)
HANDOFFS = Counter("handrail_handoffs", "Handoffs.", ["store", "reason"], registry=_own)
SOCKETS = Gauge("handrail_open_sockets", "Open websockets.", ["side"], registry=_own)
_BACKLOGS: list[tuple[str, str, type[Conversation | Delivery], str]] = [
    ("handrail_queue_length", "Chats that wait for staff.", Conversation, "waiting"),
    ("handrail_outbox_pending", "Mail and alerts still to be sent.", Delivery, "pending"),
    ("handrail_outbox_failed", "Mail and alerts that were given up on.", Delivery, "failed"),
]


def count_committed(store: str, entries: Iterable[Entry]) -> None:
    for entry in entries:
        event = entry.event
        if type(event) is CallFinished:
            CALLS.labels(store, event.tool, event.receipt.status).inc()
        elif type(event) is HandedOff:
            HANDOFFS.labels(store, event.reason).inc()


async def exposition(db: Database, stores: Collection[str]) -> bytes:
    """While the database is down, the figures that come from it are left out."""
    families = list(_of_this_process())
    with suppress(StorageError):
        families += await db.read(partial(_backlogs, stores))
    return generate_latest(_Collected(families))


def _of_this_process() -> Iterator[Metric]:
    process = {"process": f"{socket.gethostname()}:{os.getpid()}"}
    for family in _own.collect():
        family.samples = [
            sample._replace(labels=sample.labels | process)
            for sample in family.samples
            if not sample.name.endswith("_created")
        ]
        yield family


def _backlogs(stores: Collection[str], session: Session) -> list[Metric]:
    families: list[Metric] = []
    for name, meaning, table, status in _BACKLOGS:
        family = GaugeMetricFamily(name, meaning, labels=["store"])
        counts = count_by_store(session, table, status)
        for store in stores:
            family.add_metric([store], counts[store])
        families.append(family)
    return families


@dataclass
class _Collected:
    families: list[Metric]

    def collect(self) -> list[Metric]:
        return self.families
