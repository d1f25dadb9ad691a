"""Tells observers what happens, in order, without ever holding up the run."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from handrail.dialogue.desk_events.runs import NodeRun
from handrail.running.invoking import invoke
from handrail.service.workflows.observers import Observation, Observer

log = logging.getLogger(__name__)
GRACE_SECONDS = 0.5


class Watchers:
    def __init__(self, workflow: str, observers: Iterable[Observer]) -> None:
        self._workflow = workflow
        self._latest: list[tuple[Observer, asyncio.Task[None] | None]] = [
            (x, None) for x in observers
        ]

    def tell(self, run: NodeRun, content: Mapping[str, Any]) -> None:
        for at, (observer, before) in enumerate(self._latest):
            observation = Observation(
                workflow=self._workflow,
                node=run.node,
                status=run.status,
                milliseconds=run.milliseconds,
                content=deepcopy(content) if observer.content else None,
            )
            self._latest[at] = observer, asyncio.create_task(_tell(observer, observation, before))

    async def close(self) -> None:
        if telling := [task for _, task in self._latest if task]:
            for task in (await asyncio.wait(telling, timeout=GRACE_SECONDS))[1]:
                task.cancel()


async def _tell(observer: Observer, news: Observation, before: asyncio.Task[None] | None) -> None:
    if before:
        await before
    try:
        await invoke(observer.tell, news)
    except Exception:
        log.exception("An observer of %s failed", news.workflow)
